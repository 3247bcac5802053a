"""Text to text, as the asker, the editor and the rewriter need it, and transformers' way of doing it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch

from factcheck.nlp.models.runtime import Row, Runtime, encode, length


class Request(NamedTuple):
    prompt: Row
    longest: int  # tokens of output


class Written(NamedTuple):
    text: str
    score: float  # of a beam: its log-probability, divided by its length to the power of the penalty
    is_whole: bool  # or else it was cut off


class Generator(ABC):
    def __init__(self, tokenizer: Any, config: Any, runtime: Runtime) -> None:
        self.tokenizer, self.config, self.runtime = tokenizer, config, runtime

    def encode(self, texts: Sequence[str]) -> list[Row]:
        return encode(self.tokenizer, texts)

    def write(self, requests: Sequence[Request], beams: int = 1, length_penalty: float = 1.0) -> list[list[Written]]:
        """Each request's beams, best first."""
        run = partial(self._write, beams=beams, length_penalty=length_penalty)
        return self.runtime.batched(run, requests, lambda request: self._cost(length(request.prompt), beams))

    def score(self, jobs: Sequence[tuple[Row, list[Row]]]) -> list[list[float]]:
        """For each (prompt, outputs), their log-probabilities."""
        return self.runtime.batched(self._score, jobs, lambda job: self._cost(length(job[0]), len(job[1])))

    def _cost(self, tokens: int, outputs: int) -> int:
        """Against the batch's budget of tokens."""
        return tokens * max(1, outputs // 4)

    @abstractmethod
    def _write(self, requests: list[Request], beams: int, length_penalty: float) -> list[list[Written]]: ...

    @abstractmethod
    def _score(self, jobs: list[tuple[Row, list[Row]]]) -> list[list[float]]: ...


class TorchGenerator(Generator):
    def __init__(self, tokenizer: Any, model: Any, runtime: Runtime) -> None:
        super().__init__(tokenizer, model.config, runtime)
        self.model = model

    def _write(self, requests: list[Request], beams: int, length_penalty: float) -> list[list[Written]]:
        output = self.model.generate(
            **self.runtime.pad(self.tokenizer, [request.prompt for request in requests]),
            max_new_tokens=max(request.longest for request in requests),
            do_sample=False,
            num_beams=beams,
            num_return_sequences=beams,
            return_dict_in_generate=True,
            **({"length_penalty": length_penalty, "output_scores": True} if beams > 1 else {}),
        )
        texts = self.tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        scores = output.sequences_scores.tolist() if beams > 1 else [0.0] * len(texts)
        ended = (output.sequences[:, 1:] == self.tokenizer.eos_token_id).any(-1).tolist()
        written = list(map(Written, texts, scores, ended))
        return [written[start : start + beams] for start in range(0, len(written), beams)]

    def _score(self, jobs: list[tuple[Row, list[Row]]]) -> list[list[float]]:
        """A prompt is read once for all its outputs."""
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
