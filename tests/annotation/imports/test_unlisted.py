import pytest

from annotation.imports.unlisted.codes import files_to_settle, settle_unlisted, waiting_codes
from annotation.labels.decisions import decide
from annotation.projects.lifecycle import create_project
from annotation.rubricators.edits import merge_code, set_retired
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, fresh, lessons, receive, rows_by_name, work
from tests.builders import case_of, code_of, make_project

FILE = "name,code\nСтол,1.1\nДиван,1.4\nДиван,1.4\nТабурет,7\nЛампа,8 8\nТоршер,88\nСейф,1.4\n"


def test_unlisted_codes_are_grouped_by_count_and_their_rows_kept(project):
    bring_in(project, FILE, trusted=True)
    assert list(waiting_codes(project).values_list("written", "rows")) == [("1.4", 3), ("8 8", 2), ("7", 1)]
    assert sum(rows_by_name(project).values()) == 7
    assert lessons(project) == {("Стол", "1.1"): 1}


def test_each_is_mapped_added_or_ignored_and_a_mapping_serves_the_next_file(project, user):
    upload = bring_in(project, FILE, trusted=True)
    settle_unlisted(project, upload, mapped={"7": "1.2"}, added={"1.4": "Диваны"}, ignored=["8 8"], by=user)
    work(project)
    added = code_of(project, "1.4")
    assert (added.title, added.parent.code) == ("Диваны", "1")
    bring_in(project, "name,code\nПуф,7\nШкаф,1.3\n", "examples")
    assert not waiting_codes(project).exists()
    assert lessons(project) == {
        ("Стол", "1.1"): 1,
        ("Диван", "1.4"): 2,
        ("Сейф", "1.4"): 1,
        ("Табурет", "1.2"): 1,
        ("Пуф", "1.2"): 1,
        ("Шкаф", "1.3"): 1,
    }


def test_a_mistyped_target_changes_nothing(project, user):
    upload = bring_in(project, FILE, trusted=True)
    with pytest.raises(InputError, match=r"5\.5"):
        settle_unlisted(project, upload, mapped={"7": "5.5"}, added={"1.4": ""}, by=user)
    assert waiting_codes(project).count() == 3
    assert not project.rubricator.codes.filter(code="1.4").exists()


def test_a_number_that_fits_two_codes_is_flagged(user):
    project = make_project(user, codes=[("01.1", "A", None), ("01.10", "B", None), ("02.5", "C", None)])
    upload = bring_in(project, [["name", "code"], ["Пшеница", 1.1], ["Лес", 2.5]], "examples")
    assert waiting_codes(project).get().candidates == ["01.1", "01.10"]
    settle_unlisted(project, upload, mapped={"1.1": "01.10"}, by=user)
    work()
    assert lessons(project) == {("Пшеница", "01.10"): 1, ("Лес", "02.5"): 1}


def test_a_merged_code_follows_its_heir_and_a_retired_one_can_be_restored(project, user):
    merge_code(code_of(project, "1.2"), code_of(project, "1.1"), by=user)
    set_retired(code_of(project, "1.3"), True, by=user)
    upload = bring_in(project, "name,code\nСтул,1.2\nШкаф,1.3\n", "examples")
    assert lessons(project) == {("Стул", "1.1"): 1}
    settle_unlisted(project, upload, added={"1.3": ""}, by=user)
    work(project)
    assert lessons(project) == {("Стул", "1.1"): 1, ("Шкаф", "1.3"): 1}


@pytest.mark.parametrize(
    ("ruling", "code", "waiting"),
    [
        ({"mapped": {"8 8": "1.3"}}, "1.3", 0),
        ({"reopened": ["8 8"]}, None, 2),
        ({"ignored": ["8 8"]}, None, 0),
    ],
)
def test_a_changed_mapping_moves_its_own_rows_in_every_file(project, user, ruling, code, waiting):
    upload = bring_in(project, "name,code\nСтул,1.2\nЛампа,8 8\nТоршер,88\nПуф,7\n", trusted=True)
    settle_unlisted(project, upload, mapped={"8 8": "1.2", "7": "1.2"}, by=user)
    work()
    bring_in(project, "name,code\nБра,88\nКресло,1.2\n", "examples")
    assert ("Бра", "1.2") in lessons(project)
    settle_unlisted(project, upload, **ruling, by=user)
    work()
    untouched = {(name, "1.2") for name in ("Стул", "Пуф", "Кресло")}
    assert lessons(project).keys() == untouched | {
        (name, code) for name in ("Лампа", "Торшер", "Бра") if code
    }
    assert waiting_codes(project).count() == waiting
    assert case_of(project, "Лампа").given == [[code or "8 8", 1]]


def test_an_added_code_is_undone_and_mapped_instead(project, user):
    upload = bring_in(project, "name,code\nСтол,1.1\nДиван,1.4\n", "examples")
    for ruling, codes in [
        ({"rest": "add"}, ["1.4"]),
        ({"reopened": ["1.4"]}, []),
        ({"mapped": {"1.4": "1.2"}}, ["1.2"]),
    ]:
        settle_unlisted(project, upload, **ruling, by=user)
        work(project)
        assert [code for name, code in lessons(project) if name == "Диван"] == codes


