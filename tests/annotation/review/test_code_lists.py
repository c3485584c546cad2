import pytest

from annotation.labels.answers import answers_for
from annotation.labels.undo import last_action
from annotation.review.bulk import apply_to_selection, take_back
from annotation.review.code_lists import confirm, list_for, quicker_list
from annotation.review.history import histories
from annotation.review.leases import take
from annotation.review.moments import moment_now
from annotation.review.queue import next_case, skip
from annotation.review.selection import Selection
from classifier.messages import InputError


def tables(office, count, confidence=0.8):
    names = [f"Стол {number:02}" for number in range(count)]
    upload = office.names(*names)
    for name in names:
        office.predict(name, {"1.1": confidence, "1.3": 0.1})
    return names, upload


def listed(office):
    return list_for(office.project, office.code("1.1"), office.anna, Selection()).names


def confirm_but(office, shown, *strangers):
    ticked = [each.pk for each in shown if each.name not in strangers]
    revisions = {each.pk: each.revision for each in shown}
    return confirm(office.project, office.code("1.1"), revisions, ticked, by=office.anna)


@pytest.mark.parametrize(
    ("count", "confidence", "length"), [(3, 0.8, 0), (4, 0.8, 4), (9, 0.3, 0), (33, 0.8, 30)]
)
def test_a_list_comes_up_only_where_it_is_quicker(office, count, confidence, length):
    tables(office, count, confidence)
    found = quicker_list(next_case(office.project, office.anna), office.anna, Selection())
    assert len(found.names if found else ()) == length


def test_a_list_holds_its_names_and_leaves_out_those_that_are_not_free(office):
    names, _ = tables(office, 4)
    take(office.case(names[0]), office.boris)
    skip(office.case(names[1]), by=office.anna)
    assert [each.name for each in listed(office)] == names[2:]
    assert take(office.case(names[2]), office.boris) == office.anna


def test_names_that_are_coded_blind_are_not_listed(office):
    tables(office, 4)
    office.set(blind_share=1)
    assert list_for(office.project, office.code("1.1"), office.anna, Selection()) is None


def test_it_touches_only_the_names_shown_as_they_were_shown(office):
    names, _ = tables(office, 4)
    shown = listed(office)[:3]
    office.decide(names[0], "2.1", by=office.boris)
    office.decide(names[1], "1.1", by=office.boris)
    assert confirm_but(office, shown, names[1]).left_out == 2
    expected = [("decided", "2.1"), ("decided", "1.1"), ("decided", "1.1"), ("review", "1.1")]
    assert [office.standing(name) for name in names] == expected
    assert not office.case(names[1]).refused
    with pytest.raises(InputError):
        confirm(office.project, office.code("1.1"), {shown[0].pk: 0}, [shown[1].pk], by=office.anna)


@pytest.mark.parametrize("strangers", [1, 3])
def test_one_undo_takes_back_the_ticks_and_the_refusals(office, strangers):
    names, upload = tables(office, 3)
    before = list(answers_for(office.project, upload))
    shown = listed(office)
    confirm_but(office, shown, *names[:strangers])
    assert office.answers(upload) == [("1.3", "review")] * strangers + [("1.1", "decided")] * (3 - strangers)
    assert office.case(names[0]).confidence == 0.5
    assert confirm_but(office, shown, *names[:strangers]).left_out == 3
    take_back(last_action(office.project, office.anna), by=office.anna)
    assert list(answers_for(office.project, upload)) == before
    case = office.case(names[0])
    assert [event.kind for event in histories(office.project, [case])[case.pk]][:2] == ["undo", "refusal"]


def test_a_refused_code_is_never_given_by_the_model_but_may_be_by_a_person(office):
    [name], upload = tables(office, 1)
    confirm_but(office, listed(office), name)
    office.predict(name, {"1.1": 0.99}, sure=True)
    assert office.standing(name) == ("review", None)
    assert next(answers_for(office.project, upload)).alternatives == ()
    assert office.lessons() == {}
    office.decide(name, "1.1")
    assert office.standing(name) == ("decided", "1.1")


def test_accepting_all_pages_leaves_a_name_whose_code_was_refused_meanwhile(office):
    names, _ = tables(office, 2)
    seen = moment_now()
    confirm_but(office, listed(office)[:1], names[0])
    apply_to_selection(office.project, Selection(), None, by=office.boris, seen=seen)
    assert [office.standing(name) for name in names] == [("review", "1.3"), ("decided", "1.1")]
