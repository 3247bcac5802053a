"""Why a rule said no, in words for the person who asked."""


class Refusal(Exception):
    status = 422


class Conflict(Refusal):
    """Someone else got there first."""

    status = 409


def as_sentence(error: Exception) -> str:
    return f"{str(error)[:1].upper()}{str(error)[1:].removesuffix('.')}."
