import pytest
from django.utils import timezone

from annotation.labels.file_labels import (
    carry_rows,
    file_votes,
    record_file_labels,
    record_row_changes,
    withdraw_upload_labels,
)
from annotation.labels.models import Label


def test_a_files_votes_are_set_not_added(office):
    upload = office.examples(("Стол", "1.1"), ("Стол", "1.3"))
    text, table, cupboard = office.case("Стол").text_id, office.code("1.1").pk, office.code("1.3").pk
    record_file_labels(office.project, upload, {(text, table): 1})
    assert Label.objects.count() == 2
    record_file_labels(office.project, upload, {(text, table): 3, (text, cupboard): 0})
    assert file_votes(office.project, upload) == {(text, table): 3}
    assert office.standing("Стол") == ("known", "1.1")


def test_a_recount_does_not_reopen_a_decision(office):
    upload = office.examples(("Стол", "1.3"), ("Стол", "1.3"))
    office.decide("Стол", "1.1")
    record_file_labels(office.project, upload, {(office.case("Стол").text_id, office.code("1.3").pk): 1})
    assert office.standing("Стол") == ("decided", "1.1")


def test_withdrawing_a_file_closes_what_it_reopened(office):
    office.names("Стол")
    office.decide("Стол", "1.1")
    upload = office.examples(("Стол", "1.3"), ("Шкаф", "1.3"))
    withdraw_upload_labels(office.project, upload)
    assert [office.standing("Стол"), office.standing("Шкаф")] == [("decided", "1.1"), ("pending", None)]
    assert Label.objects.count() == 3


def change(office, upload, code_by_row):
    changes = {upload.items.get(row=row).pk: office.code(code).pk for row, code in code_by_row.items()}
    upload.imported_at = timezone.now()
    record_row_changes(office.project, upload, changes)


def test_a_name_changed_in_all_its_rows_is_decided(office):
    office.examples(("Стол", "1.3"))
    upload = office.names("Стол", "Стол")
    for _repeat in range(2):
        change(office, upload, {2: "1.1", 3: "1.1"})
    assert (office.standing("Стол"), office.lessons()) == (("decided", "1.1"), {("Стол", "1.1"): 2})


@pytest.mark.parametrize(("ruling", "codes"), [(["1.3"], ["1.3", "1.3"]), (["1.3", "1.1"], ["1.1", "1.3"])])
def test_a_name_changed_in_one_row_collides_until_ruled(office, ruling, codes):
    upload = office.names("Стол", "Стол")
    office.predict("Стол", {"1.3": 0.99}, sure=True)
    change(office, upload, {2: "1.1"})
    assert office.case("Стол").state == "collision"
    assert office.answers(upload) == [("1.1", "decided"), ("1.3", "review")]
    office.rule("Стол", *ruling)
    assert office.answers(upload) == [(code, "decided") for code in codes]


def test_a_changed_workbook_objects_to_a_decision(office):
    upload = office.names("Стол")
    office.decide("Стол", "1.1")
    change(office, upload, {2: "1.3"})
    assert (office.standing("Стол"), office.answers(upload)) == (("collision", "1.1"), [("1.3", "decided")])


def test_a_replaced_row_keeps_its_own_code(office):
    old = office.names("Мышь", "Мышь").items.first()
    office.decide("Мышь", "1.3", item_ids=[old.pk])
    later = office.names("Мышь")
    carry_rows(office.project, {old.pk: later.items.get().pk})
    assert office.answers(later) == [("1.3", "decided")]
