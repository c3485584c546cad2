"""What the inspections of a rubricator and of a transition key have in common."""

from collections.abc import Iterable, Iterator
from typing import Any

from classifier.messages import Message
from keta.commands.inspections import Inspection, short
from keta.commands.list_options import asked
from workbooks.list_drafts import ListDraft, with_messages


def inspection_of(draft: ListDraft, yields: Iterable[str], **whole: Any) -> Inspection:
    """`whole` is what only the JSON has room for."""
    found = with_messages(draft.to_json(), lambda stored: str(Message(**stored)))
    return Inspection(found | whole, "\n".join(_as_lines(draft, found, yields)))


def _as_lines(draft: ListDraft, found: dict[str, Any], yields: Iterable[str]) -> Iterator[str]:
    yield draft.name + (f', sheet "{found["sheet"]}"' if len(found["sheets"]) > 1 else "")
    if found["columns"]:
        yield "  Header   " + (f"row {found['header_row']}" if found["header_row"] else "none")
        yield "  Columns"
    for column in found["columns"]:
        name = short(column["name"] or " | ".join(column["values"]))
        yield f"    {column['letter']:<3}{column['role']:<12}{name}"
    yield from yields
    for title, count, rows in (
        ("Skipped", "left_out_count", "left_out"),
        ("Problems", "problem_count", "problems"),
    ):
        if found[count]:
            yield f"  {title:<9}{found[count]:,}"
        for row in found[rows]:
            yield f"    row {row['row']}: {short(row.get('text') or row['message'])}"
    if draft.question:
        yield "  Question " + "\n".join(asked(draft.question))