def test_changing_an_ambiguous_number_leaves_the_same_code_written_as_text(user):
    project = make_project(user, codes=[("1.1", "A", None), ("1.10", "B", None)])
    upload = bring_in(project, [["name", "code"], ["Пшеница", 1.1], ["Рожь", "1.1"]], "examples")
    for code in ("1.1", "1.10"):
        settle_unlisted(project, upload, mapped={"1.1": code}, by=user)
        work()
    assert lessons(project).keys() == {("Пшеница", "1.10"), ("Рожь", "1.1")}


def test_a_mapping_follows_its_code_into_a_merge(project, user):
    settle_unlisted(project, bring_in(project, FILE, trusted=True), mapped={"7": "1.2"}, by=user)
    merge_code(code_of(project, "1.2"), code_of(project, "1.3"), by=user)
    work(project)
    bring_in(project, "name,code\nПуф,7\nШкаф,1.3\n", "examples")
    assert ("Пуф", "1.3") in lessons(project)


def test_the_rest_leaves_out_what_was_ignored(project, user):
    upload = bring_in(project, FILE, trusted=True)
    settle_unlisted(project, upload, ignored=["7"], by=user)
    assert settle_unlisted(project, upload, rest="add", by=user).untitled == 2
    assert not project.rubricator.codes.filter(code="7").exists()


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("name;code;note\nСтол дубовый;1.1;СТОЛЫ\nДиван угловой;1.4;Диваны", "Диваны"),
        ("Наименование;ОКОФ;Наименование ОКОФ\nСофа малая;1.4;Диваны\nДиван угловой;1.4;Диваны", "Диваны"),
        ("name;code\nСофа малая;1.4\nДиван угловой;1.4 - Диваны", "Диваны"),
        ("name;code;note\nСтол дубовый;1.1;Приёмная\nДиван угловой;1.4;Холл", ""),
    ],
)
def test_an_added_code_takes_the_files_title(project, user, content, title):
    settled = settle_unlisted(project, bring_in(project, content, "examples"), rest="add", by=user)
    work(project)
    assert (code_of(project, "1.4").title, settled.untitled) == (title, 0 if title else 1)
    assert ("Диван угловой", "1.4") in lessons(project)


def test_the_column_of_titles_is_still_found_after_other_codes_are_mapped(project, user):
    content = "name;code;note\nСтол дубовый;1.1;Столы\nДиван угловой;1.4;Диваны\nПуф мягкий;7;Пуфы"
    upload = bring_in(project, content, "examples")
    for ruling in ({"mapped": {"7": "1.2"}}, {"rest": "add"}):
        settle_unlisted(project, upload, **ruling, by=user)
        work(project)
    assert code_of(project, "1.4").title == "Диваны"


@pytest.mark.parametrize(
    ("written", "parent"),
    [("16 2930100", None), ("330.28.25", "330.28"), ("330.28.25.13", "330.28"), ("1234", None)],
)
def test_an_added_code_has_a_parent_only_if_its_form_proves_one(user, signed_in, written, parent):
    project = create_project("Assets", by=user)
    listed = ["100.00.00", "100.00.20", "300.00.00", "330.00.00", "330.28", "330.28.23", "330.28.29"]
    receive(project, "code,title\n" + "".join(f"{code},Вид {code}\n" for code in listed), "rubricator")
    upload = bring_in(
        project, f"name,code\nДом,100.00.20\nКасса,330.28.23\nХолодильник,{written}\n", "examples"
    )
    shown = signed_in.get(f"/api/v1/projects/{project.pk}/uploads/{upload.pk}/unlisted-codes/").json()
    assert shown["results"][0]["parent_code"] == parent
    page = signed_in.get(f"/projects/{project.pk}/files/{upload.pk}/codes/").text
    assert (f"goes under {parent}" if parent else "has no parent") in page
    settle_unlisted(project, upload, rest="add", by=user)
    assert fresh(project).tree().hierarchy[written].parent == parent


def test_codes_that_are_added_together_go_under_each_other(project, user):
    upload = bring_in(project, "name,code\nПуф,1.4.2.1\nДиван,1.4\nТахта,1.4.2\nСейф,1.5\n", trusted=True)
    settle_unlisted(project, upload, rest="add", by=user)
    parents = [code_of(project, code).parent.code for code in ("1.4.2.1", "1.4.2", "1.4", "1.5")]
    assert parents == ["1.4.2", "1.4", "1", "1"]


def test_a_file_is_not_asked_about_codes_whose_names_people_have_decided(project, user):
    upload = bring_in(project, "name,code\nСтол,1.1\nДиван,77\nСейф,77\n", trusted=True)
    for name in ("Диван", "Сейф"):
        assert list(files_to_settle(project)) == [upload]
        decide(case_of(project, name), code_of(project, "1.2"), by=user)
    assert not files_to_settle(project).exists()
