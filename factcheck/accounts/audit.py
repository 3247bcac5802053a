from django.db.models import QuerySet

from factcheck.accounts.models import AuditEvent, Project, User


def record(
    action: str, *, by: User | None, project: Project | None, detail: str = "", claim: int | None = None
) -> None:
    """`by` is None for someone at the command line. `detail` must never quote a claim."""
    AuditEvent.objects.create(project=project, actor=by, action=action, detail=detail[:500], claim=claim)


def trail(project: Project | None) -> QuerySet[AuditEvent]:
    """Newest first. With no project: what concerns the whole site, and the trails of purged projects."""
    return AuditEvent.objects.filter(project=project).select_related("actor").order_by("-id")
