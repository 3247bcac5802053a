"""Doing the labelling tasks, for tests."""

import datetime
import io
from itertools import count

from annotation.campaign import importing, making
from annotation.campaign.citing import key_of
from annotation.datasets.exports import Export
from annotation.datasets.options import Options
from annotation.labelling import assignment, waves
from annotation.models import Rules, Scope, Statement
from annotation.tasks import WORK
from factcheck.formats.labels import read_labels
from factcheck.formats.passages import passage_id, passage_record
from factcheck.nlp.inputs import Passage
from tests.support import jsonl, rows_of

YES, NO, UNSURE = "SUPPORTS", "REFUTES", "NOT ENOUGH INFO"
DAY = datetime.date(2024, 5, 1)
BUILT = Passage("The ferry was built in Porto.", "Ferry", "ferry", 0, date=DAY)
SANK = Passage("It sank in 1998.", "Ferry", "ferry", 1, date=DAY)
PORTO = Passage("Porto is in Portugal.", "Porto", "porto", 3)
numbers = count(5_000)


def take(seat, task="claims"):
    return WORK[task].next_for(seat, Rules.of(seat.project.pk))


def answer(seat, task="claims", **fields):
    """Whatever comes next."""
    held = take(seat, task)
    return WORK[task].answer(seat, held, turn=held.turn, **fields)


def answer_item(seat, item, task="claims", turn=1, **fields):
    return WORK[task].answer(seat, assignment.find(seat, task, item.pk), turn=turn, **fields)


def judge(seat, value=YES, sets=None, task="claims", **fields):
    sets = ([] if value == UNSURE else [[BUILT]]) if sets is None else sets
    return answer(seat, task, value=value, evidence=[list(map(key_of, one)) for one in sets], **fields)


def add_statement(project, text=None, author=None, passages=(SANK, PORTO), wanted=2):
    number, source = next(numbers), passage_record(BUILT)
    statement = Statement(
        project=project,
        reference=str(number),
        text=text or f"Ferry {number} was built in Portugal.",
        date=DAY,
        source=passage_id(source),
        article="ferry",
    )
    wave = waves.number_now(project)
    item = making.new_item(
        project, "claims", wave=wave, wanted=wanted, statement=statement, author=author and author.user
    )
    making.add(project, [Scope(item=item, source=source, passages=list(map(passage_record, passages)))])
    return item


def import_labels(project, content, name="labels.jsonl"):
    content = jsonl(content) if isinstance(content, list) else content
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return importing.import_labels(read_labels(file, name), name=name, project=project, by=None)


def export(project, format="fcheck", **options):
    return b"".join(Export(project, Options(format, **options), by=None))


def exported(project, format="fcheck", **options):
    return rows_of(export(project, format, **options))
