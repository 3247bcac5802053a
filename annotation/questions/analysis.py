"""The distributions of Place's sections 5.2 to 5.4, by what became of each question's own correction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from annotation.charts import Chart
from annotation.models import Task
from factcheck.accounts.models import Project
from factcheck.nlp.quality.features import ENTITY_KINDS, QUESTION_TYPES, TEXTS, Features
from factcheck.nlp.results import Label

NEWEST = 5_000
OUTCOMES = {
    (Label.SUPPORTS, Label.SUPPORTS): "True claim stayed true",
    (Label.SUPPORTS, Label.REFUTES): "True claim was broken",
    (Label.REFUTES, Label.SUPPORTS): "False claim was mended",
    (Label.REFUTES, Label.REFUTES): "False claim stayed false",
}
WORDS_PER_BAR = {"question": 2, "claim_answer": 1, "evidence_answer": 1, "evidence": 20}
BARS = 10
Groups = dict[str, list[Features]]


def by_outcome(project: Project) -> Groups:
    """As in the thesis, questions are left out where the verifier could not settle the claim or the correction."""
    found = defaultdict(list)
    rows = project.items.filter(task=Task.QUESTION).order_by("-id")
    for verdict, outcome, features in rows.values_list("specimen__verdict", "specimen__outcome", "specimen__features")[
        :NEWEST
    ]:
        found[Label(verdict), Label(outcome)].append(features)
    return {name: found[key] for key, name in OUTCOMES.items() if found[key]}


def charts(groups: Groups) -> dict[str, list[Chart]]:
    names = {text: text.replace("_", " ") for text in TEXTS}
    return {
        "Word counts": [_words(f"Words in the {names[text]}", text, groups) for text in TEXTS],
        "Entities": [
            _means(f"Entities in the {names[text]}", "Mean count", {k: f"{text}_{k}" for k in ENTITY_KINDS}, groups)
            for text in TEXTS
        ],
        "Question types": [
            _means("First word", "% of questions", {kind: f"type_{kind}" for kind in QUESTION_TYPES}, groups, 100)
        ],
        "Similarity": [
            _histogram("Between the two answers", _tenths(100), lambda f: f.get("answer_similarity", 0) / 10, groups),
            _histogram(
                "Between claim and correction", _tenths(1), lambda f: f.get("correction_cosine", 0) * 10, groups
            ),
        ],
    }


def _words(title: str, text: str, groups: Groups) -> Chart:
    step = WORDS_PER_BAR[text]
    bars = [f"{n * step}–{n * step + step - 1}" if step > 1 else str(n) for n in range(BARS - 1)]
    return _histogram(title, [*bars, f"{(BARS - 1) * step}+"], lambda f: f.get(f"{text}_words", 0) / step, groups)


def _tenths(top: int) -> list[str]:
    return [f"{n * top / BARS:g}–{(n + 1) * top / BARS:g}" for n in range(BARS)]


def _histogram(title: str, bars: Sequence[str], position: Callable[[Features], float], groups: Groups) -> Chart:
    series = {}
    for name, rows in groups.items():
        counts = Counter(max(0, min(BARS - 1, int(position(row)))) for row in rows)
        series[name] = [round(100 * counts[bar] / len(rows), 1) for bar in range(BARS)]
    return Chart(title, "% of questions", bars, series)


def _means(title: str, unit: str, features: dict[str, str], groups: Groups, scale: int = 1) -> Chart:
    series = {
        name: [round(scale * fmean(row.get(feature, 0) for row in rows), 2) for feature in features.values()]
        for name, rows in groups.items()
    }
    return Chart(title, unit, list(features), series)
