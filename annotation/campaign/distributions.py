"""The charts of Ullrich's chapters 4 and 5."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from django.db.models import Avg, Count

from annotation.campaign.judging import UNSETTLED, VALUES
from annotation.charts import Chart
from annotation.labelling import statistics
from annotation.models import Task
from annotation.models.campaign import Mutation
from annotation.models.labelling import COUNTS
from factcheck.accounts.models import Project

MOST_DAYS, LAST_BAR = 90, 6
PLAUSIBLE_SECONDS = 600  # any longer, and the tab was left open
TASKS, MUTATIONS = dict(Task.choices), dict(Mutation.choices)


def charts(project: Project, groups: Iterable[statistics.Group]) -> list[Chart]:
    """Only those that have something to show."""
    balance, sets, sizes = Counter[str](), Counter[int](), Counter[int]()
    mutated = Counter[tuple[str, str]]()
    for group in groups:
        if group.is_in_use and group.outcome:
            balance[group.outcome] += group.items
            mutated[group.mutation, group.outcome] += group.items
            if group.outcome != UNSETTLED:
                sets[len(group.set_sizes.split())] += group.items
                for size in group.set_sizes.split():
                    sizes[int(size)] += group.items

    by_day = defaultdict[datetime.date, Counter[int]](Counter)  # how many claims have each number of labels
    days = project.items.filter(task=Task.CLAIM).values_list("day", "standing", "lane", "hold")
    for day, labels, lane, hold, count in days.annotate(count=Count("*")):
        if statistics.is_in_use(lane, hold):
            by_day[day][labels] += count

    answers = project.labels.filter(COUNTS).values_list("task", "day").annotate(count=Count("*"))
    activity = Counter({(task, day): count for task, day, count in answers})
    seconds = _seconds(project)

    kinds = [kind for kind in MUTATIONS if any(mutated[kind, value] for value in VALUES)]
    busy, written = _recent(day for _, day in activity), _recent(by_day)
    done, timed = [t for t in TASKS if any(t == task for task, _ in activity)], [t for t in TASKS if t in seconds]
    made = [
        Chart("Label balance", "Claims", [*VALUES.values()], {"Claims": [balance[value] for value in VALUES]}),
        _histogram("Labels per claim", "Claims", sum(by_day.values(), Counter())),
        _histogram("Evidence sets per supported or refuted claim", "Claims", sets),
        _histogram("Passages per evidence set", "Sets", sizes, first=1),
        Chart(
            "Daily activity",
            "Answers",
            list(map(str, busy)),
            {TASKS[task]: [activity[task, day] for day in busy] for task in done},
            "stacked",
        ),
        Chart(
            "Mean labels per claim, by the day it was added",
            "Labels",
            list(map(str, written)),
            {"Labels": [round(fmean(by_day[day], by_day[day].values()), 2) for day in written]},
        ),
        Chart(
            "Time per task",
            "Seconds",
            [TASKS[task] for task in timed],
            {
                "Median": [round(seconds[task][0], 1) for task in timed],
                "Mean": [round(seconds[task][1], 1) for task in timed],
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


def _seconds(project: Project) -> dict[str, tuple[float, float]]:
    """The median and the mean for each task."""
    timed = project.labels.filter(COUNTS, seconds__lt=PLAUSIBLE_SECONDS)
    found = {}
    for task, count, mean in timed.values_list("task").annotate(count=Count("*"), mean=Avg("seconds")):
        in_order = timed.filter(task=task).order_by("seconds").values_list("seconds", flat=True)
        found[task] = fmean(middle or 0 for middle in in_order[(count - 1) // 2 : count // 2 + 1]), mean
    return found


def _recent(days: Iterable[datetime.date]) -> list[datetime.date]:
    return sorted(set(days))[-MOST_DAYS:]


def _histogram(title: str, unit: str, counts: Mapping[int, int], first: int = 0) -> Chart:
    bars = {str(n): counts.get(n, 0) for n in range(first, LAST_BAR)}
    bars[f"{LAST_BAR}+"] = sum(count for n, count in counts.items() if n >= LAST_BAR)
    return Chart(title, unit, list(bars), {unit: list(bars.values())})
