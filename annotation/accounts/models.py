from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """`is_staff` marks an administrator, who manages accounts and sees every project."""

    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)

    class Meta:
        ordering = ["username"]


class Token(models.Model):
    """A personal key to the API. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    # Set for a key that goes in an address. It can only classify, and only in this project.
    project_id = models.BigIntegerField(null=True, blank=True)
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12)  # how the secret begins
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]


class SignInAttempt(models.Model):
    """A recent try at a password that is not known to have been right."""

    account = models.CharField(max_length=64)  # a digest: people type passwords into the name field
    address = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
