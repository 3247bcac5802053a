import json
import os
import subprocess
import sys
import zipfile
from functools import cache
from itertools import count

import pytest

from tests.processes import ROOT, Site

pytestmark = pytest.mark.slow
databases = count()
FILL = """
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.utils import timezone
from annotation.campaign import upkeep
from annotation.datasets import snapshots
from annotation.datasets.options import Options
from annotation.labelling import adjudication, rules, waves
from annotation.questions import labelling as questions
from annotation.training import attempts
from correction import reviews, versions
from factcheck.accounts import invitations, projects, tokens
from factcheck.accounts.access import take_seat
from factcheck.accounts.models import User
from factcheck.articles.models import WordFile
from factcheck.claims import changes, intake
from factcheck.evidence import corpora, sources
from factcheck.formats.claims import parse_claim
from factcheck.matching import precedents
from publishing import drafts, outlets, releases, suggestions
from tests.labelling import add_statement, answer_item, import_labels, judge, take
from tests.support import article_around, finish_check, offer_questions

projects.create_first_admin()
seat = take_seat(User.objects.get(), "newsroom", None)
tokens.issue(seat.user, "kept", by=None)
invitations.invite(project=seat.project, invitee="Nia", roles=["reviewer"], by=seat.user)
details = {"evidence": "It fell.", "date": "2026-02-03"}
rows = [parse_claim({"claim": f"Café 🚀 {n}\\u2028'\\\\ rose.", **details}) for n in range(1200)]
intake.import_claims(rows, name="claims.csv", project=seat.project, by=seat.user)
first, second, third = map(finish_check, seat.project.claims.order_by("id")[:3])
item = offer_questions(first)
take(seat, "questions")
answer_item(seat, item, "questions", value="bad", reasons=["duplicate"], wording="Café?")
adjudication.adjudicate(seat, item, "good", "It is fine.", questions.VALUES)
rules.change(seat, labels_per_question=3)
waves.start(seat, number=1, name="Café", deadline=timezone.now())
faulty = add_statement(seat.project)
upkeep.flag(seat, take(seat), "A typo.")
upkeep.repair(seat, faulty, act="reworded", text="The ferry is Portuguese.")
judge(seat, condition="Porto is in Portugal.")
import_labels(seat.project, [{"id": "a", "claim": "It fell.", "label": "REFUTES"}])
snapshots.take(seat.project, "v1", Options("fcheck", card=True), by=seat.user)
attempts.request(seat.project, "classifier", by=seat.user)
seat.project.evaluations.create(job=second.job, source="claims.csv", report={"claims": 1})
versions.add(seat.project, "classifier", weights=bytes(range(256)), snapshot=b"\\0", report={})
reviews.decide(first, reviews.Choice("accepted", first.version), seat)
reviews.undo(first, version=first.version, why="Too soon", seat=seat)
reviews.decide(first, reviews.Choice("edited", first.version, text="Mine."), seat)
outlets.change(seat, name="Café", website="", scale=["No", "Yes"], other_ratings=[], needs_approval=False)
suggestions.request(first, basis="evidence", seat=seat)
drafts.save(first, {"rating": "No", "explanation": "It fell.", "date": first.date}, version=0, seat=seat)
releases.approve(first, version=1, seat=seat)
releases.publish(first, version=1, seat=seat)
sources.set_switches(seat, wikipedia=False, wikipedia_language="cs", contact="", allow_links=True)
corpus = corpora.create(seat.project, name="Cuttings", dense="off", by=None)
corpora.upload(corpus, [ContentFile(b"The ferry sank. It was raised.", "ferry.txt")], seat)
call_command("worker", "--queues=index", "--until-idle")
corpora.upload(corpus, [ContentFile(b"The pier burned.", "pier.txt")], seat)
article = article_around(second)
article.sources.create(name="notes.txt", passages=[])
WordFile.objects.create(article=article, content=bytes(range(256)))
file = seat.project.factcheck_files.create(name="facts.csv")
precedent = file.precedents.create(project=seat.project, text="It fell.", vector=bytes(range(256)))
precedents.checked_before(second, 0)
second.lookup.matches.create(precedent=precedent, score=1)
changes.comment(second, "A comment.", by=seat.user)
changes.revise(third, parse_claim({"claim": "Revised."}), version=third.version, by=seat.user)
"""


