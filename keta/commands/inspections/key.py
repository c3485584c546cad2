"""How a transition key is read: its columns and the pairs of codes that they yield."""

from pathlib import Path

from keta.commands.inspections import Inspection, short
from keta.commands.inspections.lists import inspection_of
from keta.commands.list_options import ListOptions, choices_of
from keta.commands.options import TableOptions
from workbooks.formats.opener import open_book
from workbooks.transitions import draft_key


def inspect(file: Path, table: TableOptions, listing: ListOptions) -> Inspection:
    choices = choices_of(file, table, listing)
    with open_book(file, encoding=choices.encoding, delimiter=choices.delimiter) as book:
        draft = draft_key(book, choices)
    found = draft.to_json()
    lines = [
        f"  Old      {found['old_codes']:,} codes, of which {found['split_codes']:,} are split",
        f"  New      {found['new_codes']:,} codes",
        f"  Pairs    {found['pairs']:,}",
        *("    " + short(f"{pair['old']} → {pair['new']}") for pair in found["samples"]),
    ]
    return inspection_of(draft, lines, transitions=draft.pairs)
