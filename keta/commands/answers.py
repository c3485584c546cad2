"""A model's answers for the rows of a file, worked out while other rows are read and written."""

import gc
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from classifier.status import RuleEffect
from classifier.text.identity import fold
from workbooks.coded.answers import KetaAnswer, path_of
from workbooks.coded.copy import BATCHES_AHEAD
from workbooks.rows.items import ItemRow

if TYPE_CHECKING:
    from classifier import Model, Prediction

REMEMBERED_CHARACTERS = 10_000_000


@contextmanager
def tuned_interpreter() -> Iterator[None]:
    """Rows pass as millions of tuples that form no cycles, and a kernel often needs the GIL for a moment."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(2_000_000)
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


class ModelAnswers:
    """Classifies a repeated name once. It forgets when it is full, so memory stays level."""

    def __init__(self, model: "Model", extras: tuple[str, ...]) -> None:
        from classifier.compiled import THREADS

        self.model, self.extras = model, extras
        offered = [
            "path",
            *["rule"] * bool(model.rules),
            *sorted({name for node in model.hierarchy for name in node.attributes}),
        ]
        for name in extras:
            if name not in offered:
                raise click.ClickException(f'There is no "{name}" to add. Choose from: {", ".join(offered)}.')
        self.answers: dict[object, KetaAnswer] = {}
        self.characters = 0
        self.titles = {node.code: node.title for node in model.hierarchy}
        self.statuses: Counter[str] = Counter()
        self.survey = model.survey()
        self.threads = ThreadPoolExecutor(min(BATCHES_AHEAD, THREADS))

    def accept_coarse(self, coarseness: str) -> None:
        from classifier.proof.coarse import check_coarseness

        check_coarseness(coarseness, self.model.hierarchy)
        self.model.coarseness = coarseness
        if coarseness and not self.model.coarse_gain(coarseness):
            click.echo("The model's labels do not prove such answers, so nothing is 'partial'.", err=True)

    def start_again(self) -> None:
        self.answers, self.characters, self.statuses = {}, 0, Counter()

    def close(self) -> None:
        self.threads.shutdown(cancel_futures=True)

    def __call__(self, items: list[ItemRow]) -> Iterable[KetaAnswer]:
        """Returns at once; the answers are waited for when they are read."""
        return self._counted(
            self.threads.submit(self._by_record if self.model.columns else self._by_name, items)
        )

    def _counted(self, answers: Future[list[KetaAnswer]]) -> Iterator[KetaAnswer]:
        self.statuses.update([answer.status for answer in answers.result()])
        yield from answers.result()

    def _by_record(self, items: list[ItemRow]) -> list[KetaAnswer]:
        return list(map(self._answer, self.model.stream(map(ItemRow.record, items), survey=self.survey)))

    def _by_name(self, items: list[ItemRow]) -> list[KetaAnswer]:
        if self.characters > REMEMBERED_CHARACTERS:
            self.answers, self.characters = {}, 0
        known, keys = self.answers, self._keys(items)
        new = {key: item.text for key, item in zip(keys, items, strict=True) if key not in known}
        matched = None
        if (rules := self.model.rules) and rules.columns:
            matched = (rules.effect(fold(key)) if isinstance(key, str) else key[1] for key in new)
        found = map(self._answer, self.model.stream(new.values(), survey=self.survey, matched=matched))
        known.update(zip(new, found, strict=True))
        self.characters += sum(map(len, new.values())) + 30 * len(new)
        return [known[key] for key in keys]

    def _keys(self, items: list[ItemRow]) -> list[str | tuple[str, RuleEffect]]:
        """Where rules test other columns, a name is remembered together with what they say of its row."""
        if not ((rules := self.model.rules) and rules.columns):
            return [item.text for item in items]
        return [
            (item.text, rules.effect(name, item.others()))
            if rules.reads_cells(name := fold(item.text))
            else item.text
            for item in items
        ]

    def _answer(self, prediction: "Prediction") -> KetaAnswer:
        status, codes, chances = prediction[:3]
        if not codes:
            return KetaAnswer("", "", None, status)
        extras = [self._extra(name, prediction) for name in self.extras] if self.extras else ()
        return KetaAnswer(codes[0], self.titles[codes[0]], chances[0], status, codes[1:], extras)

    def _extra(self, name: str, prediction: "Prediction") -> str:
        if name == "path":
            return path_of(self.model.hierarchy, prediction.code)
        if name == "rule" and self.model.rules:
            deciding = [rule for rule in prediction.rules[:1] if rule.action in ("give", "review")]
            return "".join(f"{rule.name}: {rule.note}" if rule.note else rule.name for rule in deciding)
        return self.model.hierarchy.attribute_of(prediction.code, name)
