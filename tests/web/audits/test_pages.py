from django.urls import reverse

from tests.annotation.audits.files import FOREIGN
from tests.annotation.training.office import PLAIN, office


def test_an_audit_is_blind_until_it_ends(signed_in, user, run_jobs):
    project = office(user, names=[PLAIN[0], PLAIN[4]] * 10)
    run_jobs()
    assert "errorlist" in signed_in.post(reverse("audit-draw", args=[project.pk]), {"size": 3}).text
    question = signed_in.post(reverse("audit-draw", args=[project.pk]), {"size": 20}, follow=True)
    audit, first = question.context["audit"], question.context["check"]
    assert first.case.text.name in question.text and "%" not in question.text

    def answer(check, **data):
        return signed_in.post(
            reverse("audit-answer", args=[project.pk, audit.pk, check.pk]), data, follow=True
        )

    second = answer(first, code=first.predicted_id).context["check"]
    assert signed_in.get(reverse("audit", args=[project.pk, audit.pk])).url == reverse(
        "audits", args=[project.pk]
    )
    result = answer(second, no_code="").text
    assert "Target missed" in result and "50.0%" in result and "No code fits" in result
    assert "Lift the limit" in signed_in.get(reverse("project-settings", args=[project.pk])).text
    signed_in.post(reverse("threshold-lift", args=[project.pk]))
    project.refresh_from_db()
    assert project.least_threshold == 0


def test_the_desk_asks_a_spot_check_blind_and_again_after_an_undo(
    signed_in, user, run_jobs, django_capture_on_commit_callbacks
):
    project = office(user, names=FOREIGN)
    run_jobs()

    def post(route, *ids, **data):
        with django_capture_on_commit_callbacks(execute=True):
            return signed_in.post(
                reverse(route, args=[project.pk, *ids]), data, headers={"HX-Request": "true"}
            )

    def answer(page):
        case = page.context["case"]
        return post("desk-answer", case.pk, code=case.code_id, revision=case.revision)

    page = signed_in.get(reverse("desk", args=[project.pk]))
    for _ in range(9):
        assert "Spot check<" not in page.text
        page = answer(page)
    options = page.text.partition('id="answer"')[2].partition('class="options"')[2]
    assert "Spot check<" in page.text and "aria-current" not in options and "%" not in options
    skipped = page.context["case"]
    page = post("desk-skip", skipped.pk)
    check = page.context["check"]
    assert check.case != skipped and project.checks.get() == check
    assert "Spot check<" not in answer(page).text
    check.refresh_from_db()
    assert (
        check.right
        and "Spot checks: 1."
        in signed_in.get(reverse("file-estimate", args=[project.pk, check.upload_id])).text
    )
    assert post("desk-undo", action=check.action_id).context["check"] == check


def test_the_desk_says_when_the_expert_may_stop(signed_in, user, run_jobs):
    project = office(user, names=FOREIGN[:5])
    run_jobs()
    address = reverse("target-reached", args=[project.pk])
    assert address in signed_in.get(reverse("desk", args=[project.pk])).text
    assert "may stop" not in signed_in.get(address).text
    for case in project.cases.filter(rows__gt=0):
        given = {"code": case.code_id, "revision": case.revision}
        signed_in.post(reverse("desk-answer", args=[project.pk, case.pk]), given)
    assert "may stop" in signed_in.get(address).text
