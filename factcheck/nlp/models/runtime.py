"""Where and how the models run: device, precision, loading and batching."""

import logging
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import torch
import transformers

from factcheck.nlp.config import Config
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError

Item = TypeVar("Item")
Output = TypeVar("Output")
PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}
logger = logging.getLogger(__name__)


@dataclass
class Runtime:
    device: torch.device
    dtype: torch.dtype
    batch_tokens: int

    @classmethod
    def choose(cls, config: Config) -> Self:
        """bfloat16 only where the hardware has it: emulated it is slow, float16 overflows T5, int8 changes verdicts."""
        found = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            device = torch.empty(1, device=found if config.device == "auto" else config.device).device
        except (RuntimeError, AssertionError) as error:
            raise ModelError(f"The device {config.device} cannot be used: {error}") from error
        if device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = torch.cpu._is_avx512_bf16_supported()
        precision = ("bfloat16" if native else "float32") if config.precision == "auto" else config.precision
        if precision not in PRECISIONS:
            raise ModelError(f"The precision must be auto, float32 or bfloat16, not {precision!r}.")
        return cls(device, PRECISIONS[precision], batch_tokens=16_384 if device.type == "cuda" else 1_024)

    def load(self, kind: Any, name: str, **options: Any) -> tuple[Any, Any]:
        """The tokenizer, and the model as one of the `AutoModelFor...` classes."""
        folder = locate(name)
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            return tokenizer, kind.from_pretrained(folder, dtype=self.dtype, **options).to(self.device)
        except (OSError, ValueError, torch.OutOfMemoryError) as error:
            raise ModelError(f"The model {name} cannot be loaded: {error}") from error

    def pad(self, tokenizer: Any, rows: Sequence[dict[str, list[int]]]) -> Any:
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


def quieten() -> None:
    """For programs, whose users need neither loading bars nor notes meant for a model's authors."""
    transformers.logging.set_verbosity_error()
    warnings.filterwarnings("ignore", module="peft")
    transformers.logging.disable_progress_bar()


def encode(tokenizer: Any, *columns: Sequence[str], **options: Any) -> list[dict[str, list[int]]]:
    """Tokenise texts, or pairs of texts, into one unpadded row each."""
    if not columns[0]:
        return []
    # A user's "</s>" or "[SEP]" is text, not a control token.
    encoded = tokenizer(*map(list, columns), split_special_tokens=True, verbose=False, **options)
    return [dict(zip(encoded, values, strict=True)) for values in zip(*encoded.values(), strict=True)]


def length(row: dict[str, list[int]]) -> int:
    return len(row["input_ids"])
