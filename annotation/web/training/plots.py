"""The dashboard's charts."""

from typing import Any

from django.utils.translation import gettext as _

from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.progress import CodingProgress
from annotation.web.charts import Chart, axis, line, line_chart
from classifier.hierarchy import Hierarchy, Node

State = Case.State
VERSIONS_PLOTTED = 50
COLOURS = {
    State.DECIDED: "good",
    State.KNOWN: "mint",
    State.RULE: "violet",
    State.NO_CODE: "muted",
    State.AUTO: "info",
    State.PARTIAL: "info",
    State.REVIEW: "amber",
    State.COLLISION: "bad",
    State.PENDING: "line",
}


def progress_chart(progress: CodingProgress) -> Chart:
    measures = {"rows": _("Rows")} | ({"amount": _("Money")} if progress.all.amount > 0 else {})
    whole = [getattr(progress.all, measure) for measure in measures]
    series = []
    for state, colour in COLOURS.items():
        totals = progress.by_state[state]
        if totals.rows:
            values = [getattr(totals, measure) for measure in measures]
            shares = [value / total for value, total in zip(values, whole, strict=True)]
            series.append({"label": str(state.label), "colour": colour, "data": shares, "values": values})
    return {"type": "bar", "labels": list(measures.values()), "series": series}


def precision_chart(version: ModelVersion, target: float, threshold: float | None) -> Chart | None:
    if not version.curve:
        return None
    cuts, coverage, precision, lower_bound = zip(*version.curve, strict=True)
    reached = [
        point
        for point, cut in zip(zip(coverage, precision, strict=True), cuts, strict=True)
        if threshold and cut >= threshold
    ]
    return line_chart(
        axis(_("Share of names, surest first"), percent=True, min=0, max=1),
        axis(_("Precision"), percent=True, max=1),
        line(_("Automatic up to here"), reached[-1:], "info", "point"),
        line(_("Measured"), zip(coverage, precision, strict=True), "accent"),
        line(_("At least"), zip(coverage, lower_bound, strict=True), "line-strong"),
        line(_("Target"), [(0, target), (1, target)], "bad", "dashed"),
    )


def versions_chart(project: Project) -> Chart | None:
    versions = project.model_versions.order_by("-number").values_list("number", "figures")[:VERSIONS_PLOTTED]
    measured = [(str(number), figures) for number, figures in reversed(versions) if figures.get("texts")]
    if not measured:
        return None
    titles = {
        "top5": (_("Right among five"), "line-strong"),
        "top1": (_("Right at first try"), "accent"),
        "auto": (_("Automatic"), "info"),
    }
    return line_chart(
        axis(_("Version"), type="category", offset=True),
        axis(_("Share of names"), percent=True, min=0, max=1),
        *(
            line(title, [(number, figures[name]) for number, figures in measured], colour, "dotted")
            for name, (title, colour) in titles.items()
        ),
    )


def confusions_of(version: ModelVersion) -> list[dict[str, Any]]:
    project = version.project
    nodes = (
        project.tree().hierarchy if project.rubricator_id == version.inputs["rubricator"] else Hierarchy([])
    )

    def node(code: str) -> Node:
        return nodes[code] if code in nodes else Node(code, "")

    return [
        {"given": node(given), "predicted": node(predicted), "texts": texts}
        for given, predicted, texts in version.confusions
    ]
