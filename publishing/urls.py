from django.urls import URLPattern, URLResolver, include, path

from publishing.views import desk, public, releasing, writing

of_publication = [
    path("", releasing.publication_page, name="publication"),
    path("edit/", writing.edit, name="edit-publication"),
    path("suggestion/", writing.suggestion, name="suggestion"),
    path("approve/", releasing.approve, name="approve-publication"),
    path("publish/", releasing.publish, name="publish"),
    path("withdraw/", releasing.withdraw, name="withdraw-publication"),
]
of_project: list[URLPattern | URLResolver] = [
    path("claims/<int:number>/publication/", include(of_publication)),
    path("publications/", desk.publications, name="publications"),
    path("publications/rules/", desk.outlet, name="outlet"),
    path("claimreview.jsonl", desk.download, name="export-claimreview"),
]
for_everyone = [
    path("", public.index, name="public-list"),
    path("feed.atom", public.feed, name="public-feed"),
    path("<slug:key>/", public.page, name="public-page"),
]
urlpatterns = [
    path("p/<slug:project>/", include(of_project)),
    path("public/<slug:project>/", include(for_everyone)),  # a prefix of its own, which a proxy can let through alone
]
