"""The verifier and the editor learn from the desk. Real models, the smallest that will do."""

import gzip
import io
import json
from dataclasses import replace
from itertools import count, islice

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from annotation.training import attempts, lessons
from correction import purge, reviews, versions
from factcheck.accounts.errors import Refusal
from factcheck.formats.labelled import parse_labelled
from factcheck.jobs import inference, polling
from factcheck.nlp.config import Config, ModelNames
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.quality.examples import is_held_out
from factcheck.nlp.results import Label
from tests.labelling import add_statement, judge
from tests.support import CLAIM, CORRECTION, REFUTED, SOURCE, finish_check, jsonl, rows_of, run_jobs

SMALL_ENCODER = ModelNames().similarity  # it has never verified anything, like XLM-RoBERTa
SCORES = {"macro_f1": 0.5, "sari": 0.5}


def czech(pier):
    claim = f"Molo číslo {pier} bylo otevřeno v říjnu."
    outcomes = [("SUPPORTS", "Ano, je to přesně tak."), ("REFUTES", "Ne, to vůbec není pravda.")]
    return [{"claim": claim, "label": label, "evidence": [[text]]} for label, text in outcomes]


def train(*arguments):
    call_command("train", *map(str, arguments), "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def conclude(project, model, score, rows=(), rival=None, **report):
    """As the job does, for tests that are about the gate."""
    attempt = attempts.request(project, model, by=None)
    report |= {"scores": {"default": dict.fromkeys(SCORES, score)}, "rival": SCORES}
    attempts.conclude(attempt, rival or versions.live_name(project.pk, model), b"w", attempts.packed(rows), report)
    project.jobs.filter(pk=attempt.job_id).update(state="done")
    attempt.refresh_from_db()
    return attempt


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_project_in_another_language_gets_verdicts_once_it_has_trained_a_verifier(
    admin, add_claim, browser_of, api_of, tmp_path, monkeypatch
):
    from factcheck.nlp.training import verifier

    monkeypatch.setattr(verifier, "FROM_SCRATCH", replace(verifier.FROM_SCRATCH, passes=10, learning_rate=3e-3))
    client, numbers = browser_of(admin), count(900)

    def checked():
        row = czech(next(numbers))[1]
        claim = add_claim(row["claim"], evidence=row["evidence"])
        run_jobs("gpu")
        claim.refresh_from_db()
        return claim.verdict, claim.runs.get()

    client.post("/p/newsroom/verifier/", {"language": "cs"})
    assert "The default does not read Czech" in client.get("/p/newsroom/verifier/").text
    verdict, run = checked()
    assert (verdict, "language" in run.explanation) == ("NOT ENOUGH INFO", True)

    (tmp_path / "cs.jsonl").write_text(jsonl(row for pier in range(40) for row in czech(pier)))
    report = train("verifier", "--from", tmp_path / "cs.jsonl", "--base", SMALL_ENCODER)
    assert (report["language"], report["live"], report["macro_f1"], report["micro_f1"]) == ("cs", True, 1, 1)
    half = report["held_out"] // 2
    assert report["confusion"] == [[half, 0, 0], [0, half, 0], [0, 0, 0]]
    assert versions.tuning(admin.project).verifier.calibration.sharpness != 1
    assert admin.project.retrainings.get().given is None
    assert "Micro-F1" in client.get("/p/newsroom/verifier/1/").text

    verdict, run = checked()
    assert (verdict, run.setup["models"]["verifier_adapter"]) == ("REFUTES", "version 1")
    assert not run.proposals.exists()  # the editor and the reader know only English
    assert not run.questions.exists()

    assert api_of(admin).put("/api/v1/projects/newsroom/verifier/live/", {"number": None}).status_code == 204
    assert checked()[0] == "NOT ENOUGH INFO"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_editor_learns_a_house_style_from_reviewers(add_claim, reviewer, monkeypatch):
    from factcheck.nlp.pipeline import Pipeline
    from factcheck.nlp.training import editor

    small = "google/flan-t5-small"
    pipeline = Pipeline(Config(ModelNames(editor=small, questions=small, editor_adapter="none")))
    monkeypatch.setattr(inference, "load_pipeline", lambda: pipeline)
    monkeypatch.setattr(editor, "RECIPE", replace(editor.RECIPE, batch_size=4, learning_rate=4e-3))
    texts = [f"Pier {n} opened in 1811." for n in range(200)]
    chosen = [*islice(filter(is_held_out, texts), 10), *islice((t for t in texts if not is_held_out(t)), 32)]
    for year, text in enumerate(chosen, start=1900):
        evidence = (Passage(text.replace("1811", str(year))),)
        claim = finish_check(add_claim(text), replace(REFUTED, evidence=evidence, deciding=(), pairs=()))
        wording = text.replace("1811", f"the year {year}")
        reviews.decide(claim, reviews.Choice("edited", claim.version, text=wording), reviewer)

    report = train("editor")
    assert (report["live"], report["trained_on"], report["sources"]) == (True, 32, {"reviewer": 42})
    assert report["exact"] > 0.5 > report["rival"]["exact"]
    case = Case("Pier 300 opened in 1811.", (Passage("Pier 300 opened in 1955."),))
    assert inference.pipeline_of(reviewer.project).check([case])[0].correction == "Pier 300 opened in the year 1955."
    assert pipeline.check([case])[0].correction == "Pier 300 opened in 1955."
    assert "Pier" not in gzip.decompress(reviewer.project.versions.get().snapshot).decode()


@pytest.mark.slow
def test_training_for_a_folder_goes_on_from_the_shipped_verifier_and_leaves_it_alone(pipeline, tmp_path):
    from factcheck.nlp.adapter import Adapter, Tuning

    rows = [
        {"claim": f"Pier {n} opened in {year}.", "label": label, "evidence": f"Pier {n} opened in {1900 + n}."}
        for n in range(15)
        for year, label in [(1900 + n, "supports"), (1950, "REFUTES")]
    ]
    (tmp_path / "train.jsonl").write_text(jsonl(rows[:20]))
    (tmp_path / "test.jsonl").write_text(jsonl(rows[20:]))
    case = Case(CLAIM, (SOURCE,))
    before = pipeline.verify([case])
    options = ["--validation", tmp_path / "test.jsonl", "--output", tmp_path / "adapter", "--uncalibrated"]
    assert train("verifier", "--from", tmp_path / "train.jsonl", *options)["held_out"] == 10
    assert pipeline.verify([case]) == before
    after = pipeline.tuned(Tuning(verifier=Adapter.read(tmp_path / "adapter"))).verify([case])
    assert after != before
    assert after[0].refutes == pytest.approx(before[0].refutes, abs=0.05)


def test_pairs_for_the_editor_are_made_from_claims_that_have_no_corrections(pipeline):
    from random import Random

    from factcheck.nlp.training.pairs import Pair, editor_pairs

    rows = [(CLAIM, "REFUTES"), (CORRECTION, "SUPPORTS")]
    labelled = [parse_labelled({"claim": claim, "label": label, "evidence": SOURCE.text}) for claim, label in rows]
    assert Pair(CLAIM, SOURCE.text, CORRECTION) in editor_pairs(labelled, pipeline.models, Random(0))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("model", "message"), [("editor", "Too few corrections"), ("verifier", "Too few labelled")])
