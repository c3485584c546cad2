from annotation.labels.decisions import decide
from annotation.rules.drafts import preview_rule, rule_from
from annotation.rules.files import names_moved, plan_import
from annotation.rules.proposals import proposals_for
from annotation.rules.wording import conditions_in_words
from classifier import Condition, Rule
from tests.annotation.imports.steps import bring_in, fresh
from tests.builders import case_of, code_of


def counts(count):
    return count.names, count.rows, count.amount


def test_the_preview_counts_what_would_be_taken_and_what_contradicts(register, user):
    project = register.project
    decide(case_of(project, "Столы угловые"), code_of(project, "1.2"), by=user)
    register.rule("give", "2.2", ("between", "150..", "cost"))
    reach = preview_rule(project, Rule("give", "1.1", [Condition("has", "стол|тумба")]))
    assert counts(reach.taken) == (2, 3, 103) and counts(reach.recoded) == (1, 2, 3)
    assert [(each.name, each.code_id) for each in reach.contradicted.largest] == [
        ("Тумба", code_of(project, "1.3").pk)
    ]
    assert [each.name for each in reach.overruled.largest] == ["Столы угловые"] and reach.decided == 1


def test_a_rule_starts_from_the_head_of_a_name(register):
    case, code = case_of(register.project, "Шкаф узкий"), code_of(register.project, "2.1")
    assert rule_from(case) == Rule("give", "1.3", [Condition("has", "шкаф")])
    assert rule_from(case, code.pk, "узкий") == Rule("give", "2.1", [Condition("has", "узкий")])


def test_proposals_stop_at_a_contradiction_or_a_rule(register, user):
    def proposed():
        return {each.word: (each.rule.codes, each.waiting) for each in proposals_for(register.project)}

    assert proposed() == {"стол": (("1.1",), 2), "шкаф": (("1.3",), 1), "принтер": (("2.2",), 1)}
    decide(case_of(register.project, "Столы угловые"), code_of(register.project, "1.2"), by=user)
    register.rule("give", "1.3", ("has", "шкаф"))
    assert list(proposed()) == ["принтер"]


def test_a_label_contradicts_only_with_the_rows_that_came_with_it(register):
    project = register.project
    bring_in(project, "name,code,account\nПуф,1.1,10\nПуф,1.2,20\nПуф,1.2,20\nПуф,1.3,30", "examples")

    def contradicted(*conditions):
        reach = preview_rule(project, Rule("give", "1.1", [Condition("has", "пуф"), *conditions]))
        return [(project.tree().code_of[each.code_id], each.rows) for each in reach.contradicted.largest]

    assert contradicted() == [("1.2", 2), ("1.3", 1)]
    assert contradicted(Condition("is", "10", "account")) == []


def test_an_import_counts_only_the_labels_that_its_new_rules_outrank(register):
    register.rule("give", "1.1", ("has", "тумба"))
    register.run_jobs()
    project, same = fresh(register.project), Rule("give", "1.1", [Condition("has", "тумба")])
    assert names_moved(project, plan_import(project, [same], replacing=False)) == (0, 0)
    other = Rule("give", "1.2", [Condition("is", "тумба")])
    assert names_moved(project, plan_import(project, [other], replacing=True)) == (1, 1)


def test_a_leading_word_is_said_once():
    rule = Rule("give", "1.1", [Condition("starts", "desk"), Condition("has", "desk")])
    assert conditions_in_words(rule) == "Name starts with the word “desk”"