@pytest.fixture(scope="module")
def new_site(tmp_path_factory, request):
    def make(kind):
        name = f"desk{next(databases)}"
        variables = {"DATABASE_URL": request.getfixturevalue("postgres").create(name)} if kind == "postgresql" else {}
        return Site(tmp_path_factory.mktemp(name), **variables)

    return make


@pytest.fixture(scope="module")
def backed_up(new_site):
    """For each database, the backup of a desk with something in every table, and that desk's export."""
    return cache(lambda kind: fill(new_site(kind)))


def fill(site):
    site.exported()
    environment = {**site.environment, "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-m", "factcheck", "shell", "-v0", "-c", FILL], env=environment, check=True)
    (site.folder / "home/adapters/editor").mkdir(parents=True)
    (site.folder / "home/adapters/editor/weights").write_bytes(b"trained")
    site.run("backup", "desk.zip")
    return site.folder / "desk.zip", site.run("export", "corrections").stdout


def tables(backup):
    """Without the audit trail, which goes on to record the restore."""
    with zipfile.ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name.startswith("tables/") and "audit" not in name]
        return {name: list(map(json.loads, archive.read(name).splitlines())) for name in names}


@pytest.mark.parametrize(
    ("source", "target"),
    [("sqlite", "sqlite"), ("postgresql", "postgresql"), ("sqlite", "postgresql"), ("postgresql", "sqlite")],
)
def test_a_restored_desk_is_the_same_desk(new_site, backed_up, source, target):
    (backup, export), new = backed_up(source), new_site(target)
    assert backup.stat().st_mode & 0o077 == 0
    assert all(tables(backup).values()), "every table should be exercised"
    new.run("restore", backup)

    assert new.run("export", "corrections").stdout == export
    new.run("backup", "again.zip")
    assert tables(new.folder / "again.zip") == tables(backup)
    assert (new.folder / "home/adapters/editor/weights").read_bytes() == b"trained"
    new.run("worker", "--queues=index", "--until-idle")  # the upload that was waiting
    assert new.run("corpus", "list").stdout.startswith("Cuttings: 2 documents, 3 sentences")
    assert new.run("import", "claims", "/dev/stdin", input="A later claim.\n").stdout.startswith("1 added")


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_refused_restore_changes_nothing(new_site, backed_up, kind):
    (backup, _), site = backed_up(kind), new_site(kind)
    site.run("restore", backup)
    site.run("import", "claims", "/dev/stdin", input="Newer work.\n")
    before = site.exported()

    cut, short = site.folder / "cut.zip", site.folder / "short.zip"
    cut.write_bytes(backup.read_bytes()[:-100])
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(short, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, b"" if "withdrawal" in name else whole.read(name))
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(unfit := site.folder / "unfit.zip", "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b'"A comment."', b"null"))
    for arguments, message in [
        ([unfit, "--replace"], "do not fit the tables, so nothing was changed"),
        ([backup], "add --replace"),
        ([cut, "--replace"], "not a whole backup"),
        ([short, "--replace"], "lacks rows"),
        ([os.devnull, "--replace"], "not a whole backup"),
    ]:
        assert message in site.run("restore", *arguments, check=False).stderr
    assert site.exported() == before

    site.run("restore", backup, "--replace")
    assert site.exported() == before[:-1]


def test_a_backup_from_before_a_migration_is_migrated_on_restore(new_site):
    old, new = new_site("sqlite"), new_site("sqlite")
    old.run("import", "claims", "/dev/stdin", input="An old claim.\n")
    old.run("migrate", "correction", "zero")
    old.run("backup", "old.zip")
    new.run("restore", old.folder / "old.zip")
    assert [row["claim"] for row in new.exported()] == ["An old claim."]
