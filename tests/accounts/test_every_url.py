"""Every URL, as everyone. A new URL fails here until its rule is written into RULES."""

from itertools import product

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from annotation.datasets import snapshots
from annotation.datasets.options import Options
from annotation.labelling import waves
from correction import versions
from factcheck.accounts import invitations, tokens
from factcheck.accounts.access import rule_of
from factcheck.accounts.middleware import DenyByDefault
from factcheck.accounts.models import User
from factcheck.accounts.projects import create_project
from factcheck.evidence import corpora, searches
from publishing import drafts
from tests.labelling import add_statement, answer_item, take
from tests.support import CLAIM, article_around, finish_check, offer_questions

RULES = {
    "public": """sign-in sign-out join set-password sso sso-callback healthz metrics api-schema api-docs api-not-found
        public-list public-page public-feed""",
    "signed in": "home projects account change-password new-token revoke-token sso-connect api:me api:tokens api:token",
    "site admin": """new-project users set-standing reset-password site-audit
        api:users api:user api:reset api:site-audit api:projects""",
    "member": "project",
    "annotator": """labelling task answer skip-item undo-label bring-back api:next-item api:skip-item flag more-passages
        api:answer-nominate api:answer-extract api:answer-mutate api:answer-own api:answer-claims api:answer-questions
        api:progress api:flag api:more-passages
        api:bring-back api:undo-label""",
    "reviewer": """search search-results add-evidence remove-evidence api:searches api:search
        queue paste revise uploads upload claim skip progress wording-check decide undo comment assign
        recheck export api:claims api:batch api:claim api:review api:undo api:recheck api:assignment api:comments
        api:checked-before api:articles api:article api:marks api:retry-article api:article-text api:article-word
        articles new-article article article-progress article-mark article-retry article-decide article-undo
        article-text article-word checked-before factchecks api:factchecks
        publications publication edit-publication suggestion approve-publication publish withdraw-publication
        export-claimreview api:publications api:publication api:suggestion api:approve-publication api:publish
        api:withdraw-publication api:publication-history api:export-claimreview
        api:history api:reviewers api:uploads api:export""",
    "admin": """sources set-switches decline-wikipedia corpus corpus-progress remove-document remove-corpus
        api:sources api:corpora api:corpus api:corpus-changes api:documents api:remove-document
        agreement conflicts item adjudicate reopen withdraw reinstate model retrain use-default version use-version
        version-snapshot analysis export-questions evaluation past-evaluation api:rules api:agreement api:items api:item
        api:adjudication api:withdrawal api:versions api:version-snapshot api:live-version api:retrainings api:analysis
        guide repair gold campaign dashboard start-wave reschedule send label-files send-file purge-labels exports
        snapshot remove-snapshot api:guide api:repair api:gold api:dashboard api:waves api:wave api:send api:label-files
        api:send-file api:purge-labels api:dataset api:dataset-preview api:snapshots api:snapshot
        api:language api:export-questions api:evaluations api:acceptance outlet api:outlet
        audit people set-roles revoke-invitation operations retry-jobs cancel-jobs retry-job cancel-job
        purge-article purge-factchecks api:purge-article api:purge-factchecks
        purge-claim purge-upload purge-project api:purge-claim api:purge-upload api:purge-project api:members
        api:member api:invitations api:invitation api:audit api:operations api:jobs api:retry api:cancel""",
}
RULE_OF = {name: rule for rule, names in RULES.items() for name in names.split()}
ADMITTED = {
    "signed in": {"outsider", "site admin", "annotator", "reviewer", "admin"},
    "site admin": {"site admin"},
    "member": {"annotator", "reviewer", "admin"},
    "annotator": {"annotator", "admin"},
    "reviewer": {"reviewer", "admin"},
    "admin": {"admin"},
}
LISTS = {"project", "task", "model"}  # an address with only these names no one thing
SCORES = {"macro_f1": 0.5, "accuracy": 0.5, "confusion": [[1, 1], [1, 1]], "name": "the default"}
REPORT = {
    "scores": dict.fromkeys(["default", "logistic_regression", "random_forest"], SCORES),
    **{"rival": SCORES, "sources": {}, "importances": {}, "trained_on": 4, "held_out": 4},
}
METHODS = ["get", "post", "put", "delete"]
ANSWERS, OWNERS_ANSWERS = {200, 201, 204, 302, 400, 405, 415, 422}, {200, 302, 404, 405}
OWN_THINGS = {"revoke-token", "api:token", "sso-connect", "undo-label", "api:undo-label"}  # found only by their owner
OWN_THINGS |= {f"api:answer-{task}" for task in ["nominate", "extract", "mutate", "own", "claims"]}  # or in their task


