"""Reports as tables of words, which a page and a terminal both show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from factcheck.accounts.languages import name_of
from factcheck.nlp.results import Label
from factcheck.nlp.retrieval.measures import DEPTHS

if TYPE_CHECKING:
    from annotation.labelling.agreement import Agreement, Overall, Part, Summary

MOST_PAIRS_SHOWN = 50
VERSIONED = {"classifier": "Classifier", "editor_adapter": "Editor", "verifier_adapter": "Verifier"}
SOURCES = {
    "annotators": "Annotators",
    "reviewer": "Reviewers' decisions",
    "verifier": "The verifier (model-labelled)",
    "file": "A file",
}


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def of_overall(title: str, agreement: "Overall", people: str = "") -> list[Table]:
    """Empty until some item has two labels."""
    if not agreement.pairs:
        return []

    def row(name: str, key: str, value: float | None, coverage: float, spec: str = ".3f") -> list[str]:
        interval = agreement.intervals[key]
        shown = f"{value:{spec}}" if value is not None else "Undefined, 100% raw agreement"
        return [name, shown, f"{interval[0]:{spec}} to {interval[1]:{spec}}" if interval else "–", percent(coverage)]

    shared = sum(agreement.coverage.values())
    overall = [
        row("Pairs that agree", "percent_agreement", agreement.percent_agreement, shared, ".1%"),
        row("Cohen's kappa, all pairs pooled", "cohen_kappa", agreement.cohen_kappa, shared),
        row("Krippendorff's alpha", "krippendorff_alpha", agreement.krippendorff_alpha, shared),
        *(
            row(f"Fleiss' kappa, {size} labels", f"fleiss_kappa_{size}", kappa, agreement.coverage[size])
            for size, kappa in agreement.fleiss_kappa.items()
        ),
    ]
    counted = f"{agreement.labels:,} labels{people} on {agreement.items:,} items."
    return [Table(title, ["Measure", "Value", "95% interval", "Items covered"], overall, counted)]


def of_agreement(agreement: "Agreement", words: Mapping[str, str] = {}) -> list[Table]:
    """A label that has no `words` is shown as it is."""
    if not agreement.pairs:
        return []
    names = {label: words.get(label, label) for label in agreement.confusion}
    confusion = [[names[label], *counts.values()] for label, counts in agreement.confusion.items()]
    by_label = [replace(part, names=(names[part.names[0]],)) for part in agreement.by_label]
    most = f"The {MOST_PAIRS_SHOWN} who share the most items." * (len(agreement.by_pair) > MOST_PAIRS_SHOWN)
    return [
        *of_overall("Overall", agreement, f" by {agreement.annotators:,} people"),
        Table("Confusion", ["One chose", *names.values()], confusion, "Each column is what another chose."),
        _parts("By label", "Label", by_label, "When one chose the label, how often another did too."),
        _parts("By annotator", "Annotator", agreement.by_annotator, "Each against all the others."),
        _parts("By pair of annotators", "Annotators", agreement.by_pair[:MOST_PAIRS_SHOWN], most),
    ]


def _parts(title: str, header: str, parts: Sequence["Part"], note: str) -> Table:
    rows = [
        [
            " and ".join(part.names),
            f"{part.pairs:,}",
            percent(part.percent_agreement),
            _coefficient(part.cohen_kappa),
        ]
        for part in parts
    ]
    return Table(title, [header, "Pairs", "Agree", "Cohen's kappa"], rows, note)


def of_summaries(title: str, summaries: Mapping[str, "Summary"], note: str = "") -> list[Table]:
    rows = [
        [name, f"{s.pairs:,}", percent(s.percent_agreement), *map(_coefficient, (s.cohen_kappa, s.krippendorff_alpha))]
        for name, s in summaries.items()
        if s.pairs
    ]
    return [Table(title, ["Labels", "Pairs", "Agree", "Cohen's kappa", "Alpha"], rows, note)] if rows else []


def _coefficient(value: float | None) -> str:
    return "Undefined" if value is None else f"{value:.3f}"


def of_evaluation(report: Mapping[str, Any]) -> list[Table]:
    headers = ["Method", "Supports", "Change", "Refutes", "Change", "Not enough info", "Change"]
    titles = {"supported": "True claims (Place's table 5.1)", "refuted": "False claims (Place's table 5.2)"}
    note = "The verifier's verdict after each method. The default is gated by this same verifier, which flatters it."
    tables = [
        Table(title, headers, [[method, *_cells(method, row)] for method, row in report[key].items()], note)
        for key, title in titles.items()
        if report[key]
    ]
    if references := report["references"]:
        rows = [[m, s["claims"], percent(s["exact"]), f"{100 * s['sari']:.1f}"] for m, s in references.items()]
        tables.append(Table("Against reference corrections", ["Method", "Claims", "Exact match", "SARI"], rows))
    if generated := report["questions"]["generated"]:
        dropped = report["questions"]["dropped"]
        row = [f"{generated:,}", f"{dropped:,} ({percent(dropped / generated)})"]
        tables.append(Table("The default's questions", ["Generated", "Dropped by the classifier"], [row]))
    return tables


def _cells(method: str, row: Mapping[str, Any]) -> list[str]:
    cells = []
    for cell in (row[label] for label in Label):
        change = "" if method == "original" else "–" if cell["change"] is None else f"{cell['change']:+.1%}"
        cells += [f"{cell['claims']:,} ({percent(cell['share'])})", change]
    return cells


def of_retrieval(report: Mapping[str, Any]) -> list[Table]:
    words = {
        **{f"recall_at_{depth}": f"Recall at {depth}" for depth in DEPTHS},
        "label_accuracy": "Label accuracy",
        "fever_score": "FEVER score",
        "true_corrected": "True claims given a correction",
        "unverifiable_corrected": "Unverifiable claims given a correction",
    }
    rows = [[name, percent(report[key])] for key, name in words.items()]
    return [Table(f"Finding and judging evidence, on {report['claims']:,} labelled claims", ["Measure", "Value"], rows)]


def of_acceptance(groups: Sequence[Mapping[str, Any]]) -> list[Table]:
    counts = ["proposed", "accepted", "edited", "rejected"]
    rows = [
        [
            *(group["models"].get(role, "–") for role in VERSIONED),
            *(f"{group[count]:,}" for count in counts),
            percent(group["acceptance_rate"]),
        ]
        for group in groups
    ]
    headers = [*VERSIONED.values(), *map(str.capitalize, counts), "Acceptance"]
    return [Table("Reviewers' decisions, by model version", headers, rows)] if rows else []


def of_version(model: str, report: Mapping[str, Any]) -> list[Table]:
    tables = {"classifier": _of_classifier, "verifier": _of_verifier, "editor": _of_editor}[model](report)
    counts = [[words, f"{count:,}"] for name, words in SOURCES.items() if (count := report["sources"].get(name))]
    return [*tables, Table("Labels", ["From", "Number"], counts)]


def _both(report: Mapping[str, Any]) -> dict[str, Any]:
    before = f"The one live before ({report['rival']['name']})" if "name" in report["rival"] else "The configured one"
    return {"This version": report["scores"]["default"], before: report["rival"]}


def _of_verifier(report: Mapping[str, Any]) -> list[Table]:
    rows = [
        [
            name,
            f"{one['macro_f1']:.3f}",
            f"{one['micro_f1']:.3f}",
            percent(one["confident"]),
            percent(one["confident_accuracy"]),
        ]
        for name, one in _both(report).items()
    ]
    note = (
        f"In {name_of(report['language'])}, on {report['base']}. Trained on {report['trained_on']:,} examples; "
        f"judged on {report['held_out']:,} held-out claims."
    )
    matrix = [[label.value, *row] for label, row in zip(Label, report["scores"]["default"]["confusion"], strict=True)]
    return [
        Table("Scores", ["Model", "Macro-F1", "Micro-F1", "Sure", "Right when sure"], rows, note),
        Table("Confusion", ["Labelled", *(f"Judged {label}" for label in Label)], matrix),
    ]


def _of_editor(report: Mapping[str, Any]) -> list[Table]:
    rows = [
        [name, f"{one['sari']:.3f}", percent(one["exact"]), percent(one["proposed"])]
        for name, one in _both(report).items()
    ]
    note = f"Trained on {report['trained_on']:,} corrections; judged on {report['held_out']:,} held-out ones."
    return [Table("Scores", ["Model", "SARI", "Exact", "Given a correction"], rows, note)]


def _of_classifier(report: Mapping[str, Any]) -> list[Table]:
    thesis = {"logistic_regression": "Place's logistic regression", "random_forest": "Place's random forest"}
    scores = _both(report) | {words: report["scores"][name] for name, words in thesis.items()}
    bad, good = report["scores"]["default"]["confusion"]
    return [
        Table(
            "Scores",
            ["Model", "Macro-F1", "Accuracy"],
            [[name, f"{one['macro_f1']:.3f}", percent(one["accuracy"])] for name, one in scores.items()],
            f"Trained on {report['trained_on']:,} questions; judged on {report['held_out']:,} from held-out claims.",
        ),
        Table("Confusion", ["Labelled", "Rated bad", "Rated good"], [["Bad", *bad], ["Good", *good]]),
    ]
