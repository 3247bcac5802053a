from django.urls import path

from factcheck.claims import views

urlpatterns = [
    path("claims/", views.claim_queue, name="queue"),
    path("claims/new/", views.paste, name="paste"),
    path("claims/<int:number>/revise/", views.revise, name="revise"),
    path("uploads/", views.uploads, name="uploads"),
    path("uploads/<int:number>/", views.upload, name="upload"),
]
