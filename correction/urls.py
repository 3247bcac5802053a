from django.urls import include, path

from correction.views import actions, article, export, page, purge, search

of_claim = [
    path("", page.claim_page, name="claim"),
    path("skip/", page.skip, name="skip"),
    path("progress/", page.progress, name="progress"),
    path("wording/", page.wording_check, name="wording-check"),
    path("decide/", actions.decide, name="decide"),
    path("undo/", actions.undo, name="undo"),
    path("comment/", actions.comment, name="comment"),
    path("assign/", actions.assign, name="assign"),
    path("recheck/", actions.recheck, name="recheck"),
    path("evidence/add/", actions.add_evidence, name="add-evidence"),
    path("evidence/remove/", actions.remove_evidence, name="remove-evidence"),
    path("purge/", purge.claim, name="purge-claim"),
    path("in-article/decide/", article.decide, name="article-decide"),
    path("in-article/undo/", article.undo, name="article-undo"),
]
of_article = [
    path("", article.article_page, name="article"),
    path("progress/", article.progress, name="article-progress"),
    path("marks/", article.add_mark, name="article-mark"),
    path("retry/", article.retry, name="article-retry"),
    path("purge/", purge.article, name="purge-article"),
]
urlpatterns = [
    path("articles/<int:number>/", include(of_article)),
    path("factchecks/<int:number>/purge/", purge.factchecks, name="purge-factchecks"),
    path("claims/<int:number>/", include(of_claim)),
    path("search/", search.new_search, name="search"),
    path("search/<int:search_id>/", search.results, name="search-results"),
    path("corrections.jsonl", export.download, name="export"),
    path("uploads/<int:number>/purge/", purge.upload, name="purge-upload"),
    path("purge/", purge.project, name="purge-project"),
]
