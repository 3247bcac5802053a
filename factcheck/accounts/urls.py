from django.contrib.auth import views as auth
from django.urls import include, path

from factcheck.accounts.access import public
from factcheck.accounts.views import people, projects

in_project = [
    path("", projects.project, name="project"),
    path("audit/", projects.audit_trail, name="audit"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/roles/", people.set_roles, name="set-roles"),
    path("invitations/<int:invitation_id>/revoke/", people.revoke_invitation, name="revoke-invitation"),
]
urlpatterns = [
    path("", projects.home, name="home"),
    path("projects/", projects.projects, name="projects"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("sign-in/", public(auth.LoginView.as_view(template_name="accounts/sign_in.html")), name="sign-in"),
    path("sign-out/", public(auth.LogoutView.as_view()), name="sign-out"),
    path("join/<slug:secret>/", people.join, name="join"),
    path("p/<slug:project>/", include(in_project)),
]
