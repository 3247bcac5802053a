"""How large a request may be. Waitress stores all of a body before Django sees it, so the headers must decide."""

from copy import copy

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http.cookie import parse_cookie
from django.urls import Resolver404, resolve
from waitress.parser import HTTPRequestParser

from factcheck.accounts import tokens
from factcheck.accounts.models import Membership, Role
from factcheck.formats.limits import MAX_FILE_BYTES
from factcheck.jobs.background import surviving_outages

# Each is far enough above its upload limit that a near miss gets the form's own message.
USUAL_BYTES = 2 * settings.MAX_UPLOAD_BYTES
IMPORT_BYTES = MAX_FILE_BYTES + settings.MAX_UPLOAD_BYTES
IMPORTS = {"uploads", "factchecks", "label-files"}  # the pages and the API name them alike


class Parser(HTTPRequestParser):
    path: str  # once the header is parsed

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length >= self.adj.max_request_body_size:
            with surviving_outages():
                if self._is_an_import():
                    self.adj = copy(self.adj)
                    self.adj.max_request_body_size = IMPORT_BYTES
            connection.close()

    def _is_an_import(self) -> bool:
        """By someone who may import. It only reads, since every connection waits meanwhile."""
        try:
            found = resolve(self.path)
        except Resolver404:
            return False
        if found.url_name not in IMPORTS:
            return False
        scheme, _, secret = self.headers.get("AUTHORIZATION", "").partition(" ")
        if scheme.lower() == "bearer":
            user = tokens.matching(secret.strip()).values_list("user", flat=True).first()
        else:
            cookies = parse_cookie(self.headers.get("COOKIE", ""))
            user = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME)).get(SESSION_KEY)
        importers = Membership.objects.filter(
            project__slug=found.kwargs["project"], role__in=[Role.REVIEWER, Role.ADMIN]
        )
        return importers.filter(user=user, user__is_active=True).exists()
