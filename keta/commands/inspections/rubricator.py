"""How a rubricator is read: its shape, its columns and the tree that they yield."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from keta.commands.inspections import Inspection, short
from keta.commands.inspections.lists import inspection_of
from keta.commands.list_options import ListOptions, choices_of
from keta.commands.options import TableOptions
from workbooks.rubricators import draft_rubricator


def inspect(file: Path, table: TableOptions, listing: ListOptions) -> Inspection:
    draft = draft_rubricator(file, choices=choices_of(file, table, listing))
    found = draft.to_json()
    lines = [
        f"  Shape    {draft.shape or 'unknown'}"
        + (f", titles in {draft.language}" if draft.language else ""),
        f"  Codes    {found['codes']:,}, of which {found['untitled']:,} without a title",
        f"  Roots    {found['roots']:,}",
        f"  Levels   {found['levels']:,}",
        *(f'  Index    sheet "{name}"' for name in draft.index_sheets),
        *_branches(found["tree"], "    "),
    ]
    return inspection_of(draft, lines, nodes=list(map(asdict, draft.nodes)))


def _branches(branches: list[dict[str, Any]], indent: str) -> Iterator[str]:
    for branch in branches:
        title = branch["title"] if branch["title"] != branch["code"] else ""
        yield indent + short(f"{branch['code']} {title}")
        yield from _branches(branch["children"], indent + "  ")
        if branch["children"] and branch["more"]:
            yield f"{indent}  and {branch['more']:,} more"
