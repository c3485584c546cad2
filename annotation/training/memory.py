"""What a process has worked out for a model version, and need not again."""

import threading
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from annotation.labels.examples import examples_of
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from annotation.training.corrections import Corrections
from annotation.training.likeness import COLUMNS, Likeness, StemIndex
from annotation.training.models import ModelVersion
from annotation.training.recent import decided_since
from annotation.training.versions.store import WARM_MODELS
from classifier.methods.base import Ranking
from classifier.model import RANKED, Model

MOST_CORRECTIONS = 2000
SAMPLE = 2500


class Lesson(NamedTuple):
    """A decided text's vector and its code, with the model's own ranking for it."""

    stems: np.ndarray
    weights: np.ndarray
    position: int
    ranked: np.ndarray
    probabilities: np.ndarray


class Memory:
    def __init__(self, version: ModelVersion) -> None:
        self.version = version
        self._ids: tuple[Tree, np.ndarray] | None = None
        self._lessons: dict[tuple[int, int], list[Lesson]] = {}
        self._corrections: Corrections | None = None
        self._learning = threading.Lock()

    @cached_property
    def likeness(self) -> Likeness:
        # The oldest texts tend to be examples and the newest to be names; rarity should reflect both.
        names = self.version.project.cases.values_list("text__name", flat=True)
        sample = {*names.order_by("text_id")[:SAMPLE], *names.order_by("-text_id")[:SAMPLE]}
        return Likeness(self.version.language, list(sample))

    def code_ids(self, model: Model, tree: Tree) -> np.ndarray:
        """By the model's position; 0 for -1, and for a code removed or retired since the training."""
        if self._ids is None or self._ids[0] is not tree:
            current = {node.code: tree.id_of[node.code] for node in tree.hierarchy if not node.retired}
            self._ids = tree, np.array([*(current.get(code, 0) for code in model.hierarchy.codes), 0])
        return self._ids[1]

    def corrections(self, model: Model, project: Project) -> Corrections | None:
        """Only the cases whose labels changed since the last call are read again."""
        decided = decided_since(project, self.version.labels_at, MOST_CORRECTIONS)
        with self._learning:
            if decided != list(self._lessons):
                fresh = self._learn(model, project, [key[0] for key in decided if key not in self._lessons])
                self._lessons = {key: self._lessons.get(key) or fresh.get(key[0], []) for key in decided}
                self._corrections = self._gathered()
            return self._corrections

    def _gathered(self) -> Corrections | None:
        lessons = [lesson for of_case in self._lessons.values() for lesson in of_case]
        if not lessons:
            return None
        stems, weights, positions, ranked, probabilities = zip(*lessons, strict=True)
        parts = np.concatenate(weights), np.concatenate(stems), np.cumsum([0, *map(len, stems)])
        texts = StemIndex(sparse.csr_array(parts, shape=(len(lessons), COLUMNS)))
        opinions = Ranking(np.array(ranked), np.array(probabilities))
        return Corrections(self.likeness, texts, np.array(positions), opinions)

    def _learn(self, model: Model, project: Project, case_ids: list[int]) -> dict[int, list[Lesson]]:
        examples = [pair for pair in examples_of(project, case_ids) if pair[1].code in model.hierarchy]
        lessons: dict[int, list[Lesson]] = {}
        if examples:
            texts = [example.text for _, example in examples]
            vectors, ranking = self.likeness.vectors(texts), model.method.rank(texts, RANKED)
            stems, weights = (
                np.split(part, vectors.indptr[1:-1]) for part in (vectors.indices, vectors.data)
            )
            for row, (case_id, example) in enumerate(examples):
                position = model.hierarchy.position[example.code]
                lesson = Lesson(stems[row], weights[row], position, *(part[row] for part in ranking))
                lessons.setdefault(case_id, []).append(lesson)
        return lessons


def memory_of(version: ModelVersion) -> Memory:
    # The file's name tells apart two versions that were given the same id one after the other.
    return _memory(version, version.file.name)


@lru_cache(maxsize=WARM_MODELS)
def _memory(version: ModelVersion, file_name: str) -> Memory:
    return Memory(version)
