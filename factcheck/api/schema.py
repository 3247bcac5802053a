"""What the generated OpenAPI schema cannot see for itself."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from factcheck.accounts.access import rule_of
from factcheck.api.errors import CODES


class ErrorDetail(serializers.Serializer[Any]):
    code = serializers.ChoiceField(list(CODES.values()))
    message = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        # A serializer cannot have an attribute of this name.
        return {**super().get_fields(), "fields": serializers.DictField(child=serializers.CharField())}


class Error(serializers.Serializer[Any]):
    error = ErrorDetail()


class Schema(AutoSchema):
    def get_operation(self, *arguments: Any, **options: Any) -> Any:
        operation = super().get_operation(*arguments, **options)
        if operation:
            content = {"application/json": {"schema": self.resolve_serializer(Error, "response").ref}}
            operation["responses"]["default"] = {"description": "An error.", "content": content}
            operation["description"] = f"{operation.get('description', '')}\n\nWho: {rule_of(self.view)}.".strip()
        return operation

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__}"

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def _is_list_view(self, serializer: Any = None) -> bool:
        return isinstance(serializer, serializers.ListSerializer)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "factcheck.api.authentication.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
