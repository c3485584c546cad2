"""What a model may learn from: files' votes and people's decisions, never predictions."""

from collections.abc import Iterable, Iterator

from annotation.labels.models import Case, Label
from annotation.labels.verdict import verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from classifier.examples import Example


def training_examples(project: Project) -> list[Example]:
    labels = Label.objects.filter(action__project=project)
    return [example for _, example in examples_of(project, labels.values_list("case_id", flat=True))]


def examples_of(project: Project, case_ids: Iterable[int]) -> Iterator[tuple[int, Example]]:
    """Each example with its case's id. Colliding labels count in proportion to their votes."""
    if project.rubricator is None:
        return
    code_of = project.tree().code_of
    for batch in batches(sorted(set(case_ids)), 5000):
        verdicts = verdicts_for(project, batch)
        for case_id, name in (
            Case.objects.filter(pk__among=verdicts).order_by("pk").values_list("pk", "text__name")
        ):
            for code_id, votes in verdicts[case_id].lessons().items():
                if code_id is not None:
                    yield case_id, Example(name, code_of[code_id], votes)
