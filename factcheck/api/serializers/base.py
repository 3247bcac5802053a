from typing import Any

from rest_framework import serializers

Shape = serializers.Serializer[Any]


def whole_number(**options: Any) -> serializers.IntegerField:
    """Small enough for any database."""
    return serializers.IntegerField(min_value=0, max_value=2**31 - 1, **options)


def maybe_text(**options: Any) -> serializers.CharField:
    return serializers.CharField(allow_null=True, allow_blank=True, **options)
