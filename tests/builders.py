"""Small projects for tests, written straight into the database."""

from hashlib import md5

from annotation.accounts.models import User
from annotation.corpora.models import Corpus, Item, Text, Upload
from annotation.projects.models import Membership, Project, Role
from annotation.rubricators.models import Code, Rubricator
from classifier.text.identity import fold

CODES = [
    ("1", "Мебель", None),
    ("1.1", "Столы", "1"),
    ("1.2", "Стулья и кресла", "1"),
    ("1.3", "Шкафы", "1"),
    ("2", "Техника", None),
    ("2.1", "Ноутбуки", "2"),
    ("2.2", "Принтеры", "2"),
]


def make_user(name="manager", **fields):
    return User.objects.create_user(name, password="correct horse battery", **fields)


def make_rubricator(codes=CODES, owner=None):
    rubricator = Rubricator.objects.create(name="Имущество", owner=owner)
    made = {}
    for code, title, parent in codes:
        made[code] = Code.objects.create(
            rubricator=rubricator, code=code, title=title, parent=made.get(parent)
        )
    return rubricator


def make_project(manager, name="Office", codes=CODES, **fields):
    corpus = Corpus.objects.create(name=name)
    project = Project.objects.create(
        name=name, corpus=corpus, rubricator=make_rubricator(codes, manager), **fields
    )
    Membership.objects.create(project=project, user=manager, role=Role.MANAGER)
    return project


def add_member(project, name, role):
    user = make_user(name)
    Membership.objects.create(project=project, user=user, role=role)
    return user


def code_of(project, code):
    return project.rubricator.codes.get(code=code)


def add_names(project, names, *, counted=True):
    """An imported upload with one row a name, and the cases of its texts."""
    from annotation.labels.cases import open_cases

    upload = Upload.objects.create(corpus=project.corpus, name="names.csv", state=Upload.State.IMPORTED)
    for row, name in enumerate(names, 2):
        text, _ = Text.objects.get_or_create(
            corpus=project.corpus,
            digest=md5(fold(name).encode()).hexdigest(),
            defaults={"name": name, "folded": fold(name)},
        )
        Item.objects.create(upload=upload, text=text, row=row, counted=counted)
    open_cases(project, list(upload.items.values_list("text_id", flat=True).distinct()))
    return upload


def add_examples(project, pairs):
    """Labels from a file, one vote for each (name, code)."""
    from collections import Counter

    from annotation.labels.file_labels import record_file_labels

    upload = add_names(project, [name for name, _ in pairs], counted=False)
    items = upload.items.order_by("row")
    votes = Counter(
        (item.text_id, code_of(project, code).pk) for item, (_, code) in zip(items, pairs, strict=True)
    )
    record_file_labels(project, upload, votes)
    return upload


def case_of(project, name):
    return project.cases.get(text__folded=fold(name))
