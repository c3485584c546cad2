"""Training a project's method with and without a dictionary's unsaved changes, and comparing the two."""

from typing import Any

from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.snapshots import draft_snapshot, snapshots
from annotation.jobs.run import Run
from annotation.labels.examples import training_examples
from annotation.projects.models import Project
from classifier import dictionary as plain
from classifier.messages import gettext_noop
from classifier.model import Model
from classifier.trainer import train

MOST_NAMES = 50_000
SHOWN = 50


def effect_of_changes(dictionary: StoredDictionary, project: Project, run: Run) -> dict[str, Any]:
    examples, hierarchy = training_examples(project), project.tree().hierarchy

    def trained(dictionaries: list[plain.Dictionary], start: float, stage: str) -> Model:
        return train(
            examples,
            hierarchy,
            method=project.method,
            language=project.language or None,
            dictionaries=dictionaries,
            progress=lambda share: run.progress(start + 0.45 * share, stage),
        )

    used = list(project.dictionaries.order_by("id"))
    saved = snapshots(used)
    drafted = [draft_snapshot(d) if d == dictionary else kept for d, kept in zip(used, saved, strict=True)]
    # Both learn from the same labels, so whatever differs comes from the dictionary.
    before = trained(saved, 0, gettext_noop("Training without the changes"))
    after = trained(drafted, 0.45, gettext_noop("Training with the changes"))
    run.progress(0.9, gettext_noop("Comparing the codes"))
    return _on_open_names(project, before, after) | _on_labelled_names(before, after)


def _on_open_names(project: Project, before: Model, after: Model) -> dict[str, Any]:
    cases = project.cases.filter(affected=0, rows__gt=0).order_by("-rows", "id")
    names = list(cases.values_list("text__name", flat=True)[:MOST_NAMES])
    pairs = zip(names, before.classify(names), after.classify(names), strict=True)
    moved = sorted(
        (pair for pair in pairs if pair[1].code != pair[2].code), key=lambda pair: -pair[2].confidence
    )
    return {
        "names": len(names),
        "changed": len(moved),
        "changes": [_change(after, name, old.code, new.code) for name, old, new in moved[:SHOWN]],
    }


def _on_labelled_names(before: Model, after: Model) -> dict[str, Any]:
    """Judged on held-out predictions: a model always knows the labels that it was trained on."""
    was = before.evidence
    old = {name: (code, right) for name, code, right in zip(was.texts, was.predicted, was.right, strict=True)}
    new = zip(after.evidence.texts, after.evidence.predicted, after.evidence.right, strict=True)
    checked = [(name, code, bool(right)) for name, code, right in new if name in old]
    turned = [
        _change(after, name, old[name][0], code) | {"better": right}
        for name, code, right in checked
        if right != old[name][1]
    ]
    better = sum(change["better"] for change in turned)
    return {
        "labelled": len(checked),
        "better": better,
        "worse": len(turned) - better,
        "labelled_changes": turned[:SHOWN],
    }


def _change(model: Model, name: str, old: str | None, new: str | None) -> dict[str, Any]:
    def described(code: str | None) -> dict[str, str] | None:
        return {"code": code, "title": model.hierarchy[code].title} if code else None

    return {"name": name[:300], "before": described(old), "after": described(new)}
