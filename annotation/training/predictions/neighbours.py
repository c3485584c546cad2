"""Carrying a decision over to the stored predictions of similar cases."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from annotation.jobs.run import Run
from annotation.labels.models import Action, Case
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.predictions.batches import BATCH, store_predictions, stored
from annotation.training.predictions.project_model import Memory
from annotation.training.predictions.stale_cases import open_to_prediction
from annotation.training.predictions.suggestions import coder_of
from annotation.training.recent import answered_among
from annotation.training.tasks import classify, jobs_under_way
from classifier.likeness import LEAST_LIKENESS, StemIndex

MOST_FOLLOWED = 500
"""After a larger action, it is quicker to predict every case than to look for the similar ones."""
FEWEST_IN_BLOCK, MOST_IN_BLOCK = 20_000, 100_000
DECISIONS_AT_ONCE = 50


class CaseIndex:
    """The likeness vectors of all a project's cases, extended as cases are added."""

    def __init__(self, memory: Memory) -> None:
        self.likeness = memory.likeness
        self.cases = Case.objects.filter(project=memory.version.project_id)
        self.blocks: list[tuple[np.ndarray, StemIndex]] = []
        self.last_vectors = self.likeness.vectors([])
        self.last_case = 0

    def near(self, texts: list[str]) -> set[int]:
        self._catch_up()
        vectors = self.likeness.vectors(texts)
        found: set[int] = set()
        for ids, block in self.blocks:
            for start in range(0, len(texts), DECISIONS_AT_ONCE):
                alike = block.likenesses(vectors[start : start + DECISIONS_AT_ONCE])
                found.update(ids[alike.indices[alike.data > LEAST_LIKENESS]].tolist())
        return found

    def _catch_up(self) -> None:
        # By the cases' ids, since a small file's newer texts may get their cases before a large file's.
        added = sorted(self.cases.filter(id__gt=self.last_case).values_list("id", flat=True))
        for block in batches(added, MOST_IN_BLOCK):
            rows = Case.objects.filter(id__among=block).values_list("id", "text__name")
            case_ids, names = zip(*rows, strict=True)
            ids, vectors = np.array(case_ids), self.likeness.vectors(names)
            # During an import cases come a few at a time, and each block slows every search.
            if self.blocks and len(self.blocks[-1][0]) < FEWEST_IN_BLOCK:
                ids = np.concatenate([self.blocks.pop()[0], ids])
                vectors = sparse.vstack([self.last_vectors, vectors], format="csr")
            self.blocks.append((ids, StemIndex(vectors)))
            self.last_vectors = vectors
            self.last_case = block[-1]


@lru_cache(maxsize=2)
def index_of(memory: Memory) -> CaseIndex:
    return CaseIndex(memory)


def predict_neighbours(run: Run, project: Project, changed: dict[int, str]) -> None:
    """Predict afresh the cases like these (names by id), and these too, in case a decision was undone."""
    coder = coder_of(project)
    by_rows = bool(coder.model.columns)
    # Accepting the predictions of a whole file, or undoing that, says nothing of other names.
    answered = [changed[case_id] for case_id in answered_among(changed.keys(), coder.version.labels_at)]
    if len(answered) <= MOST_FOLLOWED:
        ids = sorted(changed.keys() | (index_of(coder.memory).near(answered) if answered else set()))
    else:
        ids = list(
            open_to_prediction(project.cases.all(), by_rows).order_by("id").values_list("id", flat=True)
        )
    reached = open_to_prediction(Case.objects.all(), by_rows)
    if jobs_under_way(project).of(classify).exists():
        # Cases that the version has yet to reach are left to that job, so that none is recorded twice.
        reached = reached.filter(prediction__model_number=coder.version.number)
    undoings = project.actions.filter(kind=Action.Kind.UNDO)
    for batch in batches(ids, BATCH):
        # The desk's follow-ups run beside a large job, which must not bring back what they have undone.
        undone = None
        while undone != (undone := undoings.count()):
            store_predictions(run, coder_of(project), stored(reached.filter(id__among=batch)))
