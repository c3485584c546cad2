from datetime import UTC, datetime
from io import BytesIO

from python_calamine import CalamineWorkbook

from annotation.labels.answers import answers_for
from annotation.labels.cases import follow_codes
from annotation.labels.code_examples import examples_of
from annotation.labels.models import Label
from annotation.labels.successors import move_project
from annotation.labels.undo import undo
from annotation.review.reports import write_report
from annotation.review.selection import Selection, matching
from annotation.web.review.options import options_for
from tests.builders import make_rubricator

EDITION = [(code, "", None) for code in ("A", "B1", "B2", "C")]


def move(office, key, codes=EDITION):
    old = dict(office.project.rubricator.codes.values_list("code", "pk"))
    office.project.rubricator = make_rubricator(codes)
    successors = {old[code]: [office.code(each).pk for each in new] for code, new in key.items()}
    move_project(office.project, successors, None)
    for _repeat in range(2):
        follow_codes(office.project, list(office.project.cases.values_list("pk", flat=True)))


def offered(office, name):
    return [option.node.code for option in options_for(office.case(name))]


def test_one_to_one_labels_keep_their_provenance_and_order(office):
    office.examples(("Стол", "1.3"))
    action = office.decide("Стол", "1.1")
    old = action.labels.get()
    move(office, {"1.1": ["A"], "1.3": ["C"]})
    new = Label.objects.live().get(code__code="A")
    assert (new.author, new.source, new.created_at, new.supersedes) == (
        old.author,
        "expert",
        old.created_at,
        old,
    )
    assert (office.standing("Стол"), Label.objects.count()) == (("decided", "A"), 4)
    undo(action, by=office.anna)
    assert office.standing("Стол") == ("known", "C")


def test_a_split_goes_to_review_with_only_its_successors_whatever_the_model_says(office):
    office.names("Стол")
    office.decide("Стол", "1.1")
    move(office, {"1.1": ["B1", "B2"]})
    office.predict("Стол", {"C": 0.98, "B2": 0.01}, sure=True)
    assert (office.standing("Стол"), offered(office, "Стол")) == (("review", "B2"), ["B2", "B1"])
    assert office.lessons() == {}
    office.decide("Стол", "B1", office.boris)
    assert office.standing("Стол") == ("decided", "B1")


def test_a_split_that_nobody_settled_follows_the_next_edition(office):
    office.names("Стол")
    office.decide("Стол", "1.1")
    move(office, {"1.1": ["B1", "B2"]})
    move(office, {"B1": ["X"], "B2": ["Y"]}, [(code, "", None) for code in "XYZ"])
    assert offered(office, "Стол") == ["X", "Y"]


def test_a_collision_with_one_side_split_is_not_known(office):
    office.examples(("Стол", "1.1"), ("Стол", "1.3"))
    move(office, {"1.1": ["B1", "B2"], "1.3": ["C"]})
    assert (office.case("Стол").state, offered(office, "Стол")) == ("review", ["B1", "B2", "C"])


def test_a_code_without_successor_leaves_its_cases_open(office):
    office.names("Стол", "Шкаф")
    office.decide("Стол", "1.1")
    office.predict("Шкаф", {"1.3": 0.99}, sure=True)
    move(office, {})
    assert [office.standing("Стол"), office.standing("Шкаф")] == [("review", None), ("pending", None)]


def test_after_a_split_the_code_of_most_rows_outranks_a_stray_one(office):
    office.examples(("Стол", "1.3"), *[("Стол", "1.1")] * 3)
    move(office, {"1.1": ["B1", "B2"], "1.3": ["C"]})
    office.predict("Стол", {"C": 0.9, "B2": 0.05})
    assert offered(office, "Стол") == ["B2", "B1", "C"]


def test_a_row_answered_twice_returns_to_review_when_its_last_code_is_split(office):
    upload = office.names("Стол", "Стол")
    office.decide("Стол", "1.3")
    for code in ("2.1", "1.1"):
        office.decide("Стол", code, item_ids=[upload.items.first().pk])
    move(office, {"1.1": ["B1", "B2"], "1.3": ["C"], "2.1": ["A"]})
    assert office.answers(upload)[0][1] == "review"
    assert set(offered(office, "Стол")) == {"B1", "B2", "C"}


def test_a_split_name_is_found_and_counted_by_each_of_its_codes(office):
    upload = office.names("Стол", "Стол")
    office.decide("Стол", "1.1")
    for code in ("2.1", "2.2"):
        action = office.decide("Стол", code, office.boris, item_ids=[upload.items.first().pk])

    def found():
        return {
            code: (
                matching(office.project, Selection(branch=code)).count(),
                examples_of(office.code(code).pk, [office.project]).total,
            )
            for code in ("1.1", "2.1", "2.2")
        }

    assert found() == {"1.1": (1, 1), "2.1": (0, 0), "2.2": (1, 1)}
    assert [each.decided_by for each in answers_for(office.project, upload)] == ["boris", "anna"]
    undo(action, by=office.boris)
    assert found() == {"1.1": (1, 1), "2.1": (1, 1), "2.2": (0, 0)}


def test_the_reasons_give_each_row_the_author_and_time_of_its_own_answer(office):
    first, second, _ = office.names("Стол", "Стол", "Стол").items.order_by("pk")
    for year, item, author in ((2021, first, office.anna), (2022, second, office.boris)):
        action = office.decide("Стол", "1.1", author, item_ids=[item.pk])
        action.labels.update(created_at=datetime(year, 6, 1, tzinfo=UTC))
    out = BytesIO()
    write_report(out, office.project, [office.case("Стол").pk])
    rows = (
        CalamineWorkbook.from_filelike(BytesIO(out.getvalue()))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [(row[8], row[9][:4]) for row in rows[1:]] == [("anna", "2021"), ("boris", "2022"), ("", "")]
