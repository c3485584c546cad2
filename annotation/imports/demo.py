"""The demo project, made from the files beside this module by the same steps as any other."""

from pathlib import Path

from django.core.files import File
from django.db import transaction
from django.utils.translation import get_language, gettext

from annotation.accounts.models import User
from annotation.imports.files.uploads import receive_file
from annotation.imports.rows.import_job import start_import
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Project
from annotation.rubricators.lifecycle import create_rubricator
from annotation.rules.edits import add_rule
from annotation.training.context.columns import mark_columns
from classifier.rules.rule import Condition, Rule
from workbooks.formats.opener import open_book
from workbooks.rubricators import read_rubricator

FILES = Path(__file__).with_name("demo_files")


def demo_file(name: str) -> Path:
    """In the user's language, where it has a version of its own."""
    own = FILES / (get_language() or "") / f"{name}.csv"
    return own if own.exists() else FILES / f"{name}.csv"


def create_demo(*, by: User) -> Project:
    """Its imports and training are queued, and take a few seconds."""
    with open_book(demo_file("rubricator")) as book:
        hierarchy = read_rubricator(book)
    names = {"examples": gettext("model-labelled examples"), "names": gettext("asset register")}
    with transaction.atomic():
        rubricator = create_rubricator(gettext("Office assets (demo)"), hierarchy, by=by)
        project = create_project(gettext("Demo: office assets"), by=by, rubricator=rubricator)
        mark_columns(project, [gettext("Supplier")])
        for purpose, name in names.items():
            with demo_file(purpose).open("rb") as file:
                start_import(receive_file(project, File(file, name=f"{name}.csv"), purpose, by=by), by=by)
        for rule in demo_rules():
            add_rule(project, rule, by=by)
    return project


def demo_rules() -> list[Rule]:
    safes = Condition("has", "сейф|safe")
    dear = Condition("between", "5300..", gettext("Cost"))
    return [
        Rule("give", ("06.10",), (safes,), gettext("A safe is a safe, whatever the rest of the name says")),
        Rule("review", (), (dear,), gettext("A person checks the dearest assets")),
    ]
