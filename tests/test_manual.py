"""The manual's commands run, and its links lead somewhere."""

import csv
import re
import shlex
import shutil
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from annotation.imports.demo import FILES
from keta.cli import keta
from tests.conftest import ROOT
from tests.encoders import recommend, save_encoder
from workbooks.tables import write_table

PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
FILE_COMMAND = re.compile(r"^keta (?:train|classify|inspect|evaluate) .*$", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def anchors(page):
    titles = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / unquote(path) if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Small stand-ins for every file that the manual's commands name."""
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    shutil.copy(FILES / "rubricator.csv", tmp_path / "okof.csv")
    for name, source, rows in [
        ("register", "names", 50),
        ("coded-2023", "examples", 60),
        ("assets", "examples", 30),
    ]:
        with (
            (FILES / f"{source}.csv").open(encoding="utf-8") as file,
            (tmp_path / f"{name}.xlsx").open("wb") as out,
        ):
            header, *body = csv.reader(file)
            write_table(out, header, body[:rows], "xlsx")
    said = {"good": "Прекрасный, умный фильм! Очень советую", "bad": "Скучный и пустой фильм. Не советую"}
    reviews = [
        (f"{text} серию {n}.", code, f"film {n % 6}") for code, text in said.items() for n in range(12)
    ]
    for name in ("reviews", "columns"):
        write_csv(tmp_path / f"{name}.csv", [("text", "code", "film"), *reviews])
    write_csv(
        tmp_path / "picked.csv", [("word", "polarity"), ("прекрасный", "positive"), ("скучный", "negative")]
    )
    write_csv(tmp_path / "synonyms.csv", [("word", "synonyms"), ("лэптоп", "ноутбук")])
    write_csv(
        tmp_path / "rules.csv",
        [("column", "test", "value", "action", "code"), ("", "has", "стул", "give", "01.20")],
    )
    recommend(save_encoder(tmp_path / "tiny"), monkeypatch)  # or `--encoder auto` would download one
    monkeypatch.chdir(tmp_path)
    return tmp_path


def commands_in(page):
    return FILE_COMMAND.findall("".join(blocks(page, "sh")))


@pytest.mark.parametrize(
    "page", list(filter(commands_in, PAGES)), ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_commands_run(page, folder, capsys):
    for command in commands_in(page):
        # Three repeats show as well as a hundred that a command is right.
        result = CliRunner().invoke(keta, shlex.split(command.replace("--repeats 100", "--repeats 3"))[1:])
        assert result.exit_code == 0, f"{command}: {result.output or result.exception!r}"
    if page.name == "tutorial.md":
        exec("".join(blocks(page, "python")), {})
        assert capsys.readouterr().out.startswith("01.20 ")
