import pytest

from annotation.labels.settlement import dispute
from annotation.review.collisions import collisions_of, counts, parting
from annotation.review.rulings import StaleGroup, revision_of, rule_on_twins
from annotation.rubricators.trees import tree_of


def sides_of(office, collision):
    code_of = tree_of(office.project.rubricator).code_of
    return [
        (code_of[side.code_id], [(each.who, each.votes) for each in side.voices]) for side in collision.sides
    ]


def test_listed_by_rows_with_who_said_what_and_how_often(office):
    office.names("Стол", *["Шкаф"] * 5)
    office.decide("Стол", "1.1")
    office.decide("Стол", "2", office.boris)
    office.examples(("Шкаф", "1.1"), ("Шкаф", "1.3"), ("Шкаф", "1.3"), ("Стул", "1.2"))
    cupboard, table = collisions_of(office.project, "labels")
    assert sides_of(office, cupboard) == [("1.3", [("names.csv", 2)]), ("1.1", [("names.csv", 1)])]
    assert sides_of(office, table) == [("1.1", [("anna", 1)]), ("2", [("boris", 1)])]
    assert collisions_of(office.project, "labels", after=(5, cupboard.subject.pk)) == [table]


def test_the_model_is_a_side_of_a_dispute(office):
    office.examples(("Стол", "2.1"))
    dispute(office.project, {office.case("Стол").pk: (office.code("1.1").pk, 0.9)})
    (collision,) = collisions_of(office.project, "disputed")
    assert sides_of(office, collision) == [("2.1", [("names.csv", 1)]), ("1.1", [])]
    office.rule("Стол", "2.1")
    assert counts(office.project) == {"labels": 0, "twins": 0, "disputed": 0}


@pytest.mark.parametrize(("code", "codes"), [("1.2", ["1.2", "1.2"]), (None, ["1.2", "1.1"])])
def test_twins_get_one_code_or_keep_their_own(office, code, codes):
    office.examples(("Стул тип 1", "1.2"), ("Стул тип 2", "1.1"))
    (collision,) = collisions_of(office.project, "twins")
    rule_on_twins(collision.subject, office.code(code), by=office.manager)
    assert [office.standing(f"Стул тип {number}") for number in (1, 2)] == [
        ("decided", each) for each in codes
    ]
    assert counts(office.project)["twins"] == 0


def test_a_stale_ruling_on_twins_is_refused(office):
    office.examples(("Стул тип 1", "1.2"), ("Стул тип 2", "1.1"))
    group = office.project.twin_groups.get()
    seen = revision_of(group)
    office.decide("Стул тип 2", "1.3")
    with pytest.raises(StaleGroup):
        rule_on_twins(group, None, by=office.manager, seen_revision=seen)


@pytest.mark.parametrize(
    ("codes", "shared", "own"),
    [
        (["1.1", "1.3"], ["1"], [["1.1"], ["1.3"]]),
        (["1", "1.3"], ["1"], [[], ["1.3"]]),
        (["1.1", "2.1"], [], [["1", "1.1"], ["2", "2.1"]]),
    ],
)
def test_where_codes_part(office, codes, shared, own):
    hierarchy = tree_of(office.project.rubricator).hierarchy
    common, ways = parting([hierarchy.lineage(code) for code in codes])
    assert [node.code for node in common] == shared
    assert [[node.code for node in ways[code]] for code in codes] == own
