import pytest

from correction import reviews
from factcheck.accounts import audit, projects
from factcheck.accounts.errors import Conflict, Refusal
from publishing import drafts, releases
from publishing.models import Draft, Release
from tests.support import CLAIM, CORRECTION, SECRET, at_once, traces


def withdraw(claim, seat, why="We misread the source.", is_why_public=False):
    releases.withdraw(claim, version=drafts.latest(claim).version, why=why, is_why_public=is_why_public, seat=seat)


@pytest.mark.parametrize(
    ("changes", "step"), [({"rating": ""}, "Choose a rating"), ({"explanation": "[1]"}, "Write an explanation")]
)
def test_an_unfinished_draft_is_saved_but_goes_no_further(reviewed, reviewer, write, changes, step):
    write(**changes)
    for act in (releases.approve, releases.publish):
        with pytest.raises(Refusal, match=step):
            act(reviewed, version=1, seat=reviewer)


def test_only_a_standing_decision_is_published(reviewed, reviewer, write, client):
    write()
    reviews.undo(reviewed, version=reviewed.version, why="", seat=reviewer)
    with pytest.raises(Refusal, match="Review the claim"):
        releases.publish(reviewed, version=1, seat=reviewer)
    assert write().correction == "", "the machine's proposal, which nobody has accepted"
    reviews.decide(reviewed, reviews.Choice("edited", reviewed.version, text="It reopened later."), reviewer)
    with pytest.raises(Refusal, match="review has changed"):
        releases.publish(reviewed, version=2, seat=reviewer)
    releases.publish(reviewed, version=write().version, seat=reviewer)
    assert "It reopened later." in client.get("/public/newsroom/feed.atom").text


def test_undoing_the_review_warns_the_desk_and_leaves_the_page(reviewed, reviewer, publish, desk, client):
    page = publish()
    reviews.undo(reviewed, version=reviewed.version, why="", seat=reviewer)
    assert CORRECTION in client.get(page).text
    assert "still public" in desk.get(reviewed.get_absolute_url()).text
    assert "Correct it or withdraw it" in desk.get(f"{reviewed.get_absolute_url()}publication/").text
    assert "Out of step" in desk.get("/p/newsroom/publications/").text


def test_a_second_person_approves_exactly_the_text_that_goes_out(reviewed, admin, colleague, write, set_rules):
    def refused(version, words="must approve"):
        with pytest.raises(Refusal, match=words):
            releases.publish(reviewed, version=version, seat=admin)

    write(seat=admin)
    releases.approve(reviewed, version=1, seat=admin)  # before the rule
    set_rules(needs_approval=True)
    refused(1)
    with pytest.raises(Refusal, match="someone else"):
        releases.approve(reviewed, version=1, seat=admin)
    releases.approve(reviewed, version=1, seat=colleague)

    write(seat=admin, headline="Slipped in afterwards")
    refused(1, "Ada has saved draft 2")
    refused(2)
    with pytest.raises(Conflict):
        releases.approve(reviewed, version=1, seat=colleague)
    releases.approve(reviewed, version=2, seat=colleague)
    projects.set_roles(project=admin.project, user=colleague.user, roles=[], by=admin.user)
    refused(2)
    projects.set_roles(project=admin.project, user=colleague.user, roles=["reviewer"], by=admin.user)
    releases.publish(reviewed, version=2, seat=admin)

    write(seat=admin, rating="True", what_changed="We were wrong.")
    refused(3)
    with pytest.raises(Refusal, match="cannot be shown"):
        withdraw(reviewed, admin, is_why_public=True)
    withdraw(reviewed, admin)
    assert [release.draft and release.draft.version for release in Release.objects.all()] == [2, None]


def test_a_later_change_is_a_dated_correction(reviewed, reviewer, write, publish, client):
    page = publish()
    write(rating="Half true", explanation="One lane reopened.")
    assert "One lane" not in client.get(page).text
    with pytest.raises(Refusal, match="Say what changed"):
        releases.publish(reviewed, version=2, seat=reviewer)
    assert publish(what_changed="We overlooked a lane.") == page
    Release.objects.filter(draft__version=3).update(created_at="2031-02-03T10:00Z")
    html = client.get(page).text
    assert "We overlooked a lane. The rating changed from “False” to “Half true”." in html
    assert "3 February 2031" in html
    assert "two years later" not in html
    assert write().version == 3, "opening the editor and saving is no change"


