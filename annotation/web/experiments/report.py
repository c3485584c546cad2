"""An experiment's report."""

from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.experiments.lifecycle import adopt_method
from annotation.experiments.workbook import report_workbook
from annotation.exports.downloads import attachment
from annotation.labels.cases import cases_named
from annotation.messages import render_message
from annotation.projects.models import Project, Role
from annotation.web.charts import Chart, axis, line, line_chart, shade
from annotation.web.guards import Request, project_page
from annotation.web.training.options import option_named, value_title
from classifier.methods import Option

FIGURES = ("accuracy", "macro_precision", "macro_recall", "macro_f1", "top5")
PAIRS_SHOWN, MISSES_SHOWN = 10, 20
LOGARITHMIC_FROM = 20
"""Swept values that differ so many times are plotted on a logarithmic axis."""


@project_page(Role.VIEWER)
@require_safe
def experiment(request: Request, project: Project, experiment_id: int) -> HttpResponse:
    shown = get_object_or_404(project.experiments, pk=experiment_id)
    context: dict[str, Any] = {"experiment": shown, "report": shown.report}
    if report := shown.report:
        results = sorted(report["methods"], key=lambda result: (not result["best"], -result["accuracy"]))
        for result in results:
            result["figures"] = [(result[name], *result["intervals"][name]) for name in FIGURES]
        context |= {
            "results": results,
            "failures": [(failure["method"], render_message(failure)) for failure in report["failures"]],
            "curves": [_shown_curve(curve) for curve in report["curves"]],
        }
        if results:
            wanted = (result for result in results if result["method"] == request.GET.get("method"))
            context |= _errors_of(project, next(wanted, results[0]))
    return render(request, "experiments/experiment.html", context)


@project_page(Role.VIEWER)
@require_safe
def download(request: Request, project: Project, experiment_id: int) -> FileResponse:
    workbook = report_workbook(get_object_or_404(project.experiments, pk=experiment_id))
    return attachment(workbook, f"experiment-{experiment_id}.xlsx")


@project_page(Role.MANAGER)
@require_POST
def adopt(request: Request, project: Project, experiment_id: int) -> HttpResponse:
    adopt_method(
        get_object_or_404(project.experiments, pk=experiment_id),
        request.POST.get("method", ""),
        by=request.user,
    )
    messages.success(request, _("The method is adopted. Keta is training a version with it."))
    return redirect("models", project.pk)


def _errors_of(project: Project, result: dict[str, Any]) -> dict[str, Any]:
    missed = result["missed"][:MISSES_SHOWN]
    cases = cases_named(project, [miss["text"] for miss in missed], "id")
    matrix = result["confusion"]
    return {
        "chosen": result,
        "matrix": [
            (label, [(texts, _shade_in(row, texts)) for texts in row])
            for label, row in zip(matrix["labels"], matrix["rows"], strict=True)
        ],
        "confusions": result["confused"][:PAIRS_SHOWN],
        "missed": [(miss, cases.get(miss["text"], [None])[0]) for miss in missed],
    }


def _shade_in(row: list[float], texts: float) -> int:
    """By the root of its share in the row, so that rare errors still show."""
    return max(shade(texts**0.5, 0, sum(row) ** 0.5), 1) if texts else 0


def _shown_curve(curve: dict[str, Any]) -> tuple[str, str, Chart]:
    option = option_named(curve["method"], curve["option"])
    return curve["method"], _(option.title), _sweep_chart(curve, option)


def _sweep_chart(curve: dict[str, Any], option: Option) -> Chart:
    values = [point["value"] for point in curve["points"]]
    scale: dict[str, Any]
    if isinstance(values[0], str | bool):
        values = [value_title(option, value) for value in values]
        scale = {"type": "category", "offset": True}
    else:
        wide = 0 < values[0] * LOGARITHMIC_FROM <= values[-1]
        scale = {"type": "logarithmic" if wide else "linear", "min": values[0], "max": values[-1]}

    def points(figure: str) -> list[tuple[Any, float]]:
        return [(value, point[figure]) for value, point in zip(values, curve["points"], strict=True)]

    return line_chart(
        axis(_(option.title), **scale),
        axis(_("Share of names"), percent=True),
        line(_("Accuracy"), points("accuracy"), "accent", "dotted"),
        line(_("Macro F1"), points("macro_f1"), "info", "dotted"),
        line(_("Lower bound"), points("low"), "line-strong", "dashed"),
        line(_("Upper bound"), points("high"), "line-strong", "dashed"),
    )
