"""The groups of a name's rows on the desk. One is in hand, and the next answer is for its rows."""

from typing import Any

from annotation.labels.groups import Group
from annotation.labels.models import Case
from annotation.review.groups import groups_in, traits_of, typical_row
from annotation.web.review.codes import shown

WHOLE = "all"
MOST_SHOWN = 4


def take_group(case: Case, asked: str, chosen: list[int] | None) -> dict[str, Any]:
    """Give the case, in memory, the suggestions of the group that is asked for by its code's id.

    `chosen` are the rows of a form that is shown again.
    """
    if not (groups := groups_in(case)):
        return {}
    if chosen is not None:
        in_hand = next((group for group in groups if set(_ids(group)) == set(chosen)), None)
    else:
        in_hand = None if asked == WHOLE else next((g for g in groups if _name(g) == asked), groups[0])
    place = groups.index(in_hand) if in_hand else -1
    first = max(place + 2 - MOST_SHOWN, 0)
    listed = [
        {
            "name": _name(group),
            "code": shown(case.project, group.code_id),
            "rows": len(group.rows),
            "state": Case.State(group.state),
            "traits": traits_of(case, group),
            "in_hand": group is in_hand,
        }
        for group in groups[first : first + MOST_SHOWN]
    ]
    context: dict[str, Any] = {
        "groups": listed,
        "more_groups": len(groups) - len(listed),
        "group_in_hand": in_hand is not None,
        "next_group": _name(groups[place + 1]) if place + 1 < len(groups) else WHOLE,
    }
    if in_hand and case.prediction:
        case.code_id, case.prediction.suggestions = in_hand.code_id, in_hand.suggestions
        context |= {"chosen": _ids(in_hand), "explained_row": typical_row(in_hand)}
    return context


def _ids(group: Group) -> list[int]:
    return [row.item_id for row in group.rows]


def _name(group: Group) -> str:
    return str(group.code_id or 0)