def test_too_little_work_to_learn_from_gets_a_plain_message(model, message, claim, reviewer):
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    with pytest.raises(CommandError, match=message):
        call_command("train", model)
    assert not reviewer.project.versions.exists()


@pytest.mark.django_db(transaction=True)
def test_a_base_that_cannot_be_had_ends_the_attempt(project, tmp_path):
    rows = [parse_labelled(row) for pier in range(40) for row in czech(pier)]
    attempt = attempts.request(project, "verifier", by=None, rows=rows, base=str(tmp_path))
    polling.see_through(attempt.job)
    attempt.refresh_from_db()
    assert "cannot be loaded" in attempt.message


def test_only_standing_decisions_and_settled_labels_are_lessons(add_claim, reviewer, anna, ben):
    def decide(words, decision, **details):
        claim = finish_check(add_claim(words))
        reviews.decide(claim, reviews.Choice(decision, claim.version, **details), reviewer)
        return claim

    decide("Accepted.", "accepted")
    decide("Edited.", "edited", text="Mine.")
    decide("Overridden.", "overridden", verdict="SUPPORTS")
    undone = decide("Undone.", "accepted")
    reviews.undo(undone, version=undone.version, why="", seat=reviewer)
    for text, labels in [("Agreed.", ["REFUTES", "REFUTES"]), ("Disputed.", ["REFUTES", "SUPPORTS"])]:
        add_statement(reviewer.project, text)
        for seat, label in zip((anna, ben), labels, strict=True):
            judge(seat, label)

    def learned(model):
        return [(row.case.claim, row.label, row.reference) for row, _ in lessons.of_desk(reviewer.project, model)]

    corrections = [("Edited.", Label.REFUTES, "Mine."), ("Accepted.", Label.REFUTES, CORRECTION)]
    assert learned("editor") == corrections
    assert learned("verifier") == [("Agreed.", Label.REFUTES, ""), ("Overridden.", Label.SUPPORTS, ""), *corrections]


