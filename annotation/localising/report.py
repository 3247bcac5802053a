"""What a localisation kept and lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from annotation.localising.carrying import Carried, cited_titles
from annotation.localising.splitting import Splits, leakage
from annotation.reports import Table
from factcheck.formats.language_links import title_of
from factcheck.nlp.results import Label


def figures(claims: Sequence[Carried], links: Mapping[str, str], splits: Splits) -> dict[str, Any]:
    sets = [pointers for claim in claims for pointers in claim.original.sets]
    outcomes = {
        "pages": [bool(links.get(title)) for title in cited_titles(claim.original for claim in claims)],
        "evidence_sets": [all(links.get(title_of(page)) for page, _ in pointers) for pointers in sets],
        "claims": [not claim.loss for claim in claims],
    }
    return {
        **{name: {"read": len(kept), "kept": sum(kept), "lost": kept.count(False)} for name, kept in outcomes.items()},
        "losses": Counter(claim.loss for claim in claims if claim.loss),
        "doubts": Counter(claim.doubt for claim in claims if claim.doubt and not claim.loss),
        "splits": {name: Counter(claim.label for claim in part) for name, part in splits.items()},
        "leakage": {name: counts._asdict() for name, counts in leakage(splits).items()},
    }


def tables(report: Mapping[str, Any]) -> list[Table]:
    def counts(key: str) -> list[list[object]]:
        return [[name, *row.values()] for name, row in report[key].items()]

    kept = [[key.replace("_", " "), *report[key].values()] for key in ("pages", "evidence_sets", "claims")]
    labels = [[name, *(part[label] for label in Label)] for name, part in report["splits"].items()]
    every = [
        Table(f"Machine-translated by {report['translator']}", ["", "Read", "Kept", "Lost"], kept),
        Table("Claims lost", ["Because", "Claims"], list(report["losses"].items())),
        Table("Translations to check", ["Because", "Claims"], list(report["doubts"].items())),
        Table("Splits", ["", *Label], labels),
        Table("Document leakage", ["", "Claims that cite a page", "Share one with train"], counts("leakage")),
    ]
    return [table for table in every if table.rows]
