"""An invented register of assets, with its own codes and depreciation groups."""

from io import BytesIO

import openpyxl

from annotation.labels.decisions import decide
from annotation.ledgers.links import link_attribute
from annotation.papers.signatures import sign_off
from annotation.papers.statement import statement_of
from annotation.papers.summary import breakdowns
from tests.annotation.imports.steps import bring_in, cells, download, work
from tests.builders import case_of, code_of, make_project

GROUPS = {"1": "4", "1.3": "3;5;7", "2.1": "2"}
HEADER = ["Инвентарный номер", "Наименование", "Код", "Группа", "Сумма"]
REGISTER = [
    HEADER,
    ["A1", "Стол дубовый", "1.1", 4, 100.10],
    ["A2", "Стол дубовый", "1.1", 6, 200.20],
    ["A3", "Шкаф высокий", "1.3", "Пятая группа", 1000],
    ["A4", "Шкаф низкий", "1.3", 4, 2000],
    ["A5", "Ноутбук", "2.1", None, 30000],
    ["A6", "Принтер", "2.2", 2, 400],
    ["A7", "Кресло", None, 4, 50],
    [None, "Итого", None, None, 33750.30],
]


class Books:
    def __init__(self, user):
        self.user, self.project = user, make_project(user)
        for code, groups in GROUPS.items():
            self.project.rubricator.codes.filter(code=code).update(attributes={"group": groups})
        self.upload = bring_in(self.project, REGISTER, trusted=True, name="assets.xlsx")

    def link(self):
        link_attribute(self.project, self.upload, "group", "Группа")

    def decide(self, name, code, by=None):
        action = decide(case_of(self.project, name), code_of(self.project, code), by=by or self.user)
        work(self.project)
        return action

    def statement(self):
        return statement_of(self.project, self.upload, by=self.user)

    def table(self, key, level=0):
        figures = breakdowns(self.statement().ledger, level)[key]
        return {tuple(figure.where[name] for name in figures.by): figure[1:3] for figure in figures}

    def sign(self, **terms):
        terms = {"seen": self.statement().stored.digest, "unfinished": True} | terms
        job = sign_off(self.project, self.upload, by=self.user, **terms)
        work(self.project)
        job.refresh_from_db()
        return job

    def column(self, name, **options):
        header, *rows = cells(download(self.project, self.upload, **options))
        return [row[header.index(name)] for row in rows[:-1]]


def sheets_of(file):
    with file.open("rb"):
        book = openpyxl.load_workbook(BytesIO(file.read()))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}
