import pytest

from annotation.labels.answers import answers_for
from annotation.labels.decisions import StaleCase, decide, rule
from annotation.labels.models import Label
from annotation.labels.signals import labels_changed
from annotation.labels.undo import last_action, undo
from classifier.messages import InputError
from tests.builders import make_rubricator


def test_a_decision_settles_all_rows_and_later_uploads(office):
    first = office.names("Стол", "стол")
    office.decide("Стол", "1")
    assert office.answers(first) + office.answers(office.names("СТОЛ")) == [("1", "decided")] * 3


def test_no_code_fits(office):
    upload = office.names("Итого")
    office.decide("Итого", None)
    assert (office.answers(upload), office.lessons()) == ([(None, "no_code")], {})


def test_a_decision_replaces_colliding_votes_in_training(office):
    office.examples(("Стол", "1.1"), ("Стол", "1.1"), ("Стол", "1.3"))
    assert office.lessons() == {("Стол", "1.1"): 2, ("Стол", "1.3"): 1}
    office.decide("Стол", "1.2")
    assert (office.standing("Стол"), office.lessons()) == (("decided", "1.2"), {("Стол", "1.2"): 1})


@pytest.mark.parametrize(
    ("second", "code", "standing"),
    [
        ("anna", "1.3", ("decided", "1.3")),
        ("boris", "1.1", ("decided", "1.1")),
        ("boris", "1.3", ("collision", "1.1")),
        ("boris", None, ("collision", "1.1")),
        ("manager", "1.3", ("decided", "1.3")),
    ],
)
def test_a_second_answer(office, second, code, standing):
    office.names("Стол")
    office.decide("Стол", "1.1")
    office.decide("Стол", code, getattr(office, second))
    assert office.standing("Стол") == standing


def test_a_stale_answer_is_refused(office):
    office.names("Стол")
    seen = office.case("Стол")
    office.decide("Стол", "1.1")
    with pytest.raises(StaleCase):
        decide(seen, office.code("1.3"), by=office.boris, seen_revision=0)
    assert Label.objects.count() == 1


def test_chosen_rows_keep_their_code_when_the_rest_get_another(office):
    upload = office.names("Мышь", "Мышь", "Мышь")
    office.predict("Мышь", {"2.1": 0.99}, sure=True)
    office.decide("Мышь", "1.3", item_ids=[upload.items.get(row=3).pk])
    assert office.answers(upload) == [("2.1", "review"), ("1.3", "decided"), ("2.1", "review")]
    office.decide("Мышь", "2.2")
    assert office.answers(upload) == [("2.2", "decided"), ("1.3", "decided"), ("2.2", "decided")]
    assert office.lessons() == {("Мышь", "2.2"): 2, ("Мышь", "1.3"): 1}
    office.decide("Мышь", "2")
    assert office.answers(upload) == [("2", "decided")] * 3


def test_a_case_closes_when_its_last_rows_are_chosen(office):
    upload = office.names("Мышь", "Мышь")
    for item, code in zip(upload.items.order_by("row"), ["1.3", "2.2"], strict=True):
        office.decide("Мышь", code, item_ids=[item.pk])
    assert office.case("Мышь").state == "decided"
    assert office.answers(upload) == [("1.3", "decided"), ("2.2", "decided")]


def test_rows_of_another_name_and_foreign_codes_are_refused(office):
    upload = office.names("Стол", "Стол", "Шкаф")
    with pytest.raises(InputError, match="not rows of this name"):
        office.decide("Стол", "1.1", item_ids=[upload.items.get(row=4).pk])
    with pytest.raises(InputError, match="no longer in use"):
        decide(office.case("Стол"), make_rubricator().codes.first(), by=office.anna)
    assert not office.project.actions.exists()


def test_with_several_right_rows_keep_their_own_accepted_code(office):
    upload = office.names(*["Тумба"] * 3)
    for row, code in enumerate(["1.3", "1.1", "2.1"], 2):
        upload.items.filter(row=row).update(given_code=code)
    office.examples(("Тумба", "1.1"), ("Тумба", "1.3"), ("Тумба", "2.1"))
    office.rule("Тумба", "1.1", "1.3")
    assert office.answers(upload) == [("1.3", "decided"), ("1.1", "decided"), ("1.1", "decided")]
    office.examples(("Тумба", "1.3"))
    assert office.standing("Тумба") == ("decided", "1.1")


def test_a_contradicting_import_reopens_but_never_overwrites(office):
    office.names("Стол")
    office.decide("Стол", "1.1")
    office.examples(*[("Стол", "1.3")] * 5)
    assert (office.standing("Стол"), office.lessons()) == (("collision", "1.1"), {("Стол", "1.1"): 1})


def test_an_expert_cannot_rule(office):
    office.names("Стол")
    with pytest.raises(InputError, match="Only an adjudicator"):
        rule(office.case("Стол"), [office.code("1.1")], by=office.anna)


def test_undo_walks_back_and_keeps_history(office):
    office.examples(("Стол", "1.1"), ("Стол", "1.3"), ("Стол", "1.3"))
    office.decide("Стол", "1.2")
    office.decide("Стол", "2")
    for standing in [("decided", "1.2"), ("collision", "1.3")]:
        undo(last_action(office.project, office.anna), by=office.anna)
        assert office.standing("Стол") == standing
    assert (last_action(office.project, office.anna), Label.objects.count()) == (None, 4)


def test_only_its_author_or_an_adjudicator_undoes_a_decision_and_only_once(office):
    office.names("Стол")
    action = office.decide("Стол", "1.1")
    with pytest.raises(InputError, match="another person's"):
        undo(action, by=office.boris)
    undo(action, by=office.manager)
    with pytest.raises(InputError, match="already"):
        undo(action, by=office.anna)


def test_decisions_and_undo_are_announced_on_commit(office, django_capture_on_commit_callbacks):
    office.names("Стол")
    heard = []

    def hear(case_ids, **_):
        heard.append(case_ids)

    labels_changed.connect(hear)
    with django_capture_on_commit_callbacks(execute=True):
        undo(office.decide("Стол", "1.1"), by=office.anna)
        assert heard == []
    assert heard == [[office.case("Стол").pk]] * 2


def test_a_row_decided_apart_keeps_its_author_when_the_rest_get_its_code(office):
    upload = office.names("Мышь", "Мышь")
    office.decide("Мышь", "2.1", item_ids=[upload.items.earliest("pk").pk])
    office.decide("Мышь", "2.1", office.boris)
    assert [row.decided_by for row in answers_for(office.project, upload)] == ["anna", "boris"]


def test_a_ruling_spares_the_rows_that_a_later_undo_brings_back(office):
    upload = office.names("Мышь", "Мышь")
    office.decide("Мышь", "2.1", item_ids=[upload.items.earliest("pk").pk])
    office.decide("Мышь", "2.2")
    over_all_rows = office.decide("Мышь", "1.1")
    office.rule("Мышь", "1.3")
    undo(over_all_rows, by=office.anna)
    assert office.answers(upload) == [("2.1", "decided"), ("1.3", "decided")]
