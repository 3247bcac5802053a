from django.urls import URLPattern, URLResolver, include, path, re_path

from factcheck.api.views import accounts, articles, claims, evidence, files, matching, operations, projects, reference

of_claim = [
    path("", claims.OneClaim.as_view(), name="claim"),
    path("review/", claims.Review.as_view(), name="review"),
    path("undo/", claims.Undo.as_view(), name="undo"),
    path("recheck/", claims.Recheck.as_view(), name="recheck"),
    path("assignment/", claims.Assignment.as_view(), name="assignment"),
    path("comments/", claims.Comments.as_view(), name="comments"),
    path("history/", claims.History.as_view(), name="history"),
    path("checked-before/", matching.CheckedBefore.as_view(), name="checked-before"),
    path("purge/", claims.PurgeClaim.as_view(), name="purge-claim"),
]
of_article = [
    path("", articles.OneArticle.as_view(), name="article"),
    path("marks/", articles.Marks.as_view(), name="marks"),
    path("retry/", articles.RetryArticle.as_view(), name="retry-article"),
    path("text/", articles.CorrectedText.as_view(), name="article-text"),
    path("word/", articles.TrackedChanges.as_view(), name="article-word"),
    path("purge/", articles.PurgeArticle.as_view(), name="purge-article"),
]
of_corpus = [
    path("", evidence.OneCorpus.as_view(), name="corpus"),
    path("changes/", evidence.CorpusChanges.as_view(), name="corpus-changes"),
    path("documents/", evidence.Documents.as_view(), name="documents"),
    path("documents/remove/", evidence.RemoveDocument.as_view(), name="remove-document"),
]
of_project: list[URLPattern | URLResolver] = [
    path("claims/", claims.Claims.as_view(), name="claims"),
    path("claims/batch/", claims.ClaimBatch.as_view(), name="batch"),
    path("claims/<int:number>/", include(of_claim)),
    path("articles/", articles.Articles.as_view(), name="articles"),
    path("articles/<int:number>/", include(of_article)),
    path("factchecks/", matching.FactChecks.as_view(), name="factchecks"),
    path("factchecks/<int:number>/purge/", matching.PurgeFactChecks.as_view(), name="purge-factchecks"),
    path("reviewers/", claims.Reviewers.as_view(), name="reviewers"),
    path("uploads/", files.Uploads.as_view(), name="uploads"),
    path("uploads/<int:number>/purge/", files.PurgeUpload.as_view(), name="purge-upload"),
    path("exports/corrections/", files.Corrections.as_view(), name="export"),
    path("searches/", evidence.Searches.as_view(), name="searches"),
    path("searches/<int:search_id>/", evidence.OneSearch.as_view(), name="search"),
    path("sources/", evidence.Switches.as_view(), name="sources"),
    path("corpora/", evidence.Corpora.as_view(), name="corpora"),
    path("corpora/<int:corpus_id>/", include(of_corpus)),
    path("members/", projects.Members.as_view(), name="members"),
    path("members/<int:user_id>/", projects.Member.as_view(), name="member"),
    path("invitations/", projects.Invitations.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", projects.Invitation.as_view(), name="invitation"),
    path("audit/", projects.AuditTrail.as_view(), name="audit"),
    path("purge/", projects.PurgeProject.as_view(), name="purge-project"),
    path("operations/", operations.Operations.as_view(), name="operations"),
    path("jobs/", operations.Jobs.as_view(), name="jobs"),
    path("jobs/retry/", operations.RetryJobs.as_view(), name="retry"),
    path("jobs/cancel/", operations.CancelJobs.as_view(), name="cancel"),
]
version_1: list[URLPattern | URLResolver] = [
    path("", accounts.Me.as_view(), name="me"),
    path("tokens/", accounts.Tokens.as_view(), name="tokens"),
    path("tokens/<int:token_id>/", accounts.Token.as_view(), name="token"),
    path("users/", accounts.Accounts.as_view(), name="users"),
    path("users/<int:user_id>/", accounts.Account.as_view(), name="user"),
    path("users/<int:user_id>/reset/", accounts.PasswordReset.as_view(), name="reset"),
    path("audit/", accounts.SiteAuditTrail.as_view(), name="site-audit"),
    path("projects/", projects.Projects.as_view(), name="projects"),
    path("projects/<slug:project>/", include(of_project)),
]
urlpatterns = [
    path("v1/", include((version_1, "api"))),
    path("schema/", reference.OpenApiSchema.as_view(), name="api-schema"),
    path("docs/", reference.docs, name="api-docs"),
    re_path("", reference.not_found, name="api-not-found"),
]
