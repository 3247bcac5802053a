from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts import projects
from factcheck.accounts.management import base
from factcheck.accounts.models import Role


class Command(base.Command):
    help = "Give someone a role in a project, as when its only admin has left."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("role", choices=Role.values)
        base.add_project_option(parser)

    def handle(self, *, username: str, role: str, project: str | None, **options: Any) -> None:
        chosen, user = base.chosen_project(project), base.chosen_user(username)
        projects.set_roles(project=chosen, user=user, roles={role, *projects.members(chosen).get(user, [])}, by=None)
        self.stdout.write(f"{user} is now {role} in {chosen}.")
