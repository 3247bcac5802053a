from django.contrib.auth import views as auth
from django.urls import include, path, reverse_lazy

from factcheck.accounts.access import public
from factcheck.accounts.views import account, people, projects, site, sso

in_project = [
    path("", projects.project, name="project"),
    path("audit/", projects.audit_trail, name="audit"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/roles/", people.set_roles, name="set-roles"),
    path("invitations/<int:invitation_id>/revoke/", people.revoke_invitation, name="revoke-invitation"),
]
set_password = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/set_password.html",
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url=reverse_lazy("home"),
)
urlpatterns = [
    path("", projects.home, name="home"),
    path("projects/", projects.projects, name="projects"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("sign-in/", public(auth.LoginView.as_view(template_name="accounts/sign_in.html")), name="sign-in"),
    path("sign-out/", public(auth.LogoutView.as_view()), name="sign-out"),
    path("sso/", sso.start, name="sso"),
    path("sso/callback/", sso.callback, name="sso-callback"),
    path("sso/connect/", sso.connect, name="sso-connect"),
    path("password/<uidb64>/<token>/", public(set_password), name="set-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("site/users/", site.all_users, name="users"),
    path("site/users/<int:user_id>/", site.set_standing, name="set-standing"),
    path("site/users/<int:user_id>/reset/", site.reset_password, name="reset-password"),
    path("site/audit/", site.audit_trail, name="site-audit"),
    path("join/<slug:secret>/", people.join, name="join"),
    path("p/<slug:project>/", include(in_project)),
]
