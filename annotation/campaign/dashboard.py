"""A campaign in charts and tables."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from annotation import reports
from annotation.campaign.distributions import charts
from annotation.charts import Chart
from annotation.labelling import statistics, waves
from annotation.labelling.agreement import overall, summarise
from annotation.labelling.statistics import Group, patterns
from annotation.models import Item, Purpose, Rules, Task
from annotation.models.labelling import OURS, STANDS
from annotation.reports import Table
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, Role, User


class Dashboard(NamedTuple):
    states: dict[str, int]
    charts: list[Chart]
    agreement: list[Table]
    people: Table
    made_at: datetime.datetime


@snapshot()
def dashboard(project: Project) -> Dashboard:
    groups = statistics.groups(project, Task.CLAIM)
    states = statistics.items_by_state(groups)
    return Dashboard(states, charts(project, groups), _agreement(project, groups), _people(project), timezone.now())


def _agreement(project: Project, groups: list[Group]) -> list[Table]:
    names = {0: "Before any wave", **{wave.number: str(wave) for wave in project.waves.order_by("number")}}
    by_wave = {
        name: summarise(patterns((group.pattern, group.items) for group in groups if group.wave == number))
        for number, name in names.items()
    }
    judged = [group for group in groups if group.is_in_use and group.outcome and group.machine_verdict]
    rivals = patterns(((group.outcome, group.machine_verdict), group.items) for group in judged)
    return [
        *reports.of_overall("Agreement", overall(patterns((group.pattern, group.items) for group in groups))),
        *reports.of_summaries(
            "Before and after cleaning",
            statistics.before_and_after_cleaning(groups),
            "Cleaning leaves out withdrawn labels, and flagged or dropped claims.",
        ),
        *reports.of_summaries("By wave", by_wave if len(names) > 1 else {}),
        *reports.of_summaries(
            "People and the machine",
            {"Resolved label and verdict": summarise(rivals)},
            "The verifier read the passages that the annotators were given.",
        ),
    ]


def _people(project: Project) -> Table:
    """Everyone who should be working, with their work in the current wave. Gold is scored over all waves."""
    wave, rules = waves.current(project), Rules.of(project.pk)
    labels = project.labels.filter(OURS)
    in_wave = labels.filter(STANDS, wave=wave.number if wave else 0).exclude(purpose=Purpose.PRACTICE)
    on_time = Sum("amount", filter=Q(created_at__lte=wave.deadline) if wave else None, default=0)
    done = defaultdict[int, dict[str, tuple[int, int]]](dict)
    for person, task, *amounts in in_wave.values_list("annotator", "task").annotate(all=Sum("amount"), early=on_time):
        done[person][task] = amounts[0], amounts[1]
    gold = labels.filter(STANDS, purpose=Purpose.GOLD).exclude(item__outcome="").exclude(item__hold__in=Item.OUT_OF_USE)
    right = Count("id", filter=Q(value=F("item__outcome")))
    scores = {
        who: f"{hits} of {seen}" for who, hits, seen in gold.values_list("annotator").annotate(r=right, n=Count("id"))
    }
    annotators = project.memberships.filter(role=Role.ANNOTATOR).values("user")
    practising = project.memberships.filter(role=Role.PRACTICE).values("user")
    people = User.objects.filter(Q(pk__in=annotators) & ~Q(pk__in=practising) | Q(pk__in={*done, *scores}))
    tasks = [task for task in Task if rules.quota(task) or any(task in its for its in done.values())]

    def row(person: User) -> list[object]:
        amounts = [done[person.pk].get(task, (0, 0)) for task in tasks]
        met = [all(amount[n] >= rules.quota(task) for task, amount in zip(tasks, amounts, strict=True)) for n in (0, 1)]
        standing = "Met" if met[1] else "Met late" if met[0] else "Not yet"
        return [str(person), *(amount for amount, _ in amounts), standing, scores.get(person.pk, "–")]

    ranked = sorted(people.order_by("username"), key=lambda person: -sum(n for n, _ in done[person.pk].values()))
    headers = ["Annotator", *(f"{task.label} ({rules.quota(task)})" for task in tasks), "Quotas", "Gold right"]
    return Table(
        "Leaderboard", headers, list(map(row, ranked)), f"{wave or 'All work'}. Each task's quota is in brackets."
    )
