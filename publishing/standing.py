"""Where a fact-check stands, as the desk's page and the API both show it."""

from dataclasses import dataclass

from factcheck.accounts.models import User
from publishing import editions, releases
from publishing.editions import Edition, Publisher
from publishing.models import Draft
from publishing.notices import notice


@dataclass(frozen=True)
class Standing:
    preview: Edition  # of the latest draft
    live: Edition | None  # what the public sees
    unfinished: list[str]
    approvers: list[User]
    awaits_approval: bool

    @property
    def notice(self) -> str:
        return notice(self.live) if self.live else ""


def standing_of(draft: Draft, publisher: Publisher) -> Standing:
    is_pending = draft.publication.has_unpublished_draft
    live = editions.live(list(editions.published(publisher.slug).filter(pk=draft.publication_id)), publisher)
    return Standing(
        preview=editions.preview(draft, publisher),
        live=live[0] if live else None,
        unfinished=releases.unfinished(draft) if is_pending else [],
        approvers=releases.approvers(draft),
        awaits_approval=is_pending and releases.awaits_approval(draft),
    )
