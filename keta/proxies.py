"""Whose word is taken for a request's scheme and its client's address."""

import logging
import socket
import time
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from waitress.proxy_headers import proxy_headers_middleware

logger = logging.getLogger(__name__)
HEADERS = {"x-forwarded-for", "x-forwarded-proto"}
EVERYBODY = [ip_network("0.0.0.0/0"), ip_network("::/0")]
NAME_SECONDS = 10  # a proxy in a container may start after Keta, and come back at another address


def behind_proxies(application: Any, proxies: list[str]) -> Any:
    """Each proxy is an address, a range, a host name or `*`. Waitress itself knows only one address."""
    networks: list[IPv4Network | IPv6Network] = []
    names = []
    for proxy in proxies:
        try:
            networks += EVERYBODY if proxy == "*" else [ip_network(proxy, strict=False)]
        except ValueError:
            if set(proxy) & set("/:*") or proxy.replace(".", "").isdecimal():
                raise ImproperlyConfigured(
                    f"KETA_PROXY holds {proxy!r}, which is not an address, a range or a host name."
                ) from None
            names.append(proxy)
    believing = proxy_headers_middleware(application, trusted_proxy="*", trusted_proxy_headers=HEADERS)
    doubting = proxy_headers_middleware(application)

    def serve(environ: dict[str, Any], start_response: Any) -> Any:
        peer, period = environ["REMOTE_ADDR"], time.monotonic() // NAME_SECONDS
        trusted = any(ip_address(peer) in network for network in networks) or any(
            peer in addresses_of(name, period) for name in names
        )
        return (believing if trusted else doubting)(environ, start_response)

    return serve


@lru_cache
def addresses_of(name: str, period: float) -> set[str]:
    try:
        return {str(found[4][0]) for found in socket.getaddrinfo(name, None)}
    except (OSError, UnicodeError):
        logger.warning("KETA_PROXY names %s, which has no address", name)
        return set()
