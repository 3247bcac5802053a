"""A campaign in charts and tables."""

import datetime
import time
from collections import defaultdict
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from annotation import reports
from annotation.campaign.distributions import charts
from annotation.charts import Chart
from annotation.labelling import statistics, waves
from annotation.labelling.agreement import measure, summarise
from annotation.models import Item, Label, Purpose, Rules, Task
from annotation.models.labelling import STANDS
from annotation.reports import Table
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, Role, User

SLOW_SECONDS, KEPT_TIMES_AS_LONG = 1.5, 20


class Dashboard(NamedTuple):
    states: dict[str, int]
    charts: list[Chart]
    agreement: list[Table]
    people: Table
    made_at: datetime.datetime


def dashboard(project: Project) -> Dashboard:
    """One that is slow to make is kept for a while, so that watching it does not hold up the annotators."""
    key, started = f"dashboard-{project.pk}-{project.created_at.timestamp()}", time.thread_time()
    made: Dashboard | None = cache.get(key)
    if made is None:
        with snapshot():
            states = statistics.items_by_state(project, Task.CLAIM)
            made = Dashboard(states, charts(project), _agreement(project), _people(project), timezone.now())
        if (took := time.thread_time() - started) > SLOW_SECONDS:
            cache.set(key, made, KEPT_TIMES_AS_LONG * took)
    return made


def _agreement(project: Project) -> list[Table]:
    given = statistics.given(project, Task.CLAIM)
    votes, by_wave = [], defaultdict(list)
    for item, who, value, wave in statistics.votes_of(given, "item__wave"):
        votes.append(vote := (item, who, value))
        by_wave[wave].append(vote)
    stages = {"As given": votes, "After cleaning": statistics.votes_of(statistics.cleaned(given))}
    names = {0: "Before any wave", **{wave.number: str(wave) for wave in project.waves.all()}}
    judged = statistics.real_items(project, Task.CLAIM).exclude(outcome="").exclude(statement__machine_verdict="")
    rivals = judged.exclude(hold__in=Item.OUT_OF_USE).values_list("id", "outcome", "statement__machine_verdict")
    pairs = [vote for item, ours, its in rivals for vote in [(item, "people", ours), (item, "machine", its)]]
    return [
        *(overall._replace(title="Agreement") for overall in reports.of_agreement(measure(votes))[:1]),
        *reports.of_summaries(
            "Before and after cleaning",
            {name: summarise(its) for name, its in stages.items()},
            "Cleaning leaves out withdrawn labels, and flagged or dropped claims.",
        ),
        *reports.of_summaries(
            "By wave", {names[wave]: summarise(by_wave[wave]) for wave in sorted(by_wave) if len(names) > 1}
        ),
        *reports.of_summaries(
            "People and the machine",
            {"Resolved label and verdict": summarise(pairs)},
            "The verifier read the passages that the annotators were given.",
        ),
    ]


def _people(project: Project) -> Table:
    """Everyone who should be working, with their work in the current wave. Gold is scored over all waves."""
    wave, rules = waves.current(project), Rules.of(project.pk)
    labels = Label.objects.filter(item__project=project, annotator__isnull=False)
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
