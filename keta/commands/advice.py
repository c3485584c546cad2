"""The adviser's options of `keta classify`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

import classifier
from keta.commands.progress import progress_bar

if TYPE_CHECKING:
    from classifier import Model
    from classifier.adviser.counsel import Counsel

REPLIES_NEEDED = 3


def advised(model: "Model", texts: Iterable[str], url: str | None, name: str, folder: Path) -> "Model":
    endpoint = classifier.Endpoint(url, name, os.environ.get("KETA_ADVISER_KEY", "").strip()) if url else None
    try:
        with progress_bar("Asking the adviser") as progress:
            model = classifier.advise(model, texts, endpoint, folder, adviser=name, progress=progress)
    except classifier.RepliesNeeded as waiting:
        click.echo(f"{waiting} Then run this command again.", err=True)
        raise click.exceptions.Exit(REPLIES_NEEDED) from None
    if model.counsel:
        click.echo(_report(model.counsel, folder), err=True)
    return model


def _report(counsel: "Counsel", folder: Path) -> str:
    exam, advice = counsel.exam, counsel.advice.values()
    subject = "labelled names" if exam.on_labels else "lines of the rubricator"
    score = f"{exam.adviser_right} of {exam.questions} {subject} right"
    if exam.own_right is not None:
        score += f" (Keta alone {exam.own_right}, together {exam.together_right})"
    tokens = sum(each.tokens for each in advice)
    outcome = "passed its exam" if exam.passed else "failed its exam, so its advice does not count"
    return (
        f"The adviser {outcome}: {score}.\n"
        f"{folder} holds its replies on {len(advice):,} names, which took {tokens:,.0f} "
        f"tokens. Replies that could not be used: {sum(each.unusable for each in advice):,}."
    )
