from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.web.accounts import account, entry, users

urlpatterns = [
    path("sign-in/", entry.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:key>/", entry.setup, name="setup"),
    path("account/", account.account, name="account"),
    path("account/language/", account.change_language, name="account-language"),
    path("account/password/", account.change_password, name="account-password"),
    path("account/tokens/", account.new_token, name="token-new"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke, name="token-revoke"),
    path("users/", users.users, name="users"),
    path("users/<int:user_id>/", users.user, name="user"),
    path("users/<int:user_id>/password/", users.new_password, name="user-password"),
]
