"""A small project, and short ways to act on it by names and codes."""

from annotation.labels.answers import answers_for
from annotation.labels.decisions import decide, rule
from annotation.labels.examples import training_examples
from annotation.labels.settlement import CasePrediction, apply_predictions
from annotation.projects.models import Role
from annotation.rubricators.models import Code
from tests.builders import add_examples, add_member, add_names, case_of, code_of, make_project


class Office:
    def __init__(self, manager):
        self.manager = manager
        self.project = make_project(manager)
        self.anna = add_member(self.project, "anna", Role.EXPERT)
        self.boris = add_member(self.project, "boris", Role.EXPERT)

    def names(self, *names):
        return add_names(self.project, names)

    def examples(self, *pairs):
        return add_examples(self.project, pairs)

    def case(self, name):
        return case_of(self.project, name)

    def code(self, code):
        return code and code_of(self.project, code)

    def predict(self, name, chances, *, sure=False):
        suggestions = [[self.code(code).pk, chance] for code, chance in chances.items()]
        apply_predictions(self.project, 1, {self.case(name).pk: CasePrediction(suggestions, sure=sure)})

    def decide(self, name, code, by=None, **options):
        return decide(self.case(name), self.code(code), by=by or self.anna, **options)

    def rule(self, name, *codes):
        return rule(self.case(name), [self.code(code) for code in codes], by=self.manager)

    def standing(self, name):
        case = self.case(name)
        return case.state, case.code and case.code.code

    def lessons(self):
        return {(each.text, each.code): each.votes for each in training_examples(self.project)}

    def answers(self, upload):
        codes = dict(Code.objects.values_list("pk", "code"))
        return [(codes.get(each.code_id), each.status) for each in answers_for(self.project, upload)]

    def set(self, **fields):
        vars(self.project).update(fields)
        self.project.save()
