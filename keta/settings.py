"""Django's settings. Everything an operator may change is an environment variable: see docs/deployment.md."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from annotation.api.config import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from keta import environment
from keta.home import open_home, secret_key

KETA_HOME = open_home()
PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates, static files and translations inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = os.environ.get("KETA_DEBUG") == "1"
SECRET_KEY = os.environ.get("KETA_SECRET_KEY") or secret_key(KETA_HOME)

INSTALLED_APPS = [
    "annotation.storage",
    "annotation.accounts",
    "annotation.jobs",
    "annotation.rubricators",
    "annotation.corpora",
    "annotation.dictionaries",
    "annotation.projects",
    "annotation.labels",
    "annotation.advisers",
    "annotation.training",
    "annotation.rules",
    "annotation.ledgers",
    "annotation.advice",
    "annotation.review",
    "annotation.imports",
    "annotation.exports",
    "annotation.deliveries",
    "annotation.experiments",
    "annotation.audits",
    "annotation.vocabulary",
    "annotation.papers",
    "annotation.web",
    "annotation.api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "keta.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "keta.middleware.request_log",
    "annotation.storage.turns.pages_first",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotation.web.accounts.middleware.SignInRequiredMiddleware",
    "annotation.web.accounts.middleware.chosen_language",
    "annotation.web.accounts.middleware.readers_zone",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotation.web.errors.back_to_a_page",
    "annotation.web.errors.InputErrorMiddleware",
]
ROOT_URLCONF = "keta.urls"
WSGI_APPLICATION = "keta.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "annotation.web.navigation.navigation",
            ]
        },
    }
]

# Database, broker and files

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": KETA_HOME / "keta.sqlite3",
    "CONN_MAX_AGE": 600,
    "OPTIONS": {
        # A deferred transaction that turns to writing fails at once, without waiting for its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=134217728; PRAGMA cache_size=-32768; "
            # Each UPDATE saves the pages that it touches, in case it fails; in a file that doubles its time.
            "PRAGMA temp_store=MEMORY; "
            # A job's step rewrites thousands of pages, so the default would checkpoint at every commit.
            "PRAGMA wal_autocheckpoint=25000"
        ),
    },
}
DATABASE_URL = environment.url("DATABASE_URL", "postgres", "postgresql")
DATABASES = {"default": environment.postgresql(DATABASE_URL) if DATABASE_URL else SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
JOB_LEASE_SECONDS = environment.number("KETA_LEASE_SECONDS", 15)
JOB_STALL_SECONDS = environment.number("KETA_STALL_SECONDS", 3600)

MEDIA_ROOT = KETA_HOME / "files"
STORAGES = {
    "default": json.loads(os.environ.get("KETA_STORAGE") or "null")
    or {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000  # a preview sends a dozen for each sheet of a workbook
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20  # room for 10,000 long texts in one request

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# Addresses and transport

PUBLIC_URL = environment.origin("KETA_URL")
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(environment.ascii_host("KETA_HOSTS", host) for host in environment.words("KETA_HOSTS")),
]
TRUSTED_PROXIES = environment.words("KETA_PROXY", "127.0.0.1" if PUBLIC_URL else "")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$", r"^ready/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "/"

# Language

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [ASSETS / "locale"]
FORMAT_MODULE_PATH = "keta.formats"
TIME_ZONE = os.environ.get("KETA_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": "keta.logs.PrivateFormatter", "reveal": DEBUG}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "annotation": {"level": os.environ.get("KETA_LOG_LEVEL", "INFO").upper()},
        "keta": {"level": os.environ.get("KETA_LOG_LEVEL", "INFO").upper()},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
