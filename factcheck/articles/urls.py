from django.urls import path

from factcheck.articles import views

urlpatterns = [
    path("articles/", views.articles, name="articles"),
    path("articles/new/", views.new, name="new-article"),
    path("articles/<int:number>/corrected.txt", views.download, {"as_word": False}, name="article-text"),
    path("articles/<int:number>/tracked.docx", views.download, {"as_word": True}, name="article-word"),
]
