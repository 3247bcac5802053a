"""A dataset's card: a README that Hugging Face reads too."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.template.defaultfilters import pluralize

from annotation import reports
from annotation.datasets.options import FORMATS
from annotation.datasets.reading import CORPUS, Reading
from annotation.labelling import statistics
from annotation.models import Purpose, Task
from annotation.models.campaign import IS_TRANSLATED
from annotation.reports import Table
from factcheck.formats.datasets import features

NOT_LISTED = ("credit", "card", "reviewed")
SPLIT_NAMES = {"data": "train", "dev": "validation"}  # as Hugging Face calls them
CREDITS = (
    "The tasks and the FCheck format follow Ullrich (2021); the labels and mutations, Thorne et al. (2018). "
    "Quoted passages stay under the terms of their sources."
)


@dataclass
class Part:
    labels: Counter[str] = field(default_factory=Counter)  # of its rows
    sha256: str = ""


class Card:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.options = reading, reading.options
        self.parts: dict[str, Part] = {}
        self.agreement: list[Table] = []
        self.has_numeric_ids = self.is_translated = False
        self.credits: list[Sequence[str]] = []

    def measure(self) -> None:
        """What it needs from the database, to be read at the same moment as the rows."""
        self.has_numeric_ids, project = self.reading.typed is int, self.reading.project
        self.is_translated = self.reading.is_translated
        translators = project.statements.filter(IS_TRANSLATED).values_list("translator", flat=True)
        groups = statistics.groups(project, Task.CLAIM)
        chosen = [group for group in groups if not self.options.waves or group.wave in self.options.waves]
        self.agreement = reports.of_summaries("Agreement", statistics.before_and_after_cleaning(chosen))
        given = project.labels.filter(item__task=Task.CLAIM, purpose=Purpose.DATA, undone=False)
        given = given.filter(item__wave__in=self.options.waves) if self.options.waves else given
        people = given.exclude(annotator=None).values("annotator").distinct().count()
        self.credits = [
            *[("Annotators on this desk", f"{people:,}")] * bool(people),
            *(("Corpus", _code(corpus.name)) for corpus in project.corpora.all()),
            *(("Imported labels", _code(file.name)) for file in project.label_files.exclude(added=0).order_by("id")),
            *(("Machine translation", _code(name)) for name in translators.order_by("translator").distinct()),
        ]

    def summary(self) -> str:
        rows = sum((part.labels for part in self.parts.values()), Counter[str]())
        cited = rows.pop(CORPUS, 0)
        told = [f"{rows.total():,} row{pluralize(rows.total())}" + f" ({_listed(rows)})" * bool(rows) + "."]
        told += [f"Documents in the corpus: {cited:,}."] * bool(cited)
        told += [f"Claims left out: {_listed(+self.reading.excluded, '; ')}."] * bool(+self.reading.excluded)
        return " ".join([*told, *(f"{what}: {count:,}." for what, count in (+self.reading.noticed).items())])

    def text(self) -> str:
        import yaml  # slow to import, as tabulate is, and few exports have a card

        labels = sorted({label for part in self.parts.values() for label in part.labels} - {CORPUS})
        files = [
            [f"{name}.jsonl", part.labels.total(), *(part.labels[label] for label in labels), part.sha256]
            for name, part in self.parts.items()
        ]
        options = [(name, _code(value)) for name, value in self.options.stored().items() if name not in NOT_LISTED]
        tables = [
            Table("Files", ["File", "Rows", *labels, "SHA-256"], files),
            Table("Options", ["Option", "Value"], options),
            Table("Claims left out", ["Why", "Claims"], sorted((+self.reading.excluded).items()), self._read),
            Table("Also counted", ["What", "Number"], sorted((+self.reading.noticed).items())),
            *self.agreement,
            Table("Credits", ["From", "Name or number"], self.credits, f"{self.options.credit}\n\n{CREDITS}".strip()),
        ]
        sections = (
            "\n\n".join(filter(None, [f"## {table.title}", table.note, _markdown(table)]))
            for table in tables
            if table.rows or table.note
        )
        heading = f"# {_code(self.reading.project.name)}: {FORMATS[self.options.format]}"
        return "\n\n".join([f"---\n{yaml.safe_dump(self._metadata(), sort_keys=False)}---", heading, *sections]) + "\n"

    @property
    def _read(self) -> str:
        left_out = f"{self.reading.excluded.total():,} of {self.reading.claims:,}."
        return f"{left_out} Practice work and answers to gold claims are never part of a dataset."

    def _metadata(self) -> dict[str, object]:
        files = {name: f"{name}.jsonl" for name, part in self.parts.items() if part.labels}
        corpus = files.pop(CORPUS, None)
        splits = [{"split": SPLIT_NAMES.get(name, name), "path": path} for name, path in files.items()]
        configs = {name: its for name, its in {"default": splits, CORPUS: corpus}.items() if its}
        shapes = {"default": self.options.format, CORPUS: "scifact-corpus"}
        return {
            "configs": [{"config_name": name, "data_files": its} for name, its in configs.items()],
            "dataset_info": [
                {"config_name": name, "features": features(shapes[name], self.has_numeric_ids, self.is_translated)}
                for name in configs
            ],
        }


def _listed(counts: Counter[str], separator: str = ", ") -> str:
    return separator.join(f"{count:,} {name}" for name, count in counts.most_common())


def _markdown(table: Table) -> str:
    from tabulate import tabulate

    return tabulate(table.rows, table.headers, "github", disable_numparse=True) if table.rows else ""


def _code(value: object) -> str:
    """Users' names for things stay text."""
    text = value if isinstance(value, str) and value else json.dumps(value)
    return f"`{' '.join(text.replace('`', ' ').replace('|', ' ').split())}`"
