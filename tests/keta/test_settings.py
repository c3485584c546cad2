import os
import re
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from keta import environment
from keta.home import secret_key
from tests.conftest import ROOT


def test_the_documented_deployment_passes_djangos_check(tmp_path):
    block = re.search(r"```ini\n(.*?)```", (ROOT / "docs/deployment.md").read_text("utf-8"), re.DOTALL)[1]
    documented = dict(line.split("=", 1) for line in block.splitlines())
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    chosen = documented | {"KETA_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "keta.settings"}
    done = subprocess.run(check, env=os.environ | chosen, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_each_home_keeps_a_private_key_of_its_own(tmp_path_factory):
    first, second = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("home")
    assert secret_key(first) == secret_key(first) != secret_key(second)
    assert os.name != "posix" or (first / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("value", "read", "told"),
    [
        ("many", lambda: environment.number("SETTING", 1), "SETTING must be a whole number"),
        (
            "mysql://me:hidden@host/db",
            lambda: environment.url("SETTING", "postgres"),
            "begin with postgres://",
        ),
        ("", lambda: environment.postgresql("postgres://me:hidden#@host/db"), "Percent-encode"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(monkeypatch, value, read, told):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=told) as raised:
        read()
    assert "hidden" not in str(raised.value)


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("https://Пример.РФ/", "https://xn--e1afmkfd.xn--p1ai"),
        ("https://Keta.example.org:443", "https://keta.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_spelled_as_browsers_send_it(monkeypatch, written, origin):
    monkeypatch.setenv("SETTING", written)
    assert environment.origin("SETTING") == origin
