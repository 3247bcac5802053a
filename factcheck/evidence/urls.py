from django.urls import include, path

from factcheck.evidence import views

of_corpus = [
    path("", views.corpus, name="corpus"),
    path("progress/", views.progress, name="corpus-progress"),
    path("remove-document/", views.remove_document, name="remove-document"),
    path("remove/", views.remove_corpus, name="remove-corpus"),
]
urlpatterns = [
    path("sources/", views.overview, name="sources"),
    path("sources/outside/", views.set_switches, name="set-switches"),
    path("sources/decline/", views.decline_wikipedia, name="decline-wikipedia"),
    path("sources/<int:corpus_id>/", include(of_corpus)),
]
