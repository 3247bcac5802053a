"""The charts of Ullrich's chapters 4 and 5."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from statistics import fmean, median

from django.db.models import Count
from django.utils import timezone

from annotation.campaign.judging import UNSETTLED, VALUES
from annotation.charts import Chart
from annotation.labelling import statistics
from annotation.models import Item, Label, Task
from annotation.models.campaign import Mutation
from annotation.models.labelling import COUNTS
from factcheck.accounts.models import Project

MOST_DAYS, LAST_BAR = 90, 6
PLAUSIBLE_SECONDS = 600  # any longer, and the tab was left open
TASKS, MUTATIONS = dict(Task.choices), dict(Mutation.choices)


def charts(project: Project) -> list[Chart]:
    """Only those that have something to show."""
    claims = statistics.real_items(project, Task.CLAIM).exclude(hold__in=Item.OUT_OF_USE)
    groups = list(
        claims.exclude(outcome="").values_list("outcome", "statement__mutation", "set_sizes").annotate(Count("id"))
    )
    balance, mutated, sets, sizes = Counter[str](), Counter[tuple[str, str]](), Counter[int](), Counter[int]()
    for outcome, mutation, set_sizes, count in groups:
        balance[outcome] += count
        mutated[mutation, outcome] += count
        if outcome != UNSETTLED:
            sets[len(set_sizes.split())] += count
            for size in set_sizes.split():
                sizes[int(size)] += count

    local_day = cache(lambda minute: timezone.localdate(minute))
    labels_of, activity, seconds = Counter[int](), Counter[tuple[datetime.date, str]](), defaultdict(list)
    work = Label.objects.filter(COUNTS, item__project=project).values_list("item", "task", "created_at", "seconds")
    for item, task, at, took in work.iterator(10_000):
        labels_of[item] += 1
        activity[local_day(at.replace(second=0, microsecond=0)), task] += 1
        if took is not None and took < PLAUSIBLE_SECONDS:
            seconds[task].append(took)
    by_day = defaultdict(list)
    for item, at in claims.values_list("id", "statement__created_at").iterator(10_000):
        by_day[local_day(at.replace(second=0, microsecond=0))].append(labels_of[item])

    kinds = [kind for kind in MUTATIONS if any(mutated[kind, value] for value in VALUES)]
    busy, written = _recent(day for day, _ in activity), _recent(by_day)
    done, timed = [t for t in TASKS if any(t == task for _, task in activity)], [t for t in TASKS if t in seconds]
    made = [
        Chart("Label balance", "Claims", [*VALUES.values()], {"Claims": [balance[value] for value in VALUES]}),
        _histogram("Labels per claim", "Claims", Counter(n for counts in by_day.values() for n in counts)),
        _histogram("Evidence sets per supported or refuted claim", "Claims", sets),
        _histogram("Passages per evidence set", "Sets", sizes, first=1),
        Chart(
            "Daily activity",
            "Answers",
            list(map(str, busy)),
            {TASKS[task]: [activity[day, task] for day in busy] for task in done},
            "stacked",
        ),
        Chart(
            "Mean labels per claim, by the day it was added",
            "Labels",
            list(map(str, written)),
            {"Labels": [round(fmean(by_day[day]), 2) for day in written]},
        ),
        Chart(
            "Time per task",
            "Seconds",
            [TASKS[task] for task in timed],
            {
                "Median": [round(median(seconds[task]), 1) for task in timed],
                "Mean": [round(fmean(seconds[task]), 1) for task in timed],
            },
        ),
        Chart(
            "Kind of variation against label",
            "Claims",
            [MUTATIONS[kind] for kind in kinds],
            {words: [mutated[kind, value] for kind in kinds] for value, words in VALUES.items()},
            "stacked",
        ),
    ]
    return [chart for chart in made if any(any(values) for values in chart.series.values())]


def _recent(days: Iterable[datetime.date]) -> list[datetime.date]:
    return sorted(set(days))[-MOST_DAYS:]


def _histogram(title: str, unit: str, counts: Mapping[int, int], first: int = 0) -> Chart:
    bars = {str(n): counts.get(n, 0) for n in range(first, LAST_BAR)}
    bars[f"{LAST_BAR}+"] = sum(count for n, count in counts.items() if n >= LAST_BAR)
    return Chart(title, unit, list(bars), {unit: list(bars.values())})
