import re

import pytest
from django.core.management import call_command
from django.test import Client

from factcheck.accounts import projects, tokens
from factcheck.accounts.models import Token, User
from tests.support import PASSWORD

NEW = "an altogether new password"


def sign_in(password, username="rita", address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": username, "password": password}).status_code


def api_status(secret):
    return Client().get("/api/v1/", headers={"Authorization": f"Bearer {secret}"}).status_code


@pytest.fixture
def site_admin(admin, browser_of):
    User.objects.filter(pk=admin.user.pk).update(is_superuser=True)
    return browser_of(admin)


def test_five_wrong_passwords_lock_that_name_at_that_address(reviewer, colleague):
    assert [sign_in("wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(PASSWORD) == 429
    assert sign_in(PASSWORD, address="192.0.2.2") == sign_in(PASSWORD, username="colm") == 302


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(desk, reviewer, browser_of):
    elsewhere, form = browser_of(reviewer), {"new_password1": NEW, "new_password2": NEW}
    assert desk.post("/account/password/", {**form, "old_password": "wrong"}).status_code == 422
    desk.post("/account/password/", {**form, "old_password": PASSWORD})
    assert (desk.get("/account/").status_code, elsewhere.get("/account/").status_code) == (200, 302)
    assert (sign_in(PASSWORD), sign_in(NEW)) == (200, 302)


def test_a_reset_closes_every_way_in_and_its_link_works_once(site_admin, desk, reviewer):
    secret = tokens.issue(reviewer.user, "script", by=None)
    page = site_admin.post(f"/site/users/{reviewer.user.pk}/reset/").text
    link = re.search(r'value="http://testserver(/password/[^"]+)"', page)[1]
    assert (desk.get("/account/").status_code, sign_in(PASSWORD), api_status(secret)) == (302, 200, 401)
    assert "Reset a member&#x27;s password" in site_admin.get("/p/newsroom/audit/").text

    visitor = Client()
    visitor.post(visitor.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert (visitor.get("/account/").status_code, sign_in(NEW)) == (200, 302)
    assert "has been used" in Client().get(link, follow=True).text


def test_deactivating_someone_ends_their_access_and_keeps_their_work(site_admin, desk, reviewer, claim):
    desk.post(f"{claim.get_absolute_url()}decide/", {"version": claim.version, "decision": "accepted"})
    secret = tokens.issue(reviewer.user, "script", by=None)
    site_admin.post(f"/site/users/{reviewer.user.pk}/", {})
    assert (desk.get("/account/").status_code, sign_in(PASSWORD), api_status(secret)) == (302, 200, 401)
    assert "Rita accepted the correction" in site_admin.get(claim.get_absolute_url()).text
    site_admin.post(f"/site/users/{reviewer.user.pk}/", {"is_active": "on"})
    assert sign_in(PASSWORD) == 302


def test_a_site_admin_cannot_lock_themselves_out(site_admin, admin):
    assert site_admin.post(f"/site/users/{admin.user.pk}/", {}).status_code == 422
    assert site_admin.post(f"/site/users/{admin.user.pk}/reset/").status_code == 422


def test_a_token_is_shown_once_stored_hashed_and_revocable(desk):
    secret = re.search(r'value="(fcd_[^"]+)"', desk.post("/account/tokens/", {"name": "script"}).text)[1]
    assert secret[4:] not in str(Token.objects.values().get()) + desk.get("/account/").text
    assert (api_status(secret), api_status(secret + "x")) == (200, 401)
    desk.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert api_status(secret) == 401


def test_forms_and_the_api_share_one_rate_limit_for_each_person(desk, colleague, browser_of, settings):
    settings.REQUESTS_PER_MINUTE = 3
    assert [desk.get("/api/v1/").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert desk.post("/account/tokens/", {"name": "script"}).status_code == 429
    assert browser_of(colleague).get("/api/v1/").status_code == 200


def test_a_session_needs_a_csrf_token_on_pages_and_in_the_api(reviewer, claim):
    client = Client(enforce_csrf_checks=True)
    client.force_login(reviewer.user, backend="django.contrib.auth.backends.ModelBackend")
    decision = {"version": claim.version, "decision": "accepted"}
    assert client.post(f"{claim.get_absolute_url()}decide/", decision).status_code == 403
    assert (
        client.post(f"/api/v1/projects/newsroom/claims/{claim.pk}/review/", decision, "application/json").status_code
        == 403
    )


def test_pages_allow_no_inline_or_foreign_script_and_are_not_cached(desk, claim):
    headers = desk.get(claim.get_absolute_url()).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_the_operator_can_give_a_project_a_new_admin(reviewer):
    call_command("grant", "rita", "admin")
    assert projects.members(reviewer.project)[reviewer.user] == ["admin", "reviewer"]
