"""The broker is the one that REDIS_URL names, and proves it."""

import os
import subprocess
import sys

import pytest

from benchmarks.server import free_port, wait_for

SEND = "import django; django.setup(); from annotation.jobs.queue import send; print(send(1, 'quick'))"


@pytest.fixture(scope="module")
def tls(postgresql, tmp_path_factory):
    """A Redis whose certificate is for localhost, and signed by nobody."""
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out certificate -subj /CN=localhost"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True)
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --logfile log"
    files = ["--tls-cert-file", "certificate", "--tls-key-file", "key"]
    with subprocess.Popen([*serve.split(), *files], cwd=folder) as server:
        try:
            wait_for(lambda: (folder / "log").exists() and "Ready" in (folder / "log").read_text(), "Redis")
            yield port, folder / "certificate"
        finally:
            server.kill()


def is_sent(home, **environment):
    environment |= {"KETA_HOME": str(home), "DJANGO_SETTINGS_MODULE": "keta.settings"}
    printed = subprocess.check_output([sys.executable, "-c", SEND], env=os.environ | environment, text=True)
    return printed.strip() == "True"


@pytest.mark.parametrize(
    ("address", "sent"),
    [
        ("localhost:{port}/0", False),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", True),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", False),
    ],
)
def test_the_certificate_and_its_name_are_verified(tls, tmp_path, address, sent):
    assert is_sent(tmp_path, REDIS_URL="rediss://" + address.format(port=tls[0], certificate=tls[1])) == sent


def test_another_applications_celery_settings_are_ignored(redis, tmp_path):
    others = dict.fromkeys(["CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL"], "another://")
    assert is_sent(tmp_path, REDIS_URL=redis.url, **others)
