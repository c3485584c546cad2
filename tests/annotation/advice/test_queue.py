import io
import zipfile

import pytest
from django.db.models import F
from django.utils import timezone

import classifier
from annotation.advice.consent import advice_jobs, seek_advice, turn_off, turn_on
from annotation.advice.endpoints import remove_adviser
from annotation.advice.estimate import estimate_for
from annotation.advice.names import advice_counts
from annotation.advisers.store import consent_of
from annotation.audits.evidence import checks_of
from annotation.jobs.control import cancel, retry
from annotation.jobs.queue import enqueue
from annotation.jobs.tasks import prune_jobs
from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from annotation.training.predictions.suggestions import suggest, write_model
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from classifier.adviser.endpoint import Endpoint
from keta.backups.backup import write_table
from tests.advised import codes_of, office  # noqa: F401
from tests.builders import add_examples, add_names
from tests.chat_server import completion, expert, guesser, refusal
from tests.classifier.adviser.jargon import JARGON, NEW, labelled
from tests.classifier.office import names

RIGHT = {name: JARGON[name] for name in NEW}


@pytest.fixture
def advise(office, run_jobs):  # noqa: F811
    def advise(cap=10**6):
        job = turn_on(office.project, office.adviser, cap, by=office.manager)
        run_jobs()
        job.refresh_from_db()
        return job

    office.advise = advise
    return office


def states(project):
    return set(project.cases.filter(text__name__in=NEW).values_list("state", flat=True))


def teach(project, run_jobs):
    add_examples(project, [example[:2] for example in labelled()])
    bring_up_to_date(project)
    run_jobs()


def test_the_estimate_sends_nothing_and_shows_what_is_then_sent(advise):
    estimate = estimate_for(advise.project, advise.adviser)
    assert not advise.server.requests
    advise.advise()
    assert (estimate.names, estimate.requests) == (len(NEW), len(advise.server.requests))
    assert estimate.samples[0].body["messages"] in [body["messages"] for body in advise.server.requests]


def test_names_are_advised_in_the_queues_order_and_get_no_label(advise):
    add_names(advise.project, [NEW[-1]] * 50)
    assert advise.advise().result == {"names": len(NEW), "passed": True}
    assert next(name for name in advise.server.names() if name in NEW) == NEW[-1]
    assert codes_of(advise.project) == RIGHT and states(advise.project) == {"review"}
    assert not Label.objects.exists()
    consent = consent_of(advise.project)
    assert (consent.requests, consent.tokens) == (count := len(advise.server.requests), 500 * count)


def test_a_retraining_keeps_the_advice_and_asks_nothing(advise, run_jobs):
    advise.advise()
    advise.server.requests.clear()
    teach(advise.project, run_jobs)
    assert codes_of(advise.project) == RIGHT and not advise.server.requests


# With some ordinary names the file is like the labelled ones, as `auto` requires.
@pytest.mark.parametrize("office", [[each.text for each in names(120, seed=7)]], indirect=True)
def test_the_site_and_its_downloaded_model_agree_at_any_target(advise, run_jobs):
    teach(advise.project, run_jobs)
    advise.advise()
    for precision, status in ((0.95, "auto"), (0.99, "review"), (0.9, "auto")):
        Project.objects.update(precision=precision)
        bring_up_to_date(project := Project.objects.get())
        run_jobs()
        write_model(active_version(project), file := io.BytesIO())
        downloaded = classifier.load(file).classify(NEW)
        assert downloaded == suggest(project, NEW)
        cases = project.cases.order_by("text_id").filter(text__name__in=NEW)
        assert [(case.state, case.code.code) for case in cases] == [
            (status, each.code) for each in downloaded
        ]
        assert [case.confidence for case in cases] == pytest.approx(
            [p.confidence for p in downloaded], abs=1e-4
        )


def test_the_cap_stops_the_job_and_a_higher_one_resumes_it(advise):
    assert "used up its tokens" in advise.advise(cap=4000).message
    assert consent_of(advise.project).tokens <= 4000
    advised = advise.project.cases.filter(advice__state="given")
    assert advised and all(case.code.code == RIGHT[case.text.name] for case in advised)
    assert advise.advise().state == "done" and codes_of(advise.project) == RIGHT
    assert {advise.server.names().count(name) for name in NEW} == {2}


