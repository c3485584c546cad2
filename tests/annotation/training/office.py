"""An office's names, plain enough that a model is sure of them."""

from annotation.labels.decisions import decide
from annotation.training.versions.schedule import bring_up_to_date
from tests.builders import add_examples, add_names, case_of, code_of, make_project

NOUNS = {"1.1": "Стол", "1.2": "Стул", "1.3": "Шкаф", "2.1": "Ноутбук", "2.2": "Принтер"}
TRAITS = [
    "белый", "черный", "серый", "синий", "красный", "зеленый", "большой", "малый",
    "новый", "старый", "офисный", "школьный", "легкий", "тяжелый", "широкий", "узкий",
    "высокий", "низкий", "складной", "угловой", "простой", "прочный", "дорогой", "дешевый",
]  # fmt: skip
EXAMPLES = [(f"{noun} {trait}", code) for code, noun in NOUNS.items() for trait in TRAITS]
PLAIN = [
    f"{noun} {trait}" for noun in NOUNS.values() for trait in ("желтый", "бежевый", "учебный", "запасной")
]
STRANGE = ["Пуфик мягкий", "Пуфик мягкий круглый", "Пуфик мягкий низкий", "Кулер напольный"]


def office(manager, names=(*PLAIN, *STRANGE), examples=EXAMPLES, **settings):
    """A project with examples and names, its training queued. `bayes` keeps the tests quick."""
    project = make_project(manager, **{"method": "bayes", "precision": 0.9, **settings})
    if examples:
        add_examples(project, examples)
    if names:
        add_names(project, names)
    bring_up_to_date(project, manager)
    return project


def give(project, name, code, by):
    return decide(case_of(project, name), code_of(project, code), by=by)


def standing(project, name):
    case = case_of(project, name)
    return case.state, case.code.code if case.code else None
