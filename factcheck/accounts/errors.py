"""Why a rule said no, in words for the person who asked."""


class Refusal(Exception):
    status = 422


class Conflict(Refusal):
    """Someone else got there first."""

    status = 409
