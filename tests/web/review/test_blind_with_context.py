from django.test import Client
from django.urls import reverse

from annotation.projects.models import Role
from annotation.review.blind import blind_report
from annotation.training.context.columns import set_context_columns
from annotation.training.predictions.explanations import explain
from tests.annotation.imports.steps import bring_in
from tests.builders import add_member, case_of, code_of, make_project
from tests.classifier.office import as_csv, purchases

NAME = "Стол угловой невиданный"


def test_two_people_answer_a_name_that_is_coded_by_its_rows(user, signed_in, run_jobs):
    project = make_project(user, precision=0.999, blind_share=1)
    anna = Client()
    anna.force_login(add_member(project, "anna", Role.EXPERT))
    bring_in(project, as_csv(purchases(300)), "examples")
    bring_in(project, f"name,Поставщик\n{NAME},Столяр")
    set_context_columns(project, ["Поставщик"], by=user)
    run_jobs()
    project.refresh_from_db()
    case = case_of(project, NAME)
    assert case.groups and case.state == "review"
    code = case.code.code

    def answer(client):
        shown = client.get(reverse("desk", args=[project.pk]), {"case": case.pk}).context
        form = {
            "code": code_of(project, code).pk,
            "revision": shown["case"].revision,
            "items": ",".join(map(str, shown.get("chosen") or ())),
        }
        return client.post(reverse("desk-answer", args=[project.pk, case.pk]), form).context.get("case")

    assert answer(signed_in) != case
    assert NAME not in [precedent.text for precedent in explain(project, NAME, code).precedents]
    answer(anna)
    assert blind_report(project).overall[:2] == (1, 1)
    assert NAME in [precedent.text for precedent in explain(project, NAME, code).precedents]
