from django.urls import path

from factcheck.matching import views

urlpatterns = [
    path("claims/<int:number>/checked-before/", views.checked_before, name="checked-before"),
    path("factchecks/", views.files, name="factchecks"),
]
