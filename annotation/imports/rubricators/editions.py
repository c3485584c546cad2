"""Planning a project's move to a new edition of its rubricator."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count

from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.job_kinds import upload_job
from annotation.imports.models import Import
from annotation.imports.rubricators.drafts import hold_for_answer, read_key_draft
from annotation.jobs.run import Run
from annotation.labels.models import Label
from annotation.projects.models import Project
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import tree_of
from annotation.training.context.columns import set_key
from classifier.hierarchy import Node
from classifier.messages import InputError, gettext_noop
from workbooks.codes import spelling_of
from workbooks.transitions.reader import KeyDraft


class Passage(NamedTuple):
    old: Node
    successors: list[Node]
    texts: int


@dataclass
class Plan:
    """What would become of the codes that the project's labels use, those with most texts first."""

    carried: list[Passage] = field(default_factory=list)
    split: list[Passage] = field(default_factory=list)
    lost: list[Passage] = field(default_factory=list)


def plan_move(project: Project, edition: Rubricator, key: Upload | None = None) -> Plan:
    old, new = project.tree(), tree_of(edition)
    successors = Successors(edition, transitions_in(key))
    labels = Label.objects.live().filter(action__project=project, code__rubricator=project.rubricator)
    plan = Plan()
    for code_id, texts in (
        labels.values_list("code").annotate(texts=Count("case", distinct=True)).order_by("-texts")
    ):
        heirs = [new.hierarchy[code] for code in successors.of(old.code_of[code_id])]
        fate = plan.carried if len(heirs) == 1 else plan.split if heirs else plan.lost
        fate.append(Passage(old.node(code_id), heirs, texts))
    return plan


@upload_job("import-key", gettext_noop("Reading the transition key"))
def import_key(run: Run, import_: Import) -> dict[str, Any]:
    draft = read_key_draft(import_)
    if draft.question:
        return hold_for_answer(run, import_, draft)
    pairs = draft.pairs
    with run.step():
        Import.objects.filter(pk=import_.pk).update(transitions=pairs, preview=[draft.to_json()])
        states.move(import_.upload, states.FINISH, rows=len(pairs))
        if import_.key_column:
            _explain_column(run, import_, draft)
    return {"pairs": len(pairs)}


def _explain_column(run: Run, import_: Import, draft: KeyDraft) -> None:
    assert import_.rubricator
    successors = Successors(import_.rubricator, draft.pairs)
    pairs = [(old, successors.tree.id_of[new]) for old in successors.by_key for new in successors.of(old)]
    Import.objects.filter(pk=import_.pk).update(old_titles=draft.old_titles)
    set_key(import_.project, import_.key_column, pairs, import_.upload.name, by=run.job.created_by)


class Successors:
    """A code that the key does not mention stays itself, if the new edition has it."""

    def __init__(self, edition: Rubricator, transitions: Sequence[Sequence[str]]) -> None:
        self.tree, self.matcher = tree_of(edition), matcher_of(edition)
        self.by_key = defaultdict(list)
        for old, new in transitions:
            self.by_key[old].append(new)

    def of(self, old: str) -> list[str]:
        listed = [
            code for written in self.by_key.get(old, [old]) for code in self.matcher.match(written, False)
        ]
        if self.by_key and old not in self.by_key:
            # Editions that need a key number things differently: `14 1110` is not `14.11.10`.
            listed = [code for code in listed if spelling_of(code) == spelling_of(old)]
        heirs = dict.fromkeys(self.tree.heirs.get(code, code) for code in listed)
        return [code for code in heirs if not self.tree.hierarchy[code].retired]


def transitions_in(key: Upload | None) -> list[list[str]]:
    if key is None:
        return []
    if (key.purpose, key.state) != (Upload.Purpose.KEY, Upload.State.IMPORTED):
        raise InputError(gettext_noop("“%(name)s” has not been read as a transition key."), name=key.name)
    return Import.objects.get(upload=key).transitions
