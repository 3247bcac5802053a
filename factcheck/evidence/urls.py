from django.urls import include, path

from factcheck.evidence.views import sources

of_corpus = [
    path("", sources.corpus, name="corpus"),
    path("progress/", sources.progress, name="corpus-progress"),
    path("remove-document/", sources.remove_document, name="remove-document"),
    path("remove/", sources.remove_corpus, name="remove-corpus"),
]
urlpatterns = [
    path("sources/", sources.overview, name="sources"),
    path("sources/outside/", sources.set_switches, name="set-switches"),
    path("sources/<int:corpus_id>/", include(of_corpus)),
]