def test_a_stopped_job_keeps_what_was_paid_for_and_resumes(advise, run_jobs, monkeypatch):
    job, replies = turn_on(advise.project, advise.adviser, 10**6, by=advise.manager), Endpoint.replies

    def stopping(*arguments):
        for each in replies(*arguments):
            if consent_of(advise.project).requests == 4:
                cancel(job)
            yield each

    monkeypatch.setattr("annotation.jobs.run.REPORT_SECONDS", 0)
    monkeypatch.setattr(Endpoint, "replies", stopping)
    run_jobs()
    job.refresh_from_db()
    assert job.state == "cancelled" and consent_of(advise.project).requests == 5
    retry(job)
    run_jobs()
    assert codes_of(advise.project) == RIGHT


@pytest.mark.parametrize("trouble", ["guesses", "refuses"])
def test_a_bad_adviser_changes_no_code(advise, trouble):
    before = codes_of(advise.project)
    advise.server.entry = guesser
    advise.server.mishap = lambda body: trouble == "refuses" and refusal(500)
    job = advise.advise()
    assert (
        job.result == {"names": 0, "passed": False} if trouble == "guesses" else "answered 500" in job.message
    )
    assert codes_of(advise.project) == before and not set(advise.server.names()) & set(NEW)


def test_unusable_replies_are_counted_and_tried_again_on_request(advise, run_jobs):
    advise.server.mishap = lambda body: NEW[0] in str(body) and (200, completion("?"), {})
    advise.advise()
    counts = advice_counts(advise.project, advise.adviser)
    assert counts.unusable and counts.advised + counts.unusable == len(NEW) and not counts.waiting
    advise.server.mishap = lambda body: None
    seek_advice(advise.project, by=advise.manager)
    run_jobs()
    assert codes_of(advise.project) == RIGHT


def test_turning_off_gives_back_ketas_own_answers_and_on_costs_nothing(advise, run_jobs):
    before = codes_of(advise.project)
    advise.advise()
    advise.server.requests.clear()
    turn_off(advise.project, by=advise.manager)
    run_jobs()
    assert codes_of(advise.project) == before
    advise.advise()
    assert codes_of(advise.project) == RIGHT and not advise.server.requests
    remove_adviser(advise.adviser, by=advise.manager)
    run_jobs()
    assert codes_of(advise.project) == before


def test_advice_among_reworded_codes_is_sought_again(advise, run_jobs):
    advise.advise()
    advise.server.requests.clear()
    advise.project.rubricator.codes.filter(code="2.1").update(title="Компьютеры переносные")
    Rubricator.objects.update(revision=F("revision") + 1)
    bring_up_to_date(advise.project)
    run_jobs()
    laptop = next(name for name in NEW if RIGHT[name] == "2.1")
    assert codes_of(advise.project) != RIGHT
    advise.server.entry = expert(Project.objects.get().tree().hierarchy, JARGON)
    advise.advise()
    assert laptop in advise.server.names() and codes_of(advise.project) == RIGHT


def test_spot_checks_made_before_a_switch_prove_nothing_after_it(advise):
    project, case = advise.project, advise.project.cases.first()
    upload = project.corpus.uploads.get()

    def check():
        said = {"case": case, "predicted": case.code, "confidence": 0.9, "answered_at": timezone.now()}
        project.checks.create(upload=upload, method=project.method, draws=[0], **said)
        return len(checks_of(project, upload.pk))

    assert [check(), check()] == [1, 2]
    advise.advise()
    assert check() == 1
    advise.advise(cap=10**7)
    assert check() == 2
    turn_off(project, by=advise.manager)
    assert check() == 1


def test_a_backup_leaves_the_key_out(advise):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        write_table(archive, type(advise.adviser))
        table = archive.read(archive.namelist()[0])
    assert b"sage" in table and b"secret-key" not in table


def test_another_job_of_its_lane_need_not_wait_for_the_end(advise, run_jobs):
    turn_on(advise.project, advise.adviser, 10**6, by=advise.manager)
    other = enqueue(prune_jobs)
    run_jobs()
    first, rest = advice_jobs(advise.project).reverse()
    other.refresh_from_db()
    assert first.finished_at <= other.started_at <= rest.started_at and codes_of(advise.project) == RIGHT