def routes(patterns=None, prefix="", names=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*names, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{entry.namespace}:" if entry.namespace else prefix, arguments)
        else:
            yield f"{prefix}{entry.name}", entry.callback, arguments


ARGUMENTS = {name: arguments for name, _, arguments in routes()}


@pytest.fixture
def things(reviewer, admin, add_claim, seat_for):
    claim = finish_check(add_claim())
    reviewer.project.uploads.create(pk=claim.pk, name="claims.csv")
    reviewer.project.factcheck_files.create(pk=claim.pk, name="claims.csv")
    article_around(claim)
    invitations.invite(project=admin.project, invitee="Nia", roles=["reviewer"], by=admin.user)
    tokens.issue(User.objects.create_user("absent"), "theirs", by=None)
    item = offer_questions(claim)
    anna = seat_for("anna", "annotator")
    for seat in (admin, anna):
        take(seat, "questions")
    label = answer_item(anna, item, "questions", value="good")
    evaluation = admin.project.evaluations.create(job=claim.job, source="claims.csv")
    version = versions.add(admin.project, "classifier", weights=b"", snapshot=b"", report=REPORT)
    reviewer.project.label_files.create(pk=claim.pk, name="claims.csv")
    add_statement(admin.project, CLAIM)
    wave = waves.start(admin, number=1, name="Cuttings", deadline=timezone.now())
    return {
        "wave": wave.number,
        "key": drafts.save(claim, {"headline": "Cuttings"}, version=0, seat=reviewer).publication.key,
        "snapshot_id": snapshots.take(admin.project, "Cuttings", Options("fever"), by=None)[0].pk,
        "task": "questions",
        "item": item.pk,
        "label": label.pk,
        "version": version.number,
        "model": version.model,
        "evaluation_id": evaluation.pk,
        "project": "newsroom",
        "number": claim.pk,
        "job_id": claim.job_id,
        "corpus_id": corpora.create(admin.project, name="Cuttings", by=None).pk,
        "search_id": searches.start(reviewer, query=CLAIM, before=None).pk,
        "user_id": reviewer.user.pk,
        "invitation_id": admin.project.invitations.get().pk,
        "token_id": User.objects.get(username="absent").tokens.get().pk,
    }


@pytest.fixture
def people(things, reviewer, admin, seat_for):
    """The headers of each: a token for the API, and a session for pages."""
    users = {
        "outsider": seat_for("otto", "admin", project=create_project(name="Other", by=None)).user,
        "site admin": User.objects.create_superuser("root"),
        "annotator": User.objects.get(username="anna"),
        "reviewer": reviewer.user,
        "admin": admin.user,
    }
    return {"stranger": {"api": {}, "pages": {}}} | {who: credentials(user) for who, user in users.items()}


def credentials(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return {
        "api": {"Authorization": f"Bearer {tokens.issue(user, 'walk', by=None)}"},
        "pages": {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"},
    }


def visit(headers, name, values, method, **options):
    """Whatever it changes is rolled back, so one set of things serves every visit."""
    cache.clear()
    url = reverse(name, kwargs={key: values[key] for key in ARGUMENTS[name]})
    with transaction.atomic():
        response = getattr(Client(headers=headers), method)(url, **options)
        response.body = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    return response


def door(name):
    return "api" if name.startswith("api:") else "pages"


def test_every_url_has_the_rule_stated_here():
    assert {name: rule_of(view) for name, view, _ in routes()} == RULE_OF


@pytest.mark.parametrize("rule", ADMITTED)
def test_only_those_whom_the_rule_names_get_in(rule, things, people, subtests):
    for name in RULES[rule].split():
        with subtests.test(name):
            for who, method in product(people, METHODS):
                response = visit(people[who][door(name)], name, things, method)
                status = response.status_code
                if who in ADMITTED[rule]:
                    assert status in (OWNERS_ANSWERS if name in OWN_THINGS else ANSWERS), (who, method)
                    assert "/sign-in/" not in response.get("Location", ""), (who, method)
                    continue
                assert CLAIM[:18] not in response.body, (who, method)
                if who == "stranger":
                    assert status == 401 or response["Location"].startswith("/sign-in/"), method
                else:
                    is_outside = who in ("outsider", "site admin") and "project" in ARGUMENTS[name]
                    assert status == (404 if is_outside else 403), (who, method)


def test_another_projects_address_does_not_reach_this_projects_things(things, people, subtests):
    for name, arguments in ARGUMENTS.items():
        if "project" in arguments and set(arguments) - LISTS:
            with subtests.test(name):
                for method in METHODS:
                    response = visit(people["outsider"][door(name)], name, {**things, "project": "other"}, method)
                    assert response.status_code in ({302, 405} if "job_id" in arguments else {404, 405}), method


def test_another_projects_lists_hold_nothing_of_this_one(things, people, subtests):
    secrets = [CLAIM[:18], "Rita", "rita", "Nia", "claims.csv", "Cuttings"]
    for name, arguments in ARGUMENTS.items():
        if "project" in arguments and set(arguments) <= LISTS:
            with subtests.test(name):
                response = visit(people["outsider"]["pages"], name, {**things, "project": "other"}, "get", follow=True)
                assert not [secret for secret in secrets if secret in response.body]


def test_a_view_that_states_no_rule_is_refused(rf):
    with pytest.raises(PermissionDenied):
        DenyByDefault(lambda request: None).process_view(rf.get("/"), lambda request: HttpResponse("secret"))
