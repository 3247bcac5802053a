from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from correction.models import Trainable


class ModelName(StringConverter):
    regex = "|".join(Trainable.values)


register_converter(ModelName, "model")

urlpatterns = [
    path("", include("factcheck.accounts.urls")),
    path("api/", include("factcheck.api.urls")),
    path("", include("factcheck.operations.urls")),
    path("p/<slug:project>/", include("factcheck.evidence.urls")),
    path("p/<slug:project>/", include("factcheck.claims.urls")),
    path("p/<slug:project>/", include("factcheck.articles.urls")),
    path("p/<slug:project>/", include("factcheck.matching.urls")),
    path("p/<slug:project>/", include("correction.urls")),
    path("p/<slug:project>/", include("annotation.urls")),
    path("", include("publishing.urls")),
]
