"""The commands that need an installation of their own, each in a process of its own."""

import os
import re
import shutil
import socket
import subprocess
import zipfile
from types import SimpleNamespace

import httpx
import pytest

from benchmarks.server import ADMINISTRATOR, KETA, Server, wait_for
from tests.conftest import PASSWORD


@pytest.fixture(scope="module")
def first_start():
    """An empty home is served and its link used. Migrating is slow, so the other tests copy this home."""
    server = Server("--no-worker")
    server.prepare = lambda: None
    with server, httpx.Client(base_url=server.url, trust_env=False) as client:
        link = wait_for(
            lambda: re.search(r"http://127\.0\.0\.1:\d+/setup/\S+", server.log.read_text()), "the link"
        )[0]
        client.get(link)
        form = {"username": ADMINISTRATOR, "password": PASSWORD, "repeat": PASSWORD}
        client.post(link, data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
        seen = SimpleNamespace(
            home=server.home,
            accounts=server.client(ADMINISTRATOR, PASSWORD).get("/users/"),
            used_link=client.get(link),
            styles=client.get("/static/css/keta.css"),
            nowhere=client.get("/nowhere/"),
        )
        server.stop()
        yield seen


@pytest.fixture
def keta(first_start):
    """An installation that has an administrator and is not running."""
    server = Server()
    shutil.copytree(first_start.home, server.home, dirs_exist_ok=True)
    yield server
    server.__exit__()


def refusal(keta, *arguments):
    done = subprocess.run([*KETA, *arguments], env=keta.environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def names(keta):
    return [name for (name,) in keta.rows("SELECT username FROM accounts_user ORDER BY username")]


def test_the_first_start_prints_a_link_that_makes_the_administrator(first_start):
    assert first_start.accounts.is_success
    assert first_start.used_link.status_code == 404
    assert first_start.styles.is_success
    assert "DEBUG" not in first_start.nowhere.text


def test_behind_a_tls_proxy(keta):
    keta.options = ("--no-worker",)
    keta.environment |= {"KETA_URL": "https://кета.example.org", "KETA_PROXY": "127.0.0.0/8"}
    keta.start()
    with httpx.Client(
        base_url=keta.url, headers={"Host": "xn--80ajo7a.example.org"}, trust_env=False
    ) as proxy:
        assert proxy.get("/sign-in/").headers["Location"] == "https://xn--80ajo7a.example.org/sign-in/"
        page = proxy.get("/sign-in/", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]


def test_a_port_in_use_is_named(keta):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another" in refusal(keta, "serve", "--port", str(taken.getsockname()[1]))


def test_the_database_is_copied_before_it_is_migrated(keta):
    keta.rows("DROP TABLE django_session")
    keta.rows("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert ADMINISTRATOR in keta.run("user", "list")
    assert keta.value("SELECT count(*) FROM django_session") == 0
    [copy] = (keta.home / "copies").iterdir()
    copy.replace(keta.home / "keta.sqlite3")
    assert names(keta) == [ADMINISTRATOR]
    assert not keta.rows("SELECT 1 FROM sqlite_master WHERE name = 'django_session'")


def test_a_newer_releases_database_is_left_alone(keta):
    keta.rows(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('jobs', '9999_future', '2099-01-01')"
    )
    assert "newer release" in refusal(keta, "serve", "--port", "0")


def test_restore_replaces_only_when_told_and_keeps_what_it_replaced(keta):
    archive = keta.home / "keta.zip"
    keta.run("backup", str(archive))
    assert os.name != "posix" or archive.stat().st_mode & 0o077 == 0
    keta.rows("UPDATE accounts_user SET username = 'renamed'")
    assert "not empty" in refusal(keta, "restore", str(archive))
    assert names(keta) == ["renamed"]
    keta.run("restore", str(archive), "--replace")
    assert names(keta) == [ADMINISTRATOR]
    [kept] = (keta.home / "copies").iterdir()
    assert b"renamed" in zipfile.Path(kept, "tables/accounts_user.jsonl").read_bytes()


def test_a_backup_never_takes_the_databases_place(keta):
    assert "database itself" in refusal(keta, "backup", str(keta.home / "keta.sqlite3"))
    assert names(keta) == [ADMINISTRATOR]
