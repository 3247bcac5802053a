"""Where and how the models run: device, precision, loading and batching."""

import logging
import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import torch
import transformers

from factcheck.nlp.config import Config
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models import attention, int8

Item = TypeVar("Item")
Output = TypeVar("Output")
Row = dict[str, list[int]]
PRECISIONS = ("auto", "int8", "bfloat16", "float32")
logger = logging.getLogger(__name__)

# torch keeps compiled kernels for the last thousand shapes of input, which would grow to half a gigabyte.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")


@dataclass
class Runtime:
    device: torch.device
    dtype: torch.dtype  # of all that is not in 8 bits
    batch_tokens: int
    is_int8: bool = False

    @classmethod
    def choose(cls, config: Config) -> Self:
        """bfloat16 only where the hardware has it: emulated it is slow, and float16 overflows T5."""
        if config.precision not in PRECISIONS:
            raise ModelError(f"The precision must be one of {', '.join(PRECISIONS)}, not {config.precision!r}.")
        found = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            device = torch.empty(1, device=found if config.device == "auto" else config.device).device
        except (RuntimeError, AssertionError) as error:
            raise ModelError(f"The device {config.device} cannot be used: {error}") from error
        if device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        is_int8 = config.precision in ("auto", "int8") and device.type == "cpu" and int8.is_supported()
        if config.precision == "int8" and not is_int8:
            raise ModelError("The precision int8 cannot be used: it is for processors with AVX2.")
        is_half = config.precision == "bfloat16" or (native and config.precision != "float32")
        batch_tokens = 16_384 if device.type == "cuda" else 512  # a processor is quickest with what fits its cache
        return cls(device, torch.bfloat16 if is_half else torch.float32, batch_tokens, is_int8)

    @property
    def precision(self) -> str:
        return "int8" if self.is_int8 else str(self.dtype).removeprefix("torch.")

    def load(self, kind: Any, name: str, **options: Any) -> tuple[Any, Any]:
        tokenizer, model = read(kind, name, dtype=self.dtype, **options)
        return tokenizer, self._place(model)

    @torch.no_grad()
    def quicken(self, encoder: Any) -> Any:
        """An encoder just read, made as fast as it can be. It cannot be trained afterwards."""
        attention.streamline(encoder, self.dtype)
        if self.is_int8:
            int8.quantise(encoder, self.dtype)
            encoder.set_attn_implementation("eager")  # the quicker, on short texts
        return self._place(encoder.requires_grad_(False))

    def _place(self, model: Any) -> Any:
        try:
            return model.to(self.device, self.dtype)
        except torch.OutOfMemoryError as error:
            raise ModelError(f"The model {model.name_or_path} cannot be loaded: {error}") from error

    def pad(self, tokenizer: Any, rows: Sequence[Row]) -> Any:
        return tokenizer.pad(list(rows), return_tensors="pt").to(self.device)

    def batched(
        self, run: Callable[[list[Item]], Sequence[Output]], items: Sequence[Item], size: Callable[[Item], int]
    ) -> list[Output]:
        """Run items of like size together, so that little is spent on padding, and restore their order."""
        waiting = sorted(range(len(items)), key=lambda index: size(items[index]))
        outputs: dict[int, Output] = {}
        while waiting:
            count = max(1, self.batch_tokens // max(1, size(items[waiting[-1]])))
            batch = waiting[-count:]
            try:
                with torch.inference_mode():
                    outputs.update(zip(batch, run([items[index] for index in batch]), strict=True))
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self.batch_tokens = len(batch) // 2 * size(items[waiting[-1]])
                logger.warning("Out of GPU memory; batches now hold %d tokens.", self.batch_tokens)
                continue
            del waiting[-count:]
        return [outputs[index] for index in range(len(items))]


def read(kind: Any, name: str, **options: Any) -> tuple[Any, Any]:
    """The tokenizer, and the model as one of the `AutoModelFor...` classes, its weights still mapped from the file."""
    folder = locate(name)
    try:
        return transformers.AutoTokenizer.from_pretrained(folder), kind.from_pretrained(folder, **options)
    except (OSError, ValueError) as error:
        raise ModelError(f"The model {name} cannot be loaded: {error}") from error


def quieten() -> None:
    """For programs, whose users need neither loading bars nor notes meant for a model's authors."""
    transformers.logging.set_verbosity_error()
    warnings.filterwarnings("ignore", module="peft")
    transformers.logging.disable_progress_bar()


def encode(tokenizer: Any, *columns: Sequence[str], **options: Any) -> list[Row]:
    """Tokenise texts, or pairs of texts, into one unpadded row each."""
    if not columns[0]:
        return []
    # A user's "</s>" or "[SEP]" is text, not a control token.
    encoded = tokenizer(*map(list, columns), split_special_tokens=True, verbose=False, **options)
    return [dict(zip(encoded, values, strict=True)) for values in zip(*encoded.values(), strict=True)]


def length(row: Row) -> int:
    return len(row["input_ids"])