@pytest.mark.parametrize("is_why_public", [False, True])
def test_a_withdrawn_text_is_nowhere_until_it_is_published_again(
    reviewed, reviewer, colleague, write, publish, client, desk, is_why_public
):
    page = publish()
    write(headline="Waiting", what_changed="A headline.")
    for _ in range(2):
        withdraw(reviewed, reviewer, is_why_public=is_why_public)
    with pytest.raises(Conflict, match="already"):
        withdraw(reviewed, colleague)
    with pytest.raises(Refusal, match="withdrawn since"):
        releases.publish(reviewed, version=2, seat=colleague)  # from a tab that was open all along

    gone, feed, index = map(client.get, [page, "/public/newsroom/feed.atom", "/public/newsroom/"])
    assert gone.status_code == 410
    assert not [answer for answer in (gone, feed, index) if CLAIM in answer.text or "ld+json" in answer.text]
    for answer in (gone, feed):
        assert "was withdrawn on" in answer.text
        assert ("We misread" in answer.text) == is_why_public
    assert desk.get("/p/newsroom/claimreview.jsonl").getvalue() == b""

    html = client.get(publish(what_changed="We have read it again.")).text
    assert html.rindex("This fact-check was withdrawn.") < html.rindex("We have read it again.")
    assert ("We misread" in html) == is_why_public


def test_a_new_scale_changes_no_saved_rating(write, publish, set_rules, client):
    page = publish()
    set_rules(scale=["Nonsense", "Right"])
    publish(headline="Not in 2019", what_changed="A headline.")
    assert '"ratingValue": 1, "worstRating": 1, "bestRating": 5' in client.get(page).text
    with pytest.raises(Refusal, match="Nonsense, Right, Unproven, False"):
        write(rating="True")
    assert write(rating="Right").scale == ["Nonsense", "Right"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": " "}, "name"),
        ({"website": "javascript:alert(1)"}, "http"),
        ({"scale": ["Only", " "]}, "at least two"),
        ({"scale": list("abcdefghijklmnopqrst")}, "20 in all"),
        ({"scale": ["No", "unproven"]}, "only once"),
    ],
)
def test_rules_that_make_no_sense_are_refused(set_rules, changes, words):
    with pytest.raises(Refusal, match=words):
        set_rules(**changes)


@pytest.mark.django_db(transaction=True)
def test_at_the_same_moment_one_save_wins_and_one_release_is_made(reviewed, reviewer, colleague):
    def saving(seat):
        given = {"rating": "False", "explanation": f"By {seat.user}."}
        return lambda: drafts.save(seat.project.claims.get(), given, version=0, seat=seat)

    assert {type(outcome) for outcome in at_once(saving(reviewer), saving(colleague))} == {Draft, Conflict}
    assert (
        at_once(*[lambda: releases.publish(reviewer.project.claims.get(), version=1, seat=reviewer)] * 3) == [None] * 3
    )
    assert Release.objects.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("what", ["claim", "project"])
def test_a_purge_takes_the_page_and_leaves_only_the_trail(reviewed, admin, write, publish, browser_of, client, what):
    boss, address = browser_of(admin), reviewed.get_absolute_url()
    boss.post(f"{address}publication/suggestion/", {"basis": "ruling", "ruling": SECRET})
    admin.project.jobs.filter(kind="explain").update(error=SECRET)
    releases.approve(reviewed, version=write(explanation=SECRET).version, seat=admin)
    page = publish()
    publish(headline=SECRET, what_changed=SECRET)
    withdraw(reviewed, admin, why=SECRET)
    assert {"Suggestion", "Job", "Draft", "Release"} <= set(traces())
    assert [str(event) for event in audit.trail(admin.project)[:7]][::-1] == [
        "Ada asked for an explanation ruling",
        "Rita saved a fact-check draft 1",
        "Ada approved a fact-check draft 1",
        "Rita published a fact-check draft 1",
        "Rita saved a fact-check draft 2",
        "Rita corrected a fact-check draft 2",
        "Ada withdrew a fact-check",
    ]
    boss.post(f"{address if what == 'claim' else '/p/newsroom/'}purge/", {"confirmation": "newsroom"})
    assert (traces(), client.get(page).status_code) == ([], 404)
