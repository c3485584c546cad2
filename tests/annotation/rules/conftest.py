import csv
import io

import pytest

from annotation.exports.requests import request_coded_file
from annotation.rules.edits import add_rule
from annotation.training.versions.schedule import bring_up_to_date
from classifier.rules.rule import Condition, Rule
from tests.annotation.imports.steps import bring_in, fresh
from tests.builders import make_project
from tests.classifier.office import names

REGISTER = """name,account,cost
Стол белый,10,100
Стол белый,20,200
Столы угловые,10,50
Шкаф узкий,10,30
Тумба,10,1
Тумба,20,2
Принтер серый,20,7
"""


class Register:
    """A trained project with seven rows. A file has labelled «Тумба»."""

    def __init__(self, user, run_jobs):
        self.user, self.run_jobs = user, run_jobs
        self.project = make_project(user, auto_retrain=False, precision=0.9)
        examples = [f"{each.text},{each.code}" for each in names(200)]
        bring_in(self.project, "\n".join(["text,code", *examples, "Тумба,1.3"]), "examples")
        self.upload = bring_in(self.project, REGISTER)
        bring_up_to_date(self.project)
        run_jobs()

    def rule(self, action, codes=(), *conditions, note=""):
        rule = Rule(action, codes, [Condition(*each) for each in conditions], note)
        return add_rule(self.project, rule, by=self.user)

    def ask(self, upload=None):
        project = fresh(self.project)
        return request_coded_file(
            project, upload or self.upload, format="csv", extras=["keta_decided_by"], by=self.user
        )

    def rows(self, export=None):
        export = export or self.ask()
        self.run_jobs()
        with fresh(export).file.open("rb") as file:
            return list(csv.DictReader(io.StringIO(file.read().decode("utf-8-sig"))))

    def answers(self, export=None):
        return [f"{row['keta_code']} {row['keta_status']}" for row in self.rows(export)]


@pytest.fixture
def register(user, run_jobs):
    return Register(user, run_jobs)
