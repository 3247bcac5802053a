from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from factcheck.accounts.access import Seat, take_seat
from factcheck.accounts.models import Role, User

Row = TypeVar("Row", bound=Model)


class Cursor(CursorPagination):
    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 500

    def decode_cursor(self, request: Request) -> Any:
        cursor = super().decode_cursor(request)
        if (
            cursor
            and cursor.position is not None
            and not (str(cursor.position).isdecimal() and len(str(cursor.position)) < 19)
        ):
            raise NotFound(self.invalid_cursor_message)
        return cursor


class Endpoint(APIView):
    """`access` is "signed in", "site admin", or the role needed in the project that the URL names."""

    access: str  # with none, the view is refused before it is reached
    pagination_class = Cursor
    user: User
    seat: Seat

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        self.user = cast(User, request.user)
        if self.access == "site admin":
            if not self.user.is_superuser:
                raise PermissionDenied("This is for site admins.")
        elif self.access != "signed in":
            self.seat = take_seat(self.user, self.kwargs["project"], Role(self.access))

    def given(self, serializer: type[BaseSerializer[Any]], data: Any = None) -> Any:
        """The request's body, checked."""
        checked = serializer(data=self.request.data if data is None else data)
        checked.is_valid(raise_exception=True)
        return checked.validated_data

    def page(self, rows: QuerySet[Row], present: Callable[[list[Row]], Any]) -> Response:
        cursor = self.pagination_class()
        cursor.ordering = "place" if "place" in rows.query.annotations else "id"
        return cursor.get_paginated_response(present(cursor.paginate_queryset(rows, self.request) or []))

    def listing(self, rows: QuerySet[Row], serializer: type[BaseSerializer[Any]]) -> Response:
        return self.page(rows, lambda page: serializer(page, many=True).data)


class FileEndpoint(Endpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # a client may ask for the file's own type
