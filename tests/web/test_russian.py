import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import polib
import pytest

from classifier.text import LANGUAGES
from tests.access.routes import address_of, own_routes
from tests.conftest import ROOT, missing
from tests.furnished import furnish

CATALOGUE = ROOT / "locale/ru/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
ENGLISH_PHRASE = re.compile(r"[A-Za-z][a-z]+,? [a-z]{2,}|^[A-Z][a-z]{2,}$")
# The test's own data, and names that are the same in every language.
NOT_INTERFACE = {
    "Keta",
    "Excel",
    "llama.cpp",
    "Enter",
    "Esc",
    "Office words",
    "One more look",
    *LANGUAGES.values(),
}
NOT_INTERFACE |= {"Vbg", "Vtg", "Vbtg", "Vgbtg"}


def translations(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def test_every_marked_string_is_translated(tmp_path):
    if not shutil.which("xgettext"):
        missing("needs GNU gettext")
    for folder in ("annotation", "classifier", "keta", "locale", "templates", "workbooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    command = [sys.executable, "manage.py", "makemessages", "--locale", "ru"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"KETA_HOME": str(tmp_path / ".home")}, check=True)
    fresh = polib.pofile(tmp_path / CATALOGUE.relative_to(ROOT))
    assert len(fresh) > 500
    assert [entry.msgid for entry in fresh if not entry.translated()] == []


def test_translations_keep_their_placeholders():
    for entry in polib.pofile(CATALOGUE):
        wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        for translation in translations(entry):
            assert set(PLACEHOLDER.findall(translation)) == wanted, entry.msgid


def test_the_compiled_catalogue_is_current():
    def contents(catalogue):
        return {(entry.msgctxt, entry.msgid): translations(entry) for entry in catalogue}

    assert contents(polib.mofile(CATALOGUE.with_suffix(".mo"))) == contents(polib.pofile(CATALOGUE))


@pytest.mark.parametrize(
    ("context", "word", "russian"),
    [
        (None, "Close", "Закрыть"),
        ("near in meaning", "Close", "Близко"),
        (None, "Name", "Наименование"),
        ("of a project or a dictionary", "Name", "Название"),
    ],
)
def test_a_word_with_two_meanings_has_two_translations(context, word, russian):
    assert polib.pofile(CATALOGUE).find(word, msgctxt=context).msgstr == russian


class VisibleText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces, self.tag = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tag = tag
        self.pieces += [
            value for name, value in attrs if name in ("aria-label", "placeholder", "title") and value
        ]

    def handle_endtag(self, tag):
        self.tag = None

    def handle_data(self, data):
        if self.tag not in ("script", "code", "kbd", "pre"):
            self.pieces.append(data.strip())


def test_no_page_shows_an_unmarked_english_string(client, administrator, run_jobs):
    things = furnish(run_jobs)
    client.force_login(administrator)
    english, pages = set(), 0
    for route in own_routes():
        if route.name.startswith("api"):
            continue
        response = client.get(address_of(route, things), headers={"Accept-Language": "ru"})
        if response.get("Content-Type", "").startswith("text/html") and response.content:
            pages += 1
            for piece in VisibleText(response.text).pieces:
                if ENGLISH_PHRASE.search(piece) and not any(name in piece for name in NOT_INTERFACE):
                    english.add((route.name, piece))
    assert pages > 50
    assert english == set()


@pytest.mark.parametrize(("chosen", "browser", "said"), [("", "ru", "Проекты"), ("en", "ru", "Projects")])
def test_the_users_choice_wins_over_the_browsers(signed_in, user, chosen, browser, said):
    user.language = chosen
    user.save()
    assert f">{said}</a>" in signed_in.get("/", headers={"Accept-Language": browser}).text