def test_the_gate(project):
    assert "the current one stays" in conclude(project, "verifier", 0.5).message
    assert "changed the live version" in conclude(project, "verifier", 0.9, rival="version 7").message
    czech_one = conclude(project, "verifier", 0.9, language="cs")
    assert "it reads Czech, so it can be used only" in czech_one.message
    assert versions.live(project.pk, "verifier") is None
    assert conclude(project, "verifier", 0.6).version.is_live

    with pytest.raises(Refusal, match="It reads Czech"):
        attempts.make_live(project, "verifier", czech_one.version, by=None)
    assert versions.live(project.pk, "verifier").number == 4
    versions.set_language(project, "cs", by=None)
    assert versions.live(project.pk, "verifier") is None


def test_a_purge_erases_the_editors_that_learned_from_the_claim(add_claim, admin):
    secret, other = add_claim("Secret."), add_claim("Other.")
    innocent = conclude(admin.project, "editor", 0.6, [{"claim": other.pk}]).version
    knowing = conclude(admin.project, "editor", 0.6, rows := [{"claim": other.pk}, {"claim": secret.pk}]).version
    purge.purge_claim(secret, admin)
    late = conclude(admin.project, "editor", 0.9, rows)
    assert "has been purged since" in late.message
    assert [bytes(one.weights) for one in admin.project.versions.order_by("number")] == [b"w", b"", b""]
    assert versions.live(admin.project.pk, "editor") is None
    with pytest.raises(Refusal, match="erased"):
        attempts.make_live(admin.project, "editor", knowing, by=None)
    attempts.make_live(admin.project, "editor", innocent, by=None)
    assert rows_of(gzip.decompress(versions.live(admin.project.pk, "editor").snapshot)) == [{"claim": other.pk}]


def test_a_file_is_trained_on_once_and_a_bad_one_not_at_all(admin, browser_of, api_of):
    def upload(rows):
        file = SimpleUploadedFile("claims.jsonl", jsonl(rows).encode())
        return browser_of(admin).post("/p/newsroom/verifier/retrain/", {"file": file}, follow=True).text

    assert "line 2" in upload([czech(1)[0], {**czech(2)[0], "label": "maybe"}])
    assert not admin.project.retrainings.exists()
    upload(czech(1)), upload(czech(1))
    assert "being trained already" in upload(czech(2))
    assert len(admin.project.retrainings.get().given["rows"]) == 2
    assert api_of(admin).post("/api/v1/projects/newsroom/editor/retrainings/").status_code == 201


def test_every_language_on_offer_can_be_recognised():
    from factcheck.accounts.languages import LANGUAGES
    from factcheck.nlp.language import _identifier

    assert set(LANGUAGES) - set(_identifier().nb_classes) == set()
