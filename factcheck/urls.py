from django.urls import include, path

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
