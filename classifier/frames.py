"""pandas and Polars frames, known only by their methods, so that neither library is needed."""

from typing import TYPE_CHECKING, Any

from classifier.messages import InputError, gettext_noop
from classifier.records import Record, cells_in, text_in

if TYPE_CHECKING:
    from classifier.model import Model


def classify_frame(model: "Model", frame: Any, column: Any) -> Any:
    names = list(frame.columns)
    if names.count(column) != 1:
        raise InputError(
            gettext_noop("The frame needs one column %(name)s. It has: %(names)s."),
            name=repr(column),
            names=", ".join(map(repr, names)),
        )
    read = cells_in({name: at for at, name in enumerate(names)}, model.columns)
    context = {name: _cells(frame[names[int(at)]]) for name, at in read.items()}
    found = model.classify(
        Record(text_in(cell), {name: cells[row] for name, cells in context.items()})
        for row, cell in enumerate(_cells(frame[column]))
    )
    added = {
        "keta_code": [each.code for each in found],
        "keta_title": [model.hierarchy[each.code].title if each.codes else "" for each in found],
        "keta_confidence": [each.confidence if each.codes else None for each in found],
        "keta_status": [each.status.value for each in found],
        "keta_alternatives": ["|".join(each.codes[1:]) for each in found],
    }
    kinds = dict.fromkeys(added, str) | {"keta_confidence": float}
    if hasattr(frame, "assign"):
        return frame.assign(**added).astype(kinds)
    return frame.with_columns(type(frame)(added, schema=kinds).get_columns())


def _cells(series: Any) -> list[Any]:
    """With None for each of pandas' kinds of blank."""
    return (
        series.astype(object).where(series.notna(), None) if hasattr(series, "notna") else series
    ).to_list()
