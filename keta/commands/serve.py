import gc
import socket
from contextlib import nullcontext, suppress
from typing import Any

import click

from keta.startup import open_database, stop_on_signals, using_database

EVERYWHERE = ("0.0.0.0", "::")


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--no-worker", is_flag=True, help="Leave jobs to `keta worker`.")
@click.option(
    "--threads", type=click.IntRange(1, 256), default=8, show_default=True, help="Requests served at once."
)
def command(host: str, port: int, no_worker: bool, threads: int) -> None:
    """Migrate the database, then start the web application and its worker."""
    listener = listen(host, port)
    open_database()

    from annotation.jobs.kinds import LANES
    from keta.supervisor import supervised_workers

    with using_database():
        server = make_server(listener, host, threads)
    gc.freeze()  # or each full collection would walk all the loaded modules, in some unlucky request
    stop_on_signals()
    with suppress(KeyboardInterrupt), nullcontext() if no_worker else supervised_workers(LANES):
        greet(host, listener.getsockname()[1])
        server.run()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from error


def make_server(listener: socket.socket, host: str, threads: int) -> Any:
    from django.conf import settings
    from django.urls import get_resolver
    from waitress import create_server

    from keta.proxies import behind_proxies
    from keta.wsgi import application
    from workbooks.limits import limits

    get_resolver().url_patterns  # noqa: B018  (imports the views now, not in the first request)
    settings.ALLOWED_HOSTS += own_names() if host in EVERYWHERE else [in_url(host)]
    return create_server(
        behind_proxies(application, settings.TRUSTED_PROXIES),
        clear_untrusted_proxy_headers=False,  # behind_proxies does
        sockets=[listener],
        threads=threads,
        ident="Keta",
        connection_limit=400,
        # Above Keta's own limit, so that a file somewhat too large gets a page that explains.
        max_request_body_size=2 * limits().file_bytes + 2**20,
    )


def own_names() -> list[str]:
    name = socket.gethostname()
    try:
        return [name, "0.0.0.0", *socket.gethostbyname_ex(name)[2]]
    except OSError:
        return [name, "0.0.0.0"]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def greet(host: str, port: int) -> None:
    from django.conf import settings
    from django.db import connection
    from django.urls import reverse

    from annotation.accounts.setup import needs_setup, setup_key

    address = settings.PUBLIC_URL or f"http://{'localhost' if host in EVERYWHERE else in_url(host)}:{port}"
    click.echo(f"Keta is running at {address}/ with its files in {settings.KETA_HOME}. Ctrl-C stops it.")
    if needs_setup():
        link = address + reverse("setup", args=[setup_key()])
        click.echo(f"Create the administrator with this one-time link:\n  {link}")
    connection.close()
