"""An item's labels and adjudication as data that may leave the desk."""

from typing import Any

from django.utils.crypto import salted_hmac

from annotation.models import Item, Label
from factcheck.accounts.models import Project


def pseudonym(project: Project, person: int | str) -> str:
    """Of a user's id or an outsider's name. The same in every export of a project, and of no use in another."""
    secret = project.created_at.isoformat()  # unlike the secret key, it comes back with a backup
    return "a" + salted_hmac("annotator", repr(person), secret, algorithm="sha256").hexdigest()[:10]


def label_record(label: Label, project: Project) -> dict[str, Any]:
    person = label.annotator_id or label.outsider
    return {
        "annotator": pseudonym(project, person) if person else "",
        "label": label.value,
        **label.details,
        "seconds": label.seconds and round(label.seconds, 1),
        "at": label.created_at.isoformat(timespec="seconds"),
        "withdrawn": label.withdrawn_at is not None,
    }


def adjudication_of(item: Item) -> str | None:
    return item.outcome if item.state == Item.State.ADJUDICATED else None
