"""A restore is whole or changes nothing, on either database."""

import shutil
import subprocess
import zipfile

import pytest

from benchmarks.server import KETA, Server
from tests.conftest import ROOT

BACKUP = ROOT / "tests/releases/0.1.0/backup.zip"
NEIGHBOURS = ("projects_invoice", "auth_user", "django_site")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def keta(request):
    """Restored beside another application's tables, and changed since."""
    server = Server()
    if request.param == "postgresql":
        server = Server(environment={"DATABASE_URL": request.getfixturevalue("postgresql").new_database()})
    for table in NEIGHBOURS:
        server.rows(f"CREATE TABLE {table} AS SELECT 7 AS id")
    server.run("restore", str(BACKUP))
    server.rows("UPDATE projects_project SET name = 'Changed'")
    yield server
    server.__exit__()


def state_of(keta):
    files = {path: path.read_bytes() for path in (keta.home / "files").rglob("*") if path.is_file()}
    return (
        keta.rows("SELECT name FROM projects_project"),
        keta.value("SELECT count(*) FROM labels_label"),
        files,
    )


def refusal(keta, archive):
    before = state_of(keta)
    command = [*KETA, "restore", str(archive), "--replace"]
    done = subprocess.run(command, env=keta.environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr, done.stderr
    assert state_of(keta) == before
    return done.stderr.splitlines()[-1]


def altered(folder, change):
    with zipfile.ZipFile(BACKUP) as whole, zipfile.ZipFile(folder / "altered.zip", "w") as archive:
        for name in whole.namelist():
            if (content := change(name, whole.read(name))) is not None:
                archive.writestr(name, content)
    return folder / "altered.zip"


@pytest.mark.parametrize(
    ("entry", "lines", "told"),
    [
        ("tables/labels_label.", None, "lacks the table labels_label"),
        ("files/", None, "lacks 6 of its 6 files"),
        ("tables/labels_label.", 1, "lacks rows of the table labels_label"),
    ],
)
def test_an_incomplete_archive_changes_nothing(keta, tmp_path, entry, lines, told):
    def shorten(name, content):
        return lines and b"".join(content.splitlines(True)[:lines]) if name.startswith(entry) else content

    assert told in refusal(keta, altered(tmp_path, shorten))


def test_a_file_that_cannot_be_written_takes_back_the_rows_and_the_other_files(keta):
    files = keta.home / "files"
    shutil.rmtree(files / "exports")
    next((files / "models").iterdir()).write_bytes(b"damaged")
    shutil.rmtree(files / "uploads")
    (files / "uploads").write_text("in the way of the last files")
    assert "uploads" in refusal(keta, BACKUP)
    (files / "uploads").unlink()


def test_a_restore_replaces_ketas_tables_and_files_and_no_others(keta):
    keta.run("restore", str(BACKUP), "--replace")
    names, _, files = state_of(keta)
    assert ("Changed",) not in names
    with zipfile.ZipFile(BACKUP) as archive:
        wanted = {keta.home / name: archive.read(name) for name in archive.namelist() if "files/" in name}
    assert files == wanted
    assert [keta.value(f"SELECT id FROM {table}") for table in NEIGHBOURS] == [7, 7, 7]


@pytest.mark.parametrize("keta", ["postgresql"], indirect=True)
def test_postgresql_is_copied_before_it_is_migrated(keta):
    keta.rows("DROP TABLE django_session")
    keta.rows("DELETE FROM django_migrations WHERE app = 'sessions'")
    keta.run("user", "list")
    [copy] = (keta.home / "copies").glob("upgrade-*.zip")
    assert b"sessions" not in zipfile.Path(copy, "manifest.json").read_bytes()
    assert zipfile.Path(copy, "tables/labels_label.jsonl").read_bytes().count(b"\n") > 1
