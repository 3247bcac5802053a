"""Named entities."""

from collections.abc import Sequence
from typing import NamedTuple

from transformers import AutoModelForTokenClassification

from factcheck.nlp.models.runtime import Row, Runtime, read
from factcheck.nlp.results import Entity, Span

WINDOW = 256


class Window(NamedTuple):
    text: int
    inputs: Row
    offsets: list[tuple[int, int]]
    words: list[int | None]


class Tagger:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.tokenizer, model = read(AutoModelForTokenClassification, name)
        self.runtime, self.model = runtime, runtime.quicken(model)

    def entities(self, texts: Sequence[str]) -> list[list[Entity]]:
        """The people, organisations, places and other names in each text. A long text is read whole."""
        distinct = list(dict.fromkeys(filter(str.strip, texts)))
        windows = self._windows(distinct) if distinct else []
        found: dict[str, list[Entity]] = {text: [] for text in texts}
        for window, tags in zip(windows, self.runtime.batched(self._tag, windows, lambda w: len(w.words)), strict=True):
            found[distinct[window.text]] += _gather(window, tags)
        return [found[text] for text in texts]

    def _windows(self, texts: list[str]) -> list[Window]:
        encoded = self.tokenizer(
            texts,
            truncation=True,
            max_length=WINDOW,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            split_special_tokens=True,
        )
        return [
            Window(
                text,
                {name: encoded[name][index] for name in self.tokenizer.model_input_names},
                encoded["offset_mapping"][index],
                encoded.word_ids(index),
            )
            for index, text in enumerate(encoded["overflow_to_sample_mapping"])
        ]

    def _tag(self, windows: list[Window]) -> list[list[str]]:
        logits = self.model(**self.runtime.pad(self.tokenizer, [window.inputs for window in windows])).logits
        return [[self.model.config.id2label[tag] for tag in row] for row in logits.argmax(-1).tolist()]


def _gather(window: Window, tags: list[str]) -> list[Entity]:
    """A word goes by the tag of its first piece; a word tagged "I-" carries on the name before it."""
    entities: list[Entity] = []
    previous, kind = None, ""
    for word, (start, end), tag in zip(window.words, window.offsets, tags, strict=False):
        if word is None:
            continue
        carries_on = word == previous or tag == f"I-{kind}"
        previous, kind = word, kind if carries_on else tag[2:]
        if kind:
            entities.append(Entity(kind, Span(entities.pop().span.start if carries_on else start, end)))
    return entities
