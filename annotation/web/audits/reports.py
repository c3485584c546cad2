"""Drawing an audit, following it, and reading its result."""

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from annotation.audits.models import Audit
from annotation.audits.results import cancel_audit, finish_audit
from annotation.audits.samples import FEWEST_ROWS, MOST_ROWS, USUAL_ROWS, draw_audit
from annotation.projects.models import Project, Role
from annotation.training.progress import progress_of
from annotation.web.guards import Request, project_page


class SampleForm(forms.Form):
    size = forms.IntegerField(
        label=_("Rows to check"),
        min_value=FEWEST_ROWS,
        max_value=MOST_ROWS,
        initial=USUAL_ROWS,
        help_text=_("100 rows measure the precision to within about 5 points, and 400 to within about 2."),
    )


@project_page(Role.EXPERT)
@require_safe
def audits(request: Request, project: Project) -> HttpResponse:
    return _audits_page(request, project, SampleForm())


@project_page(Role.MANAGER)
@require_POST
def draw(request: Request, project: Project) -> HttpResponse:
    form = SampleForm(request.POST)
    if not form.is_valid():
        return _audits_page(request, project, form)
    return redirect(
        "audit-check", project.pk, draw_audit(project, form.cleaned_data["size"], by=request.user).pk
    )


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
        "ended": project.audits.exclude(state=Audit.State.OPEN).order_by("-id"),
        "automatic": progress_of(project).by_state["auto"].rows,
    }
    return render(request, "audits/list.html", context)
