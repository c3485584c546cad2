"""The headings under which a ledger's rows are added up. A figure's rows are those under its headings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from annotation.ledgers.ledger import Categories, Ledger
from annotation.ledgers.values import ValueFinding
from classifier.messages import InputError, gettext_noop

WAYS = {
    "person": _("By a person"),
    "rule": _("By a rule"),
    "label": _("By a label from a file"),
    "model": _("By the model"),
    "open": _("Not settled yet"),
}
WAY_OF = {"decided": "person", "no_code": "person", "rule": "rule", "known": "label", "review": "open"}
CHANGES = {
    "same": _("Kept the file's code"),
    "mapped": _("Has the code that the file's one stands for"),
    "changed": _("Has another code than in the file"),
    "new": _("Had no code in the file"),
    "none": _("Has no code"),
}
CHOICES = {"open": _("A person must choose"), "made": _("Chosen by a person")}
WORDS: dict[str, Mapping[str, Any]] = {
    "way": WAYS,
    "change": CHANGES,
    "finding": dict(ValueFinding.choices),
    "choice": CHOICES,
}
"""For the headings whose values are Keta's own."""
TITLES = {
    "code": _("Code"),
    "level": _("Code"),
    "old": _("Old code"),
    "change": _("Old code against new"),
    "way": _("Settled"),
    "coder": _("Coder"),
    "value": _("By the code"),
    "written": _("In the file"),
    "finding": pgettext_lazy("of an attribute with a column", "Comparison"),
    "choice": pgettext_lazy("among a code's values", "Choice"),
}


def heading(ledger: Ledger, name: str) -> Categories:
    """Each row's value, as text. After a colon, `level` has a number, and `value` an attribute."""
    kind, _colon, which = name.partition(":")
    hierarchy = ledger.tree.hierarchy
    match kind, which:
        case "code", "":
            return ledger.codes
        case "level", _ if which.isdecimal() and int(which[:9]) > 0:
            return ledger.codes.mapped(
                lambda code: code and hierarchy.lineage(code)[: int(which[:9])][-1].code
            )
        case "old", "":
            return ledger.column("old_code")
        case "change", "":
            return _changes(ledger)
        case "way", "":
            return ledger.column("status").mapped(lambda status: WAY_OF.get(status, "model"))
        case "coder", "":
            pairs = heading(ledger, "way").paired(ledger.column("decided_by"))
            return pairs.mapped(lambda pair: pair[1] if pair[0] == "person" else "")
        case "value" | "written" | "finding" | "choice", _ if which in ledger.about["links"]:
            return ledger.values_of(which).mapped(lambda own: getattr(own, kind))
        case "value", _ if which in ledger.about["attributes"]:
            return ledger.codes.mapped(lambda code: code and hierarchy.attribute_of(code, which))
    raise InputError(gettext_noop("The summary has no heading “%(name)s”."), name=name[:100])


def _changes(ledger: Ledger) -> Categories:
    def change(cells: tuple[tuple[str, str], str]) -> str:
        (given, old), code = cells
        if not (code and given):
            return "new" if code else "none"
        return "same" if code == old else "mapped" if code == given else "changed"

    came_with = ledger.column("given_code").paired(ledger.column("old_code"))
    return came_with.paired(ledger.codes).mapped(change)


def is_heading(name: str) -> bool:
    return name.partition(":")[0] in TITLES


def rows_under(ledger: Ledger, where: Mapping[str, str]) -> np.ndarray:
    """The places of the rows that have all these values."""
    chosen = np.ones(len(ledger), bool)
    for name, value in where.items():
        chosen &= heading(ledger, name).where(value.__eq__)
    return np.flatnonzero(chosen)


def title_of(ledger: Ledger, name: str) -> str:
    kind, _colon, which = name.partition(":")
    return (
        f"{attribute_title(ledger, which)}: {TITLES[kind].lower()}"
        if which and kind != "level"
        else str(TITLES[kind])
    )


def attribute_title(ledger: Ledger, attribute: str) -> str:
    """The user's own header, where there is one."""
    return ledger.about["links"].get(attribute, [attribute])[-1]


def described(ledger: Ledger, name: str, value: str) -> tuple[str, str]:
    """A value as it is shown: a code if it is one, and words."""
    kind, hierarchy = name.partition(":")[0], ledger.tree.hierarchy
    if kind in ("code", "level", "old"):
        return value, hierarchy[value].title if value in hierarchy else "" if value else str(_("No code"))
    return "", str(WORDS.get(kind, {}).get(value, value or _("No value")))
