"""The sweep's files: seeded names made from the titles of ОКОФ-1994, which nothing was tuned on."""

import csv
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from benchmarks.coding_sets import SHARED
from classifier import Example, Hierarchy, InputError
from workbooks.formats.opener import open_book
from workbooks.rubricators import read_rubricator
from workbooks.tables import write_table

RUBRICATOR = SHARED / "data" / "rubricators" / "okof-1994.csv"
SYLLABLES = ["ка", "ро", "мет", "сан", "вер", "ли", "тор", "ан", "экс", "про", "ди", "ум"]
ROWS_AN_EXAMPLE = 4
REQUEST_TEXTS = 10_000
RULES, SMALL_ROWS = 50, 200
CONTEXT_COLUMN = "Отдел"


@dataclass(frozen=True)
class Inputs:
    folder: Path
    hierarchy: Hierarchy
    examples: list[Example]
    names: list[str]
    unseen: list[str]
    """For requests, which must not find their answers stored."""

    @property
    def examples_file(self) -> Path:
        return self.folder / "examples.csv"

    @property
    def names_file(self) -> Path:
        return self.folder / "names.xlsx"

    @property
    def edition_file(self) -> Path:
        """The same codes and one more."""
        return self.folder / "edition.csv"

    @property
    def dictionary_file(self) -> Path:
        return self.folder / "dictionary.csv"

    @property
    def rules_file(self) -> Path:
        return self.folder / "rules.csv"

    @property
    def small_file(self) -> Path:
        """A day's new names, whatever the size of the project."""
        return self.folder / "small.csv"

    @property
    def context_examples_file(self) -> Path:
        return self.folder / "context-examples.csv"

    @property
    def context_names_file(self) -> Path:
        return self.folder / "context-names.csv"


def make_inputs(rows: int, folder: Path) -> Inputs:
    if not RUBRICATOR.is_file():
        raise InputError("There is no rubricator at %(path)s.", path=RUBRICATOR)
    with open_book(RUBRICATOR) as book:
        hierarchy = read_rubricator(book)
    made = _named_things(hierarchy)
    examples = list(islice(made, rows // ROWS_AN_EXAMPLE))
    things = list(islice(made, rows))
    names = [thing.text for thing in things]
    unseen, small = (
        [thing.text for thing in islice(made, count)] for count in (min(rows, REQUEST_TEXTS), SMALL_ROWS)
    )
    inputs = Inputs(folder, hierarchy, examples, names, unseen)
    with inputs.names_file.open("wb") as out:
        write_table(
            out,
            ["Наименование", "Сумма"],
            ([name, 1000 + row % 997] for row, name in enumerate(names)),
            "xlsx",
        )
    _write_csv(inputs.examples_file, [("text", "code"), *(example[:2] for example in examples)])
    nodes = [(node.code, node.title, node.parent or "") for node in hierarchy]
    _write_csv(inputs.edition_file, [("code", "title", "parent"), *nodes, ("990000000", "Прочее", "")])
    pairs = ((_spelled(number), example.text.split()[0]) for number, example in enumerate(examples))
    _write_csv(inputs.dictionary_file, [("word", "synonyms"), *pairs])
    _write_csv(inputs.small_file, [("Наименование",), *zip(small)])
    rules = [("has", text.split()[-2], "give", code) for text, code, *_ in examples[:RULES]]
    _write_csv(inputs.rules_file, [("test", "value", "action", "code"), *rules])
    _write_csv(
        inputs.context_examples_file,
        [("text", "code", CONTEXT_COLUMN), *((text, code, _department(code)) for text, code, *_ in examples)],
    )
    _write_csv(
        inputs.context_names_file,
        [("text", CONTEXT_COLUMN), *((text, _department(code)) for text, code, *_ in things)],
    )
    return inputs


def _department(code: str) -> str:
    """It tells a thing's branch of the rubricator, and no more."""
    return f"Цех {_spelled(int(code.replace(' ', '')[:4]))}"


def _named_things(hierarchy: Hierarchy) -> Iterator[Example]:
    """A few words of a title, a make and a model. Some codes are far commoner than others, as in life."""
    chance = random.Random(0)
    nodes = [node for node in hierarchy if node.title.split()]
    chance.shuffle(nodes)
    while True:
        node = nodes[int(len(nodes) * chance.random() ** 4)]
        head, *rest = node.title.lower().split()
        words = [word for word in rest[:6] if chance.random() < 0.6]
        make = _spelled(chance.randrange(3000)).title()
        yield Example(" ".join([head.title(), *words, make, f"М-{chance.randrange(10_000)}"]), node.code)


def _spelled(number: int) -> str:
    """A made-up word for each number."""
    rest, last = divmod(number, len(SYLLABLES))
    return (_spelled(rest) if rest else "зу") + SYLLABLES[last]


def _write_csv(path: Path, rows: list[tuple[str, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
