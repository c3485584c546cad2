from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.jobs.control import cancel
from annotation.jobs.models import Job
from annotation.jobs.runner import run_job


def send(api, here, text, **options):
    file = SimpleUploadedFile("night.csv", text.encode())
    response = api.post(f"/api/v1/{here}/deliveries/", {"file": file, "format": "csv", **options})
    assert response.status_code == 202, response.text
    return f"{here}/deliveries/{response.json()['id']}/"


def test_repeating_at_any_moment_doubles_nothing(things, api, here, run_jobs):
    text, before = "name\nСтол новый\nСтул новый", things.corpus.uploads.count()
    first = send(api, here, text)
    assert send(api, here, text) == first and api.read(first)["state"] == "working"
    run_jobs()
    later = send(api, here, text)
    run_jobs()
    copies = [api.get(f"/api/v1/{each}file/").getvalue().decode("utf-8-sig") for each in (first, later)]
    assert copies[0] == copies[1] and "Стол новый,1.1," in copies[0]
    assert things.corpus.uploads.count() == before + 1
    assert api.read(later)["unsettled"] == copies[1].count(",review,") > 0
    assert things.project.cases.get(text__name="Стол новый").rows == 1


def test_a_question_fails_the_delivery_and_a_repeat_can_answer_it(things, api, here, run_jobs):
    send(api, here, "id,name\n1,Стол январский\n2,Стул январский")
    run_jobs()
    text = "id,name\n1,Ноутбук февральский\n2,Полка февральская"
    asked = send(api, here, text)
    run_jobs()
    assert api.read(asked)["state"] == "failed" and api.read(asked)["message"]
    answered = send(api, here, text, same_ids="add", text_columns="name")
    run_jobs()
    assert api.read(answered)["state"] == "ready"
    assert things.project.cases.filter(text__name__contains="январ", rows=1).count() == 2


def test_a_cancelled_import_stays_cancelled(things, api, here, run_jobs):
    address = send(api, here, "name\nСтол новый")
    run_job(Job.objects.active().get().pk, "tests")
    cancel(Job.objects.active().get(kind="import"))
    run_jobs()
    assert api.read(address)["state"] == "failed"
    assert not things.project.cases.filter(text__name="Стол новый", rows__gt=0).exists()
