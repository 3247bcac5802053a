from django.urls import path

from factcheck.operations import views

urlpatterns = [path("healthz", views.healthz, name="healthz")]
