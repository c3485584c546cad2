from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotation.jobs.models import Job
from annotation.projects.job_access import cancel_job, retry_job, visible_jobs
from annotation.web.guards import Request
from annotation.web.jobs.lines import lines_of, without_repeats

PAGE_SIZE = 50


@require_safe
def jobs(request: Request) -> HttpResponse:
    visible, folded = visible_jobs(request.user), "all" not in request.GET
    listed = (without_repeats(visible) if folded else visible).select_related("created_by").order_by("-id")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "lines": lines_of(list(page), folded=folded), "folded": folded}
    return render(request, "jobs/list.html", context)


@require_safe
def job(request: Request, job_id: int) -> HttpResponse:
    if not request.htmx:
        [line] = lines_of([seen_job(request, job_id)])
        return render(request, "jobs/job.html", {"job": line.job, "line": line})
    found = visible_jobs(request.user).active().filter(pk=job_id).first()
    if found is None:
        return HttpResponseClientRefresh()
    return render(request, "jobs/meter.html", {"job": found})


@require_POST
def cancel(request: Request, job_id: int) -> HttpResponse:
    cancel_job(seen_job(request, job_id), by=request.user)
    return job_changed(request, job_id)


@require_POST
def retry(request: Request, job_id: int) -> HttpResponse:
    return job_changed(request, retry_job(seen_job(request, job_id), by=request.user).pk)


def seen_job(request: Request, job_id: int) -> Job:
    return get_object_or_404(visible_jobs(request.user), pk=job_id)


def job_changed(request: Request, job_id: int) -> HttpResponse:
    return HttpResponseClientRefresh() if request.htmx else redirect("job", job_id)
