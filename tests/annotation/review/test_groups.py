"""One name whose rows point to different codes."""

import re
from html import unescape

import pytest

from annotation.labels.answers import answers_for
from annotation.labels.examples import training_examples
from annotation.labels.records import training_records
from annotation.labels.totals import totals_by_state
from annotation.labels.undo import undo
from annotation.review.bulk import apply_to_ticked
from annotation.review.desk import answer
from annotation.review.groups import groups_in, traits_of
from annotation.rules.proposals import proposals_for
from annotation.training.context.columns import set_context_columns
from annotation.training.context.overview import context_overview
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in
from tests.builders import case_of, code_of, make_project
from tests.classifier.office import as_csv, purchases

ROWS = [
    "Изделие,Печать,5",
    "Изделие,Печать,6",
    "Изделие,Столяр,7",
    "Изделие,Неизвестный,8",
    "Стол новый,Столяр,1",
    "Стол новый,Столяр,2",
]


class Shop:
    def __init__(self, user, run_jobs):
        self.project, self.run_jobs = make_project(user, precision=0.9), run_jobs
        bring_in(self.project, as_csv(purchases(400)), "examples")
        set_context_columns(self.project, ["Поставщик"], by=user)
        self.upload = self.add(*ROWS)

    def add(self, *rows):
        upload = bring_in(self.project, "\n".join(["name,Поставщик,Комната", *rows]))
        bring_up_to_date(self.project)
        self.run_jobs()
        return upload

    @property
    def case(self):
        return case_of(self.project, "Изделие")

    def said(self, upload=None):
        code_of = self.project.tree().code_of
        return [
            (code_of[each.code_id], each.status) for each in answers_for(self.project, upload or self.upload)
        ]

    def rows_by_state(self):
        return {state: total.rows for state, total in totals_by_state(self.project).items() if total.rows}


@pytest.fixture
def shop(user, run_jobs):
    return Shop(user, run_jobs)


def test_only_the_doubtful_rows_wait_and_their_answer_is_not_the_names(shop, user):
    first = shop.said()
    assert first[:3] == [("2.2", "known"), ("2.2", "known"), ("1.1", "known")] and first[3][1] == "review"
    assert shop.case.state == "review" and shop.rows_by_state() == {"known": 3, "auto": 2, "review": 1}
    assert groups_in(case_of(shop.project, "Стол новый")) == []
    groups = {shop.project.tree().code_of[group.code_id]: group for group in groups_in(shop.case)}
    assert traits_of(shop.case, groups["1.1"])[0][:2] == ("Поставщик", ["Столяр"])

    doubtful = [row.item_id for row in groups_in(shop.case)[0].rows if row.outcome.state == "review"]
    action = answer(shop.case, code_of(shop.project, "1.3"), by=user, item_ids=doubtful)
    assert shop.said() == [*first[:3], ("1.3", "decided"), *first[4:]]
    assert shop.case.state == "known" and shop.rows_by_state() == {"known": 3, "auto": 2, "decided": 1}
    taught = [
        each
        for each in training_records(shop.project, ["Поставщик"])
        if "Неизвестный" in each.context.values()
    ]
    assert [each[:2] for each in taught] == [("Изделие", "1.3")]
    assert shop.said(shop.add("Изделие,Мягкий дом,9")) == [("1.2", "known")]

    undo(action, by=user)
    bring_up_to_date(shop.project)
    shop.run_jobs()
    assert shop.case.state == "review" and shop.said()[3][1] == "review"


def test_accepting_in_bulk_is_for_the_rows_at_hand_and_teaches_nothing(shop, user):
    upload = shop.add("Комплект,Неизвестный,10")
    [(code, _)], examples = shop.said(upload), training_examples(shop.project)
    apply_to_ticked(shop.project, {case_of(shop.project, "Комплект").pk: None}, None, by=user)
    assert shop.said(upload) == [(code, "decided")] and training_examples(shop.project) == examples
    assert shop.said(shop.add("Комплект,Мягкий дом,9", "Стул,,3"))[0] == ("1.2", "known")


def test_an_answer_for_the_whole_name_holds_in_any_context(shop, user):
    answer(shop.case, code_of(shop.project, "2"), by=user)
    assert shop.case.groups is None
    assert shop.said(shop.add("Изделие,Компьютер-центр,9")) == [("2", "decided")]


def test_a_rule_from_a_group_asks_for_what_sets_it_apart(shop, signed_in):
    address, code = f"/projects/{shop.project.pk}/", code_of(shop.project, "1.1")
    desk = signed_in.get(f"{address}review/?case={shop.case.pk}&group={code.pk}").text
    link = unescape(re.search(f'href="({address}rules/new/[^"]*)"', desk)[1])
    conditions = signed_in.get(link).context["conditions"]
    assert conditions == [("has", "изделие", ""), ("is", "Столяр", "Поставщик")]


def test_no_rule_is_proposed_against_the_label_of_a_name_that_context_has_opened(shop):
    def proposed():
        return [each.word for each in proposals_for(shop.project)]

    assert "стол" in proposed()
    bring_in(shop.project, "name,code,Поставщик\nСтол для печати,2.2,Печать", "examples")
    shop.add("Стол для печати,Столяр,3")
    assert case_of(shop.project, "Стол для печати").state == "review" and "стол" not in proposed()


def test_the_examples_codes_are_not_offered_as_context(shop):
    assert [column.name for column in context_overview(shop.project)] == ["Поставщик", "Комната"]
