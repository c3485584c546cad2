"""The page where a manager chooses the desk's columns and attributes."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from annotation.projects.models import Project, Role
from annotation.review.columns import headers_of
from annotation.review.desk_fields import choose_fields, chosen_fields
from annotation.web.guards import Request, project_page


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.MANAGER)
def fields_page(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        choose_fields(project, request.POST.getlist("column"), request.POST.getlist("attribute"))
        return redirect("desk", project.pk)
    chosen = chosen_fields(project)
    shown, hidden = (
        (chosen.columns, chosen.hidden_attributes) if chosen else (request.GET.getlist("column"), [])
    )
    attributes = project.tree().attribute_names if project.rubricator else []
    groups = [
        ("column", _("Columns of the files"), [(header, header in shown) for header in headers_of(project)]),
        ("attribute", _("Attributes of the codes"), [(name, name not in hidden) for name in attributes]),
    ]
    return render(request, "review/desk_fields.html", {"groups": groups})
