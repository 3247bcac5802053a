"""Projects and who belongs to them."""

from collections import defaultdict
from collections.abc import Collection
from itertools import count
from secrets import token_urlsafe

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from factcheck.accounts import audit
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Membership, Project, Role, User
from factcheck.nlp.config import ENGLISH

FIRST_PROJECT = "Newsroom"
FIRST_ADMIN = "admin"


@transaction.atomic
def create_project(*, name: str, language: str = ENGLISH, by: User | None) -> Project:
    stem = slugify(name)[:100] or "project"
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    slug = next(slug for slug in slugs if not Project.objects.filter(slug=slug))
    project = Project.objects.create(name=name, slug=slug, language=language)
    if by:
        Membership.objects.create(project=project, user=by, role=Role.ADMIN)
    audit.record("created the project", by=by, project=project)
    return project


@transaction.atomic
def create_first_admin() -> str | None:
    """On a desk with no users, create one who runs everything, and return the password."""
    if User.objects.exists():
        return None
    password = token_urlsafe(12)
    admin = User.objects.create_superuser(FIRST_ADMIN, password=password)
    Membership.objects.bulk_create(Membership(project=p, user=admin, role=Role.ADMIN) for p in Project.objects.all())
    audit.record("created the first admin", by=None, project=None)
    return password


@transaction.atomic
def set_roles(*, project: Project, user: User, roles: Collection[str], by: User | None) -> None:
    """With no roles the person leaves the project; their work stays."""
    lock(project)  # two admins must not demote each other at once
    project.memberships.filter(user=user).delete()
    Membership.objects.bulk_create(Membership(project=project, user=user, role=role) for role in set(roles))
    if by and not project.memberships.filter(role=Role.ADMIN, user__is_active=True).exists():
        raise Refusal("A project needs at least one admin. Make someone else an admin first.")
    audit.record("set roles", by=by, project=project, detail=f"{user.username}: {', '.join(sorted(roles)) or 'none'}")


def projects_of(user: User) -> QuerySet[Project]:
    return Project.objects.filter(memberships__user=user).distinct()


def members(project: Project) -> dict[User, list[str]]:
    roles = defaultdict(list)
    for membership in project.memberships.select_related("user").order_by("user__username", "role"):
        roles[membership.user].append(membership.role)
    return dict(roles)


def reviewers(project: Project) -> QuerySet[User]:
    held = project.memberships.filter(role__in=[Role.REVIEWER, Role.ADMIN])
    return User.objects.filter(pk__in=held.values("user"), is_active=True).order_by("username")


def member_users(project: Project) -> QuerySet[User]:
    return User.objects.filter(pk__in=project.memberships.values("user"))


def lock(project: Project) -> None:
    """Until the end of the transaction, against others who ask for the same."""
    list(Project.objects.select_for_update(no_key=True).filter(pk=project.pk).values("pk"))
