"""The trained editor: rewrites a false claim to fit its evidence, and says how likely any other rewrite is."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from transformers import DynamicCache, EncoderDecoderCache

from factcheck.nlp.adapter import Adapter
from factcheck.nlp.edits import spellable
from factcheck.nlp.models.adapters import fitting, with_adapter
from factcheck.nlp.models.runtime import Runtime, encode, length

Row = dict[str, list[int]]
ROOM_TO_GROW = 12  # tokens beyond the claim's own length


def prompt(claim: str, evidence: str) -> str:
    return f"Correct the claim: {spellable(claim)} Evidence: {spellable(evidence)}"


class BeamCache(EncoderDecoderCache):  # type: ignore[misc]
    """A claim's beams all read the same input, so that half of the cache need not be copied at every step."""

    def reorder_cache(self, beams: Any) -> None:
        self.self_attention_cache.reorder_cache(beams)


class Editor:
    def __init__(self, tokenizer: Any, base: Any, runtime: Runtime, adapter: Adapter | None) -> None:
        self.tokenizer, self.base, self.runtime, self.adapter = tokenizer, base, runtime, fitting(adapter, base)
        self.model = with_adapter(base, self.adapter)

    def rewrite(self, cases: Sequence[tuple[str, str]], beams: int) -> list[dict[str, float]]:
        """For each (claim, evidence), its best rewrites with their log-probabilities."""
        rows = encode(self.tokenizer, [prompt(*case) for case in cases])
        claims = encode(self.tokenizer, [spellable(claim) for claim, _ in cases])
        jobs = list(zip(rows, map(length, claims), strict=True))
        return self.runtime.batched(
            partial(self._rewrite, beams=beams), jobs, lambda job: length(job[0]) * max(1, beams // 4)
        )

    def log_probability(self, cases: Sequence[tuple[str, str, str]]) -> list[float]:
        """Of each (claim, evidence, rewrite). A claim and its evidence are read once for all their rewrites."""
        rewrites: dict[tuple[str, str], list[str]] = defaultdict(list)
        for claim, evidence, rewrite in cases:
            rewrites[claim, evidence].append(spellable(rewrite))
        rows = encode(self.tokenizer, [prompt(*case) for case in rewrites])
        jobs = [(row, encode(self.tokenizer, texts)) for row, texts in zip(rows, rewrites.values(), strict=True)]
        scores = self.runtime.batched(self._score, jobs, lambda job: length(job[0]) * (1 + len(job[1]) // 4))
        waiting = dict(zip(rewrites, map(iter, scores), strict=True))
        return [next(waiting[claim, evidence]) for claim, evidence, _ in cases]

    def _rewrite(self, jobs: list[tuple[Row, int]], beams: int) -> list[dict[str, float]]:
        output = self.model.generate(
            **self.runtime.pad(self.tokenizer, [row for row, _ in jobs]),
            max_new_tokens=max(size for _, size in jobs) + ROOM_TO_GROW,
            num_beams=beams,
            num_return_sequences=beams,
            cache=BeamCache(DynamicCache(), DynamicCache()),
            length_penalty=0.0,  # so that a beam's score is its log-probability
            return_dict_in_generate=True,
            output_scores=True,
        )
        texts = self.tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        finished = (output.sequences == self.tokenizer.eos_token_id).any(-1).tolist()
        rewrites: list[dict[str, float]] = [{} for _ in jobs]
        for index, score in enumerate(output.sequences_scores.tolist()):
            if finished[index]:
                rewrites[index // beams].setdefault(texts[index], score)
        return rewrites

    def _score(self, jobs: list[tuple[Row, list[Row]]]) -> list[list[float]]:
        inputs = self.runtime.pad(self.tokenizer, [row for row, _ in jobs])
        targets = self.runtime.pad(self.tokenizer, [target for _, its in jobs for target in its])
        owners = [index for index, (_, its) in enumerate(jobs) for _ in its]
        labels = targets.input_ids.masked_fill(targets.attention_mask == 0, -100)
        logits = self.model(
            encoder_outputs=(self.model.get_encoder()(**inputs).last_hidden_state[owners],),
            attention_mask=inputs.attention_mask[owners],
            decoder_input_ids=self.model.prepare_decoder_input_ids_from_labels(labels),
            use_cache=False,
        ).logits
        losses = torch.nn.functional.cross_entropy(logits.float().flatten(0, 1), labels.flatten(), reduction="none")
        return [part.tolist() for part in (-losses.view_as(labels).sum(-1)).split([len(its) for _, its in jobs])]
