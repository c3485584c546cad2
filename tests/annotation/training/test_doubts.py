from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rows.import_job import start_import
from annotation.labels.decisions import decide
from annotation.labels.undo import undo
from annotation.review.queue import next_case
from annotation.review.selection import Selection
from annotation.training.versions.schedule import bring_up_to_date
from annotation.web.review.options import options_for
from classifier import calibration
from tests.annotation.imports.steps import receive
from tests.builders import case_of, code_of, make_project

THINGS = {"Стол": "1.1", "Стул": "1.2", "Шкаф": "1.3", "Ноутбук": "2.1"}
KINDS = ["белый", "серый", "новый", "большой", "малый", "офисный", "старый", "чёрный"]
LINES = [f"{thing} {kind},{code}" for thing, code in THINGS.items() for kind in KINDS]
WRONG = "Стол письменный"


def test_doubtful_codes_are_kept_and_sent_to_review(user, run_jobs, monkeypatch):
    monkeypatch.setattr(calibration, "DISPUTING_CONFIDENCE", 2)  # so sure a model would make a collision
    project = make_project(user)

    def waiting():
        run_jobs()
        return list(
            project.cases.filter(rows__gt=0)
            .exclude(state="known")
            .values_list("text__name", "state", "code__code")
        )

    upload = receive(project, "\n".join(["name,code", *LINES, f"{WRONG},2.1"]))
    start_import(upload, check_doubtful=True, by=user)
    assert waiting() == [(WRONG, "review", "2.1")]
    case = next_case(project, user, Selection())
    assert {option.node.code: option.remarks for option in options_for(case)}["1.1"] == [
        "Keta would choose this"
    ]

    action = decide(case, code_of(project, "2.1"), by=user)
    bring_up_to_date(project)
    assert waiting() == [(WRONG, "decided", "2.1")]
    undo(action, by=user)
    assert waiting() == [(WRONG, "review", "2.1")]

    withdraw(project, upload, by=user)
    run_jobs()
    start_import(receive(project, "\n".join(["name,code", f"{WRONG},2.1", *LINES])), trusted=True, by=user)
    assert (waiting(), case_of(project, WRONG).dispute) == ([], None)
