"""Predicting each of a name's rows, where context or rules read other columns too."""

from collections import defaultdict
from typing import Any

from annotation.labels.groups import RowForecast, averaged
from annotation.labels.settlement import CasePrediction
from annotation.storage.batches import batches
from annotation.training.predictions.project_model import ProjectModel
from annotation.training.predictions.stale_cases import rows_to_code
from classifier.records import NO_CELLS, Cells, cells_in
from classifier.status import NO_EFFECT, RuleEffect
from classifier.text.identity import fold

AT_ONCE = 5000


def propose_by_rows(
    coder: ProjectModel, names: dict[int, str]
) -> dict[int, tuple[CasePrediction, dict[int, RowForecast]]]:
    """For these names, by text id: what their rows' predictions add up to, and those by item id."""
    columns, rules = coder.model.columns, coder.model.rules
    folded = {text_id: fold(name) for text_id, name in names.items()}

    def limits(text_id: int, cells: Cells = NO_CELLS) -> RuleEffect:
        return RuleEffect(limits=rules.effect(folded[text_id], cells).limits) if rules else NO_EFFECT

    items: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    rows = rows_to_code().filter(text_id__among=names).order_by("pk")
    for item_id, text_id, cells in rows.values_list("pk", "text_id", "cells").iterator(2000):
        items[text_id, limits(text_id, dict(cells)), *cells_in(dict(cells), columns).items()].append(item_id)
    for text_id in names.keys() - {key[0] for key in items}:
        items[text_id, limits(text_id)] = []
    of_text: dict[int, list[tuple[CasePrediction, int, list[int]]]] = defaultdict(list)
    for keys in batches(list(items), AT_ONCE):
        proposed = coder.propose_for_rows(
            [names[key[0]] for key in keys], [dict(key[2:]) for key in keys], [key[1] for key in keys]
        )
        for key, prediction in zip(keys, proposed, strict=True):
            of_text[key[0]].append((*prediction, items[key]))
    apart = {key[0] for key in items if columns or key[1] != limits(key[0])}
    return {text_id: _summed(records, text_id in apart) for text_id, records in of_text.items()}


def _summed(
    records: list[tuple[CasePrediction, int, list[int]]], by_rows: bool
) -> tuple[CasePrediction, dict[int, RowForecast]]:
    predictions = [prediction for prediction, _, _ in records]
    ancestors = [each.ancestor for each in predictions]
    shared = all(ancestors) and len({ancestor[0] for ancestor in ancestors}) == 1
    whole = predictions[0]._replace(
        suggestions=averaged([each.suggestions for each, _, item_ids in records for _ in item_ids or [0]]),
        ancestor=min(ancestors) if shared else None,
        sure=all(each.sure for each in predictions),
        partial=any(each.partial for each in predictions),
        corrected=any(each.corrected for each in predictions),
        by_rows=by_rows,
    )
    return whole, {
        item_id: RowForecast(each.suggestions, each.sure, weighed, each.partial)
        for each, weighed, item_ids in records
        for item_id in item_ids
    }
