"""Text to text on a processor: CTranslate2, in 8 bits. A model is converted for it once, and the copy is kept."""

import shutil
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

import ctranslate2
import torch
import transformers
from filelock import FileLock
from huggingface_hub import cached_assets_path

from factcheck.nlp.adapter import Adapter
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.adapters import with_adapter
from factcheck.nlp.models.generator import Generator, Request, Written
from factcheck.nlp.models.runtime import Row, Runtime, tokenizer_in

BATCH_GROWTH = 2  # each step of decoding reads all the weights for a token or so of each row, so it pays to have many
SCORED_AT_ONCE = 8  # each token of each output has a score for the whole vocabulary


class CompiledGenerator(Generator):
    def __init__(self, name: str, converted: Path, runtime: Runtime) -> None:
        folder = locate(name)
        super().__init__(tokenizer_in(folder), transformers.AutoConfig.from_pretrained(folder), runtime)
        self.model = ctranslate2.Translator(
            str(converted), compute_type="int8", inter_threads=runtime.streams, intra_threads=runtime.threads
        )

    def _cost(self, tokens: int, outputs: int) -> int:
        return super()._cost(tokens, outputs) // BATCH_GROWTH

    def _write(self, requests: list[Request], beams: int, length_penalty: float) -> list[list[Written]]:
        results = self.model.translate_batch(
            [self._spelled(request.prompt) for request in requests],
            max_input_length=0,  # no limit
            max_decoding_length=max(request.longest for request in requests),
            beam_size=beams,
            num_hypotheses=beams,
            # With no penalty at all, or less patience, it stops at the first few outputs, which are only the shortest.
            length_penalty=length_penalty or 1e-6,
            patience=2 if beams > 1 else 1,
            return_scores=beams > 1,
            return_end_token=True,
        )
        return [list(map(self._written, result.hypotheses, result.scores or [0.0])) for result in results]

    def _score(self, jobs: list[tuple[Row, list[Row]]]) -> list[list[float]]:
        prompts = [self._spelled(prompt) for prompt, outputs in jobs for _ in outputs]
        targets = [self._spelled(output)[:-1] for _, outputs in jobs for output in outputs]  # it adds the end itself
        scored = iter(self.model.score_batch(prompts, targets, max_batch_size=SCORED_AT_ONCE, max_input_length=0))
        return [[sum(one.log_probs) for one in islice(scored, len(outputs))] for _, outputs in jobs]

    def _spelled(self, row: Row) -> list[str]:
        return list(self.tokenizer.convert_ids_to_tokens(row["input_ids"]))

    def _written(self, tokens: list[str], score: float) -> Written:
        text = self.tokenizer.decode(self.tokenizer.convert_tokens_to_ids(tokens), skip_special_tokens=True)
        return Written(text, score, is_whole=tokens[-1:] == [self.tokenizer.eos_token])


def kept(name: str, adapter: Adapter | None) -> Path:
    """Beside the hub's cache. A model keeps one plain copy and one adapted, each replaced when its weights change."""
    source = locate(name)
    digest = sha256(ctranslate2.__version__.encode() + b"".join(adapter.files.values() if adapter else ()))
    for file in sorted(source.iterdir()):
        digest.update(f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}".encode())
    try:
        slot = cached_assets_path("factcheck", name, "adapted" if adapter else "plain")
        with FileLock(slot / "lock"):
            if not (folder := slot / digest.hexdigest()[:16]).exists():
                for stale in slot.glob("*/"):
                    shutil.rmtree(stale)
                convert(name, adapter, slot / "unfinished").rename(folder)
            return folder
    except OSError as error:
        raise ModelError(f"The fast copy of {name} cannot be kept ({error}). Set HF_ASSETS_CACHE.") from error


def convert(name: str, adapter: Adapter | None, folder: Path) -> Path:
    class Converter(ctranslate2.converters.TransformersConverter):  # type: ignore[misc]
        def load_model(self, kind: Any, path: str, **options: Any) -> Any:
            return with_adapter(kind.from_pretrained(path, dtype=torch.float32), adapter)

    try:
        return Path(Converter(str(locate(name))).convert(str(folder), quantization="int8", force=True))
    except ValueError as error:
        raise ModelError(f"The model {name} cannot be run in 8 bits. Set FACTCHECK_PRECISION=float32.") from error
