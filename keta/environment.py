"""Settings read from environment variables, with a plain error for a wrong one."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or not int(value):
        raise ImproperlyConfigured(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    """The error does not quote the value, which may hold a password."""
    value = os.environ.get(name, "").strip()
    if value and value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes)}")
    return value


def words(name: str, default: str = "") -> list[str]:
    return os.environ.get(name, default).replace(",", " ").split()


def ascii_host(name: str, host: str) -> str:
    """As a browser sends it: кета.рф is xn--80ajo7a.xn--p1ai."""
    try:
        return ".".join(label.encode("idna").decode() for label in host.lower().split("."))
    except UnicodeError:
        raise ImproperlyConfigured(f"{name} holds {host!r}, which is not a host name.") from None


def origin(name: str) -> str:
    """A site's address as a browser writes it in the Origin header."""
    if not (address := url(name, "https", "http")):
        return ""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.path.strip("/"):
        raise ImproperlyConfigured(
            f"{name} must be an address with no path, such as https://keta.example.org"
        )
    host = f"[{host}]" if ":" in host else ascii_host(name, host)
    usual = 443 if parts.scheme == "https" else 80
    return f"{parts.scheme}://{host}" + ("" if port in (None, usual) else f":{port}")


def postgresql(address: str) -> dict[str, Any]:
    try:
        database: dict[str, Any] = dict(
            dj_database_url.parse(address, conn_max_age=600, conn_health_checks=True)
        )
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL is not a valid URL. Percent-encode any special characters in the password."
        ) from None
    database["OPTIONS"] = {"connect_timeout": 10} | database.get("OPTIONS", {})
    return database
