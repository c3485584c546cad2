import pytest

from annotation.imports.rows.replacement import Row, Vote, replaced_rows, standing_votes

TABLE, CHAIR = 10, 20


@pytest.mark.parametrize(
    ("older", "newer", "repeats", "replaced"),
    [
        ([(1, TABLE, "a")], [(2, TABLE, "a")], False, {1: 2}),
        ([(1, TABLE, "a")], [(2, CHAIR, "a")], False, {1: None}),
        ([(1, TABLE, "a")], [(2, TABLE, "b")], False, {}),
        ([(1, TABLE, "a"), (2, TABLE, "a")], [(3, TABLE, "a")], False, {1: 3, 2: None}),
        ([(1, TABLE, "")], [(2, TABLE, "")], False, {}),
        ([(1, TABLE, ""), (2, TABLE, ""), (3, CHAIR, "")], [(4, TABLE, "")], True, {1: 4}),
        ([(1, TABLE, ""), (2, TABLE, "")], [(3, TABLE, ""), (4, TABLE, "")], True, {1: 3, 2: 4}),
    ],
)
def test_which_rows_a_later_file_replaces(older, newer, repeats, replaced):
    files = [([Row(*row) for row in older], False), ([Row(*row) for row in newer], repeats)]
    assert replaced_rows(files) == replaced


@pytest.mark.parametrize(
    ("older", "newer", "repeats", "standing"),
    [
        ([(1, "a")], [(1, "a")], False, [{1: 1}, {}]),
        ([(1, "a")], [(2, "a")], False, [{}, {2: 1}]),
        ([(1, "a")], [(1, "b")], False, [{1: 1}, {1: 1}]),
        ([(1, "")], [(1, "")], False, [{1: 1}, {1: 1}]),
        ([(1, "")], [(1, ""), (1, ""), (2, "")], True, [{1: 1}, {1: 1, 2: 1}]),
    ],
)
def test_which_file_a_vote_stays_with(older, newer, repeats, standing):
    def votes(rows):
        return [Vote(TABLE, code, external_id, 1) for code, external_id in rows]

    found = standing_votes([(votes(older), False), (votes(newer), repeats)])
    assert [{code: count for (_, code), count in file.items()} for file in found] == standing
