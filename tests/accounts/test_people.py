import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from factcheck.accounts import invitations, projects
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Invitation, User
from tests.support import PASSWORD, at_once, finish_check

NEWCOMER = {"username": "nia", "name": "Nia", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(admin, browser_of):
    page = browser_of(admin).post("/p/newsroom/people/", {"invitee": "Nia", "roles": ["reviewer"]})
    return re.search(r'value="http://testserver(/join/[^"]+)"', page.text)[1]


def test_an_invitation_makes_one_account_with_its_roles(link, project):
    visitor = Client()
    assert visitor.post(link, NEWCOMER, follow=True).request["PATH_INFO"] == "/p/newsroom/claims/"
    assert projects.members(project)[User.objects.get(username="nia")] == ["reviewer"]
    assert Client().post(link, {**NEWCOMER, "username": "other"}).status_code == 404
    assert not User.objects.filter(username="other")


def test_the_link_is_not_stored(link):
    assert link.split("/")[2] not in str(Invitation.objects.values().get())


def test_someone_signed_in_joins_as_themselves(link, seat_for, browser_of, project):
    outsider = seat_for("otto", "admin", project=projects.create_project(name="Other", by=None))
    browser_of(outsider).post(link)
    assert projects.members(project)[outsider.user] == ["reviewer"]


@pytest.mark.parametrize("change", [{"password1": "short", "password2": "short"}, {"username": "ADA"}])
def test_a_refused_account_leaves_the_invitation_open(link, change):
    assert 'class="error"' in Client().post(link, {**NEWCOMER, **change}).text
    assert invitations.open_invitations().count() == 1


def test_an_invitation_ends_by_time_revocation_or_its_senders_demotion(link, admin, seat_for, browser_of):
    invitation = Invitation.objects.get()
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(link).status_code == 404
    Invitation.objects.update(expires_at=invitation.expires_at)
    assert Client().get(link).status_code == 200

    other = seat_for("bea", "admin")
    projects.set_roles(project=admin.project, user=admin.user, roles=["reviewer"], by=other.user)
    assert Client().get(link).status_code == 404
    projects.set_roles(project=admin.project, user=admin.user, roles=["admin"], by=other.user)
    browser_of(other).post(f"/p/newsroom/invitations/{invitation.pk}/revoke/")
    assert Client().get(link).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_two_people_cannot_share_an_invitation(link):
    invitation = Invitation.objects.get()
    outcomes = at_once(
        *(lambda n=n: invitations.accept(invitation=invitation, user=User(username=f"u{n}")) for n in range(4))
    )
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 3
    assert User.objects.filter(username__startswith="u").count() == 1


def test_the_last_admin_stays(admin):
    with pytest.raises(Refusal, match="at least one admin"):
        projects.set_roles(project=admin.project, user=admin.user, roles=[], by=admin.user)
    assert projects.members(admin.project)[admin.user] == ["admin"]


def test_leaving_a_project_keeps_the_work_and_ends_the_access(admin, reviewer, desk, add_claim, browser_of):
    claim = finish_check(add_claim())
    browser_of(admin).post(f"/p/newsroom/people/{reviewer.user.pk}/roles/", {"roles": []})
    assert desk.get(claim.get_absolute_url()).status_code == 404
    assert "<strong>Rita</strong> added the claim" in browser_of(admin).get(claim.get_absolute_url()).text
    assert "rita: none" in browser_of(admin).get("/p/newsroom/audit/").text


def test_the_first_admin_gets_a_random_password_once(project):
    password = projects.create_first_admin()
    assert Client().post("/sign-in/", {"username": "admin", "password": password}).status_code == 302
    assert projects.members(project) == {User.objects.get(): ["admin"]}
    assert projects.create_first_admin() is None


def test_projects_of_one_name_get_their_own_addresses(db):
    assert [projects.create_project(name=name, by=None).slug for name in ["Desk", "desk", "編集"]] == [
        "desk",
        "desk-2",
        "project",
    ]


def test_a_list_gets_a_link_each_and_a_class_can_share_one(admin, browser_of):
    def invite(**fields):
        page = browser_of(admin).post("/p/newsroom/people/", {"roles": ["annotator"], **fields})
        return page, re.findall(r"/join/([\w-]+)/", page.text)

    _, secrets = invite(invitee="Nia\tnia@example.org\r\n\r\n  Omar \r\n")
    assert [invitations.find(secret).invitee for secret in secrets] == ["Nia nia@example.org", "Omar"]

    _, (shared,) = invite(invitee="The class", places=2)
    first = User(username="first")
    for user in [first, first, User(username="second")]:  # joining twice takes one place
        invitations.accept(invitation=invitations.find(shared), user=user)
    assert invitations.find(shared) is None
    assert "cannot make admins" in invite(invitee="Everyone", places=2, roles=["admin"])[0].text
