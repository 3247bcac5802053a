"""An item's labels and adjudication as data that may leave the desk."""

from typing import Any

from django.utils.crypto import salted_hmac

from annotation.models import Item
from factcheck.accounts.models import Project


def pseudonym(project: Project, user_id: int) -> str:
    """The same in every export of a project, and of no use in another."""
    secret = project.created_at.isoformat()  # unlike the secret key, it comes back with a backup
    return "a" + salted_hmac("annotator", str(user_id), secret, algorithm="sha256").hexdigest()[:10]


def records_of(item: Any, project: Project) -> dict[str, Any]:
    """For an item from `adjudication.with_records`."""
    return {
        "labels": [
            {
                "annotator": pseudonym(project, label.annotator_id),
                "label": label.value,
                **label.details,
                "seconds": label.seconds and round(label.seconds, 1),
                "at": label.created_at.isoformat(timespec="seconds"),
                "withdrawn": label.withdrawn_at is not None,
            }
            for label in item.given
        ],
        "adjudication": item.outcome if item.state == Item.State.ADJUDICATED else None,
    }
