"""Extractive question answering."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForQuestionAnswering

from factcheck.nlp.models.runtime import Row, Runtime, read
from factcheck.nlp.results import NO_ANSWER, Answer, Span

WINDOW = 384
OVERLAP = 96
LONGEST_ANSWER = 15  # tokens


class Window(NamedTuple):
    case: int
    inputs: Row
    offsets: list[tuple[int, int]]
    in_context: list[bool]


class Reading(NamedTuple):
    confidence: float
    span: Span
    no_answer: float


class Reader:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.tokenizer, model = read(AutoModelForQuestionAnswering, name)
        self.runtime, self.model = runtime, runtime.quicken(model)

    def answer(self, cases: Sequence[tuple[str, str]], *, may_decline: bool) -> list[Answer]:
        """Answer each (question, context). A long context is read whole, in overlapping windows."""
        windows = self._windows(cases) if cases else []
        readings: list[list[Reading]] = [[] for _ in cases]
        found = self.runtime.batched(self._read, windows, lambda window: len(window.offsets))
        for window, reading in zip(windows, found, strict=True):
            readings[window.case].append(reading)
        answers = []
        for (_, context), options in zip(cases, readings, strict=True):
            confidence, span, _ = max(options)
            declined = may_decline and confidence < min(option.no_answer for option in options)
            answers.append(NO_ANSWER if declined or not confidence else Answer(span.of(context), span, confidence))
        return answers

    def _windows(self, cases: Sequence[tuple[str, str]]) -> list[Window]:
        encoded = self.tokenizer(
            *map(list, zip(*cases, strict=True)),
            truncation="only_second",
            max_length=WINDOW,
            stride=OVERLAP,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            split_special_tokens=True,
        )
        return [
            Window(
                case,
                {name: encoded[name][index] for name in self.tokenizer.model_input_names},
                encoded["offset_mapping"][index],
                [
                    part == 1 and bool(cases[case][1][start:end].strip())
                    for part, (start, end) in zip(
                        encoded.sequence_ids(index), encoded["offset_mapping"][index], strict=True
                    )
                ],
            )
            for index, case in enumerate(encoded["overflow_to_sample_mapping"])
        ]

    def _read(self, windows: list[Window]) -> list[Reading]:
        output = self.model(**self.runtime.pad(self.tokenizer, [window.inputs for window in windows]))
        logits = torch.stack([output.start_logits, output.end_logits], dim=1).float().cpu()
        return [_best_span(window, scores) for window, scores in zip(windows, logits, strict=True)]


def _best_span(window: Window, logits: Any) -> Reading:
    size = len(window.offsets)
    allowed = torch.tensor([True, *window.in_context[1:]])  # the first token stands for "no answer"
    starts, ends = logits[:, :size].masked_fill(~allowed, -torch.inf).softmax(-1)
    spans = torch.outer(starts, ends).triu().tril(LONGEST_ANSWER - 1)
    no_answer = float(spans[0, 0])
    spans[0] = 0
    first, last = divmod(int(spans.argmax()), size)
    return Reading(float(spans.max()), Span(window.offsets[first][0], window.offsets[last][1]), no_answer)
