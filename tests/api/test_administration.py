from django.test import Client

from factcheck.accounts.models import User
from factcheck.claims.models import Claim

PROJECT = "/api/v1/projects/newsroom"


def test_people_and_invitations(api_of, admin, reviewer):
    api = api_of(admin)
    api.put(f"{PROJECT}/members/{reviewer.user.pk}/", {"roles": ["annotator"]})
    assert {m["username"]: m["roles"] for m in api.get(f"{PROJECT}/members/").json()["results"]} == {
        "ada": ["admin"],
        "rita": ["annotator"],
    }
    link = api.post(f"{PROJECT}/invitations/", {"invitee": "Nia", "roles": ["reviewer"]}).json()["link"]
    assert Client().get(link).status_code == 200
    (invitation,) = api.get(f"{PROJECT}/invitations/").json()["results"]
    api.delete(f"{PROJECT}/invitations/{invitation['id']}/")
    assert Client().get(link).status_code == 404
    trail = api.get(f"{PROJECT}/audit/").json()["results"]
    assert [(event["actor"], event["action"]) for event in trail] == [
        (None, "created the project"), ("ada", "set roles"), ("ada", "invited"), ("ada", "revoked an invitation")
    ]  # fmt: skip


def test_jobs_and_purging(api_of, admin, add_claim):
    api, claim = api_of(admin), add_claim()
    assert api.post(f"{PROJECT}/jobs/cancel/", {}).status_code == 400  # "all" must be asked for
    assert api.post(f"{PROJECT}/jobs/cancel/", {"job": None}).json() == {"count": 1}
    (job,) = api.get(f"{PROJECT}/jobs/", {"state": "cancelled"}).json()["results"]
    assert job["claim"] == claim.pk
    api.post(f"{PROJECT}/jobs/retry/", {"job": job["id"]})
    assert api.get(f"{PROJECT}/operations/").json()["queues"][0]["waiting"] == 1
    api.post(f"{PROJECT}/claims/{claim.pk}/purge/")
    assert not Claim.objects.exists()
    api.post(f"{PROJECT}/purge/", {"confirmation": "newsroom"})
    assert api.get("/api/v1/").json()["projects"] == []


def test_site_admin(api_of, admin, reviewer, api):
    User.objects.filter(pk=admin.user.pk).update(is_superuser=True)
    root = api_of(admin)
    assert root.post("/api/v1/projects/", {"name": "Sports", "language": "cs"}).json() == {
        "slug": "sports",
        "name": "Sports",
        "language": "cs",
    }
    assert (
        root.put(f"/api/v1/users/{reviewer.user.pk}/", {"is_active": False, "is_site_admin": False}).json()["is_active"]
        is False
    )
    assert api.get("/api/v1/").status_code == 401
    (token,) = root.get("/api/v1/tokens/").json()["results"]
    root.delete(f"/api/v1/tokens/{token['id']}/")
    assert root.get("/api/v1/").status_code == 401
