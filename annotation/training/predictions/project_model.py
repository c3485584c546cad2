"""A version's model, given all that the project has learned since: decisions, codes, target and limit."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from annotation.labels.examples import examples_of
from annotation.labels.models import LABELLED
from annotation.labels.project_rules import rules_in_force
from annotation.labels.settlement import CasePrediction
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.predictions.counsel import counsel_of
from annotation.training.predictions.stale_cases import stamp_of
from annotation.training.proofs import proofs_of
from annotation.training.recent import decided_since
from annotation.training.versions.store import WARM_MODELS, model_of
from classifier.corrections import Corrections
from classifier.likeness import Likeness
from classifier.model import Model, cut
from classifier.proof.terms import Proofs
from classifier.records import Cells
from classifier.status import CONTEXT_AND_LABELS, UNLABELLED, RuleEffect
from classifier.text.identity import fold

MOST_CORRECTIONS = 2000
SAMPLE = 2500


class ProjectModel:
    def __init__(self, project: Project, version: ModelVersion) -> None:
        self.project, self.version, self.memory = project, version, memory_of(version)
        # The stamp is read first: if the rules change in between, the predictions count as stale.
        self.stamp, self.rules = stamp_of(project, version), rules_in_force(project)
        trained = model_of(version)
        self.model = replace(
            trained,
            hierarchy=project.tree().hierarchy,
            precision=project.precision,
            least_threshold=project.least_threshold,
            coarseness=project.coarseness,
            corrections=self.memory.corrections(trained, project),
            rules=self.rules.book if self.rules else None,
        )
        self.model.counsel = counsel_of(project, version, self.model)
        # A new target needs no training: the same evidence gives its threshold.
        if version.active and version.precision != project.precision:
            version.precision = project.precision
            version.threshold = trained.evidence.threshold_for(version.precision)
            version.figures = trained.evidence.figures(version.precision)
            version.save(update_fields=["precision", "threshold", "figures"])

    def propose(self, texts: list[str]) -> Iterator[CasePrediction]:
        effects = [self.rules.book.effect(fold(text)) for text in texts] if self.rules else None
        return (prediction for prediction, _ in self.propose_for_rows(texts, None, effects))

    def propose_for_rows(
        self, texts: list[str], cells: Sequence[Cells] | None, effects: Sequence[RuleEffect] | None
    ) -> Iterator[tuple[CasePrediction, int]]:
        """Each with what it has weighed."""
        id_of = self.project.tree().id_of
        forecasts = list(
            self.model.forecast(texts, cells, effects, proofs=Proofs.of(proofs_of(self.project, texts)))
        )
        chances = iter(cut([chance for forecast in forecasts for chance in forecast.probabilities]).tolist())
        # The model is not calibrated on its own examples, open again if their labels were taken back.
        for forecast, taught in zip(forecasts, self.model.known.find(list(map(fold, texts))), strict=True):
            suggestions = [[id_of[code], next(chances)] for code in forecast.codes]
            ancestor = forecast.ancestor and [id_of[forecast.ancestor[0]], round(forecast.ancestor[1], 4)]
            sure = forecast.sure and (taught is UNLABELLED or forecast.weighed == CONTEXT_AND_LABELS)
            yield (
                CasePrediction(
                    suggestions,
                    ancestor,
                    sure,
                    forecast.corrected,
                    partial=forecast.partial,
                    stamp=self.stamp,
                ),
                forecast.weighed,
            )


class Memory:
    """What a process has worked out for a version, and need not again."""

    def __init__(self, version: ModelVersion) -> None:
        self.version = version
        self._decisions: dict[tuple[int, int], list[tuple[str, str]]] = {}
        self._corrections: Corrections | None = None
        self._learning = threading.Lock()

    @cached_property
    def likeness(self) -> Likeness:
        # Only texts that the training saw, so that every process weighs words alike.
        cases = self.version.project.cases.filter(text_id__lte=self.version.data.get("last_text", 2**62))
        # The oldest texts tend to be examples and the newest to be names; rarity should reflect both.
        names = cases.values_list("text__name", flat=True)
        sample = {*names.order_by("text_id")[:SAMPLE], *names.order_by("-text_id")[:SAMPLE]}
        return Likeness(self.version.language, list(sample))

    def corrections(self, model: Model, project: Project) -> Corrections | None:
        """Only the cases whose labels changed since the last call are read again."""
        decided = decided_since(project, self.version.labels_at, MOST_CORRECTIONS)
        with self._learning:
            if decided != list(self._decisions):
                fresh: dict[int, list[tuple[str, str]]] = {}
                new = [key[0] for key in decided if key not in self._decisions]
                if model.context:
                    # An answer for some rows would pull the name's other rows, whose context differs.
                    whole = project.cases.filter(
                        LABELLED, pk__among=new, decision__isnull=False, groups__isnull=True
                    )
                    new = list(whole.values_list("pk", flat=True))
                for case_id, example in examples_of(project, new):
                    fresh.setdefault(case_id, []).append((example.text, example.code))
                self._decisions = {key: self._decisions.get(key) or fresh.get(key[0], []) for key in decided}
                pairs = [pair for of_case in self._decisions.values() for pair in of_case]
                self._corrections = Corrections(model.method, self.likeness, pairs, self._corrections)
            return self._corrections


def memory_of(version: ModelVersion) -> Memory:
    # The file's name tells apart two versions that were given the same id one after the other.
    return _memory(version, version.file.name)


@lru_cache(maxsize=WARM_MODELS)
def _memory(version: ModelVersion, file_name: str) -> Memory:
    return Memory(version)
