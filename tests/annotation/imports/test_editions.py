import pytest

from annotation.imports.rubricators.code_changes import start_move
from annotation.imports.rubricators.editions import Successors, plan_move
from annotation.imports.rubricators.first_rubricator import use_rubricator
from annotation.labels.decisions import decide
from annotation.labels.models import Label
from annotation.messages import render_message
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Role
from annotation.rubricators.edits import merge_code, set_retired
from tests.annotation.imports.steps import bring_in, lessons, receive, work
from tests.builders import add_member, case_of, code_of, make_rubricator

# The new edition gives 1.1 another meaning, so a label respelled twice would end on the wrong code.
EDITION = "code,title\n1.1,Шкафы\n5.1,Столы\n5.2,Стулья\n5.3,Кресла\n2.1,Ноутбуки\n5.9,Диваны\n"
KEY = "old,new\n1.1,5.1\n1.2,5.2\n1.2,5.3\n1.3,1.1\n"
NAMES = "name,code\nСтол,1.1\nСтул,1.2\nШкаф,1.3\nНоутбук,2.1\nПринтер,2.2\nДиван,5.9\n"


def test_the_first_rubricator_is_adopted_and_faults_are_listed_by_row(user):
    project = create_project("New", by=user)
    faulty = receive(project, "code,parent,title\n1,,A\n1,,B\n2,9,C\n", "rubricator")
    assert (faulty.state, project.rubricator) == ("failed", None)
    faults = {error.row: render_message(error.message) for error in faulty.row_errors.all()}
    assert faults.keys() == {3, 4} and "9" in faults[4]
    receive(project, "code,parent,title,life\n1.1,1,Столы,7\n1,,Мебель,\n", "rubricator", name="Мебель.csv")
    table = code_of(project, "1.1")
    assert (project.rubricator.name, table.parent.code, table.attributes) == ("Мебель", "1", {"life": "7"})


@pytest.mark.parametrize(("role", "shared"), [(Role.MANAGER, True), (Role.EXPERT, False)])
def test_only_those_who_may_edit_a_rubricator_share_it_and_others_get_a_copy(project, role, shared):
    member = add_member(project, "member", role)
    own = create_project("Own", by=member)
    use_rubricator(own, project.rubricator, by=member)
    assert (own.rubricator == project.rubricator) == shared
    assert code_of(own, "1.1").parent.title == "Мебель"


def test_moving_to_a_new_edition(project, user):
    bring_in(project, NAMES, trusted=True)
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=user)
    old = project.rubricator
    edition = receive(project, EDITION, "rubricator").import_.rubricator
    key = receive(project, KEY, "key", edition=edition)
    plan = plan_move(project, edition, key)
    assert project.rubricator == old
    assert {p.old.code: p.successors[0].code for p in plan.carried} == {
        "1.1": "5.1",
        "1.3": "1.1",
        "2.1": "2.1",
    }
    assert ([p.old.code for p in plan.split], [p.old.code for p in plan.lost]) == (["1.2"], ["2.2"])

    start_move(project, edition, key, by=user)
    work(project)
    bring_in(project, "name,code\nКресло,5.3\nПуф,5.2\n", "examples")  # recounts every file's votes
    carried = {("Стол", "5.1"), ("Шкаф", "1.1"), ("Ноутбук", "2.1"), ("Диван", "5.9")}
    assert lessons(project).keys() == carried | {("Кресло", "5.3"), ("Пуф", "5.2")}
    table, chair = case_of(project, "Стол"), case_of(project, "Стул")
    assert (table.state, table.decision.author) == ("decided", user)
    assert (chair.state, set(dict(chair.successors))) == (
        "review",
        {code_of(project, c).pk for c in ("5.2", "5.3")},
    )
    assert case_of(project, "Принтер").state == "review"
    assert Label.objects.filter(code__rubricator=old).count() == 6


def test_a_code_that_the_key_omits_is_not_matched_by_its_digits(db):
    edition = make_rubricator(
        [("14.11.10", "Одежда", None), ("16 361", "Мебель", None), ("5", "Уголь", None)]
    )
    successors = Successors(edition, [["03 0000", "5"]])
    assert [successors.of(old) for old in ("14 1110", "16361", "03 0000")] == [[], ["16 361"], ["5"]]


def test_a_merge_moves_labels_for_good_and_a_retirement_is_reversible(project, user):
    bring_in(project, NAMES, trusted=True)
    merge_code(code_of(project, "1.2"), code_of(project, "1.1"), by=user)
    set_retired(code_of(project, "1.3"), True, by=user)
    work(project)
    bring_in(project, "name,code\nПланшет,2.1\nПлоттер,2.2\n", "examples")
    assert lessons(project)["Стул", "1.1"] == 1
    assert case_of(project, "Шкаф").state == "review"
    set_retired(code_of(project, "1.3"), False, by=user)
    work(project)
    assert (case_of(project, "Шкаф").state, case_of(project, "Шкаф").code.code) == ("known", "1.3")
