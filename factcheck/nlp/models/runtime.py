"""Where and how the models run: device, precision, loading and batching."""

import logging
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import ceil
from pathlib import Path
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
CACHED_TOKENS = 512  # a processor is quickest with a batch that fits its cache
MOST_STREAMS = 4  # each takes memory, and they share one interpreter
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
    # Batches that run side by side, and the cores of each. Cores that share a batch wait for a third of the time.
    streams: int = 1
    threads: int = 1

    def __post_init__(self) -> None:
        # The side's work hands its batches to the pool, so it must not take up one of the pool's own threads.
        self._pool, self._side = (
            ThreadPoolExecutor(count, initializer=torch.set_num_threads, initargs=(self.threads,))
            for count in (self.streams, 1)
        )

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
        dtype = torch.bfloat16 if is_half else torch.float32
        if device.type != "cpu":
            return cls(device, dtype, batch_tokens=16_384)
        streams = min(cores := torch.get_num_threads(), MOST_STREAMS)
        return cls(device, dtype, CACHED_TOKENS, is_int8, streams, cores // streams)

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
            attention.join_projections(encoder)
            int8.quantise(encoder, self.dtype)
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

        def attempt(batch: list[int]) -> Iterable[tuple[int, Output]]:
            chosen = [items[index] for index in batch]
            try:
                with torch.inference_mode():
                    return zip(batch, run(chosen), strict=True)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
            self.batch_tokens = len(batch) // 2 * size(chosen[0])
            logger.warning("Out of GPU memory; batches now hold %d tokens.", self.batch_tokens)
            return zip(batch, self.batched(run, chosen, size), strict=True)

        batches = self._batches([max(1, size(item)) for item in items])
        done = self._pool.map(attempt, batches) if self.streams > 1 and len(items) > 1 else map(attempt, batches)
        outputs = dict(chain.from_iterable(done))
        return [outputs[index] for index in range(len(items))]

    def meanwhile(self, work: Callable[[], Output]) -> Callable[[], Output]:
        """Start work beside the caller's own, if there are streams for both. What it returns waits for the outcome."""
        return self._side.submit(work).result if self.streams > 1 else work

    def _batches(self, sizes: list[int]) -> Iterator[list[int]]:
        """The longest first, and enough of them for every stream."""
        waiting = sorted(range(len(sizes)), key=lambda index: -sizes[index])
        share = ceil(len(sizes) / self.streams)
        while waiting:
            count = max(1, min(share, self.batch_tokens // sizes[waiting[0]]))
            yield waiting[:count]
            del waiting[:count]


def read(kind: Any, name: str, **options: Any) -> tuple[Any, Any]:
    """The tokenizer, and the model as one of the `AutoModelFor...` classes, its weights still mapped from the file."""
    folder = locate(name)
    try:
        return tokenizer_in(folder), kind.from_pretrained(folder, **options)
    except (OSError, ValueError) as error:
        raise ModelError(f"The model {name} cannot be loaded: {error}") from error


@cache
def tokenizer_in(folder: Path) -> Any:
    """One for all the models that stand on a base. DeBERTa's takes 140 MB."""
    return transformers.AutoTokenizer.from_pretrained(folder)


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
