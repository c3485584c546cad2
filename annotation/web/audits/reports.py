"""Each file's estimate, and drawing, following and reading a round of spot checks."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from annotation.audits.estimates import estimate_for, target_reached
from annotation.audits.models import Audit
from annotation.audits.results import cancel_audit, finish_audit
from annotation.audits.samples import FEWEST_ROWS, MOST_ROWS, USUAL_ROWS, draw_audit
from annotation.corpora.models import Upload
from annotation.imports.files.uploads import uploads_of
from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.training.proofs import files_of
from annotation.web.guards import Request, project_page


class SampleForm(forms.Form):
    upload = forms.ModelChoiceField(
        Upload.objects.none(), label=_("File"), required=False, empty_label=_("All files")
    )
    scope = forms.ChoiceField(label=_("Draw from"), choices=Audit.Scope, required=False)
    size = forms.IntegerField(
        label=_("Rows to check"),
        min_value=FEWEST_ROWS,
        max_value=MOST_ROWS,
        initial=USUAL_ROWS,
        help_text=_("100 rows measure the precision to within about 5 points, and 400 to within about 2."),
    )
    by_money = forms.BooleanField(label=_("In proportion to money"), required=False)

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        self.fields["upload"].queryset = files_of(project)  # type: ignore[attr-defined]

    def clean_scope(self) -> str:
        return self.cleaned_data["scope"] or Audit.Scope.AUTO


@project_page(Role.VIEWER)
@require_safe
def estimate(request: Request, project: Project, upload_id: int) -> HttpResponse:
    found = estimate_for(project, get_object_or_404(uploads_of(project), pk=upload_id))
    context = {"estimate": found, "grounds": translated(found.grounds) if found.grounds else ""}
    return render(request, "audits/estimate.html", context)


@project_page(Role.VIEWER)
@require_safe
def target(request: Request, project: Project) -> HttpResponse:
    """The desk asks now and then, so that no answer waits for the estimate."""
    return render(request, "audits/target.html", {"reached": target_reached(project)})


@project_page(Role.EXPERT)
@require_safe
def audits(request: Request, project: Project) -> HttpResponse:
    form = SampleForm(project)
    form.initial = {name: request.GET[name] for name in ("upload", "scope") if name in request.GET}
    return _audits_page(request, project, form)


@project_page(Role.MANAGER)
@require_POST
def draw(request: Request, project: Project) -> HttpResponse:
    form = SampleForm(project, request.POST)
    if not form.is_valid():
        return _audits_page(request, project, form)
    return redirect("audit-check", project.pk, draw_audit(project, **form.cleaned_data, by=request.user).pk)


@project_page(Role.EXPERT)
@require_safe
def audit(request: Request, project: Project, audit_id: int) -> HttpResponse:
    shown = get_object_or_404(project.audits, pk=audit_id)
    if shown.state == Audit.State.OPEN:
        # Keta's answers stay hidden until the end.
        return redirect("audits", project.pk)
    answered = shown.checks.exclude(answered_at=None).select_related(
        "case__text", "predicted", "answer", "answered_by"
    )
    checks = sorted(answered, key=lambda check: (check.right, -check.confidence))
    return render(request, "audits/audit.html", {"audit": shown, "checks": checks})


@project_page(Role.MANAGER)
@require_POST
def finish(request: Request, project: Project, audit_id: int) -> HttpResponse:
    finish_audit(get_object_or_404(project.audits, pk=audit_id), by=request.user)
    return redirect("audit", project.pk, audit_id)


@project_page(Role.MANAGER)
@require_POST
def cancel(request: Request, project: Project, audit_id: int) -> HttpResponse:
    cancel_audit(get_object_or_404(project.audits, pk=audit_id), by=request.user)
    return redirect("audits", project.pk)


def counts_of(audit: Audit) -> dict[str, int]:
    return audit.checks.aggregate(names=Count("id"), answered=Count("answered_at"))


def _audits_page(request: Request, project: Project, form: SampleForm) -> HttpResponse:
    under_way = project.audits.filter(state=Audit.State.OPEN).first()
    context = {
        "form": form,
        "audit": under_way,
        "counts": counts_of(under_way) if under_way else None,
        "ended": project.audits.exclude(state=Audit.State.OPEN).select_related("upload").order_by("-id"),
        "files": files_of(project).reverse(),
    }
    return render(request, "audits/list.html", context)
