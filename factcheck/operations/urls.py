from django.urls import include, path

from factcheck.operations import views

in_project = [
    path("", views.operations, name="operations"),
    path("retry/", views.retry, name="retry-jobs"),
    path("cancel/", views.cancel, name="cancel-jobs"),
    path("<int:job_id>/retry/", views.retry, name="retry-job"),
    path("<int:job_id>/cancel/", views.cancel, name="cancel-job"),
]
urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("metrics", views.metrics, name="metrics"),
    path("p/<slug:project>/jobs/", include(in_project)),
]
