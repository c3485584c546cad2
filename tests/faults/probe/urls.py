import json

from django.http import JsonResponse
from django.urls import path

from annotation.jobs.kinds import KINDS
from annotation.jobs.queue import enqueue, send
from keta import urls


def start(request, kind):
    return JsonResponse({"id": enqueue(KINDS[kind], by=request.user, **json.loads(request.body)).pk})


def repeat_message(request, job_id, lane):
    return JsonResponse({"sent": send(job_id, lane)})


handler500 = urls.handler500
urlpatterns = [
    path("probe/start/<kind>/", start),
    path("probe/repeat/<int:job_id>/<lane>/", repeat_message),
    *urls.urlpatterns,
]
