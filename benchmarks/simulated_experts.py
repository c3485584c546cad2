"""Experts who know every answer and count their seconds. Import it after Django is set up."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any
from unittest.mock import patch

import numpy as np

from annotation.accounts.models import User
from annotation.audits.checks import note_answer
from annotation.audits.desk_checks import open_check
from annotation.jobs.runner import run_due_jobs
from annotation.labels.cases import case_with_text
from annotation.labels.models import OPEN, Case
from annotation.labels.seconds import FIRST, LIST, LISTED, OTHER, SEARCH
from annotation.labels.signals import labels_changed
from annotation.review.code_lists import CodeList, confirm
from annotation.review.desk import answer
from annotation.review.selection import Selection
from annotation.rubricators.models import Code
from annotation.training.encoders import recommendation_for, switch_encoder_on
from annotation.training.versions.schedule import bring_up_to_date, note_changes
from annotation.web.review.desk import next_on_desk
from annotation.web.review.preferences import Preferences
from benchmarks.projects import import_rows, project_on
from classifier import Example
from classifier.likeness import likeness
from classifier.text.identity import fold

GOAL = 0.95
RETRAINING_SHARE = 0.025
SECONDS = {"first": FIRST, "last": FIRST, "other": OTHER, "search": SEARCH, "lists": LIST, "listed": LISTED}


def finish_jobs() -> None:
    while run_due_jobs("effort", raise_bugs=True):
        pass


class SimulatedExpert:
    """Starts on a new project with all the rows and no labels, and gives each name its commonest code."""

    def __init__(self, set_name: str, examples: list[Example]) -> None:
        # Predictions change only at a training, not after each answer, which would take hours to simulate.
        labels_changed.disconnect(note_changes)
        self.user = User.objects.get_or_create(username="simulated expert")[0]
        self.project = project_on(set_name, by=self.user)
        rows = [["name"], *([example.text] for example in examples)]
        import_rows(self.project, "names", rows, by=self.user, finish_jobs=finish_jobs)
        by_text: dict[str, Counter[int]] = defaultdict(Counter)
        id_of = self.project.tree().id_of
        for example in examples:
            by_text[fold(example.text)][id_of[example.code]] += 1
        self.truth = {pk: by_text[text] for pk, text in self.project.cases.values_list("pk", "text__folded")}
        self.rows = len(examples)
        self.steps: Counter[str] = Counter()
        self.decided = 0
        self.wrong: Counter[int] = Counter()

    def work(self) -> dict[str, Any]:
        between_trainings, trained_at = max(1, round(len(self.truth) * RETRAINING_SHARE)), 0
        self.look_at_predictions()
        with patch("annotation.audits.desk_checks.generator", return_value=np.random.default_rng(0)):
            while self.wrong.total() > (1 - GOAL) * self.rows:
                self.step()
                if self.decided - trained_at >= between_trainings:
                    trained_at = self.decided
                    bring_up_to_date(self.project)
                    self.look_at_predictions()
                    right = 1 - self.wrong.total() / self.rows
                    print(
                        f"{self.project}: {self.decided} names, {self.seconds} s, {right:.1%} right",
                        flush=True,
                    )
        return {"seconds": self.seconds, "decisions": self.decided, **self.steps}

    @property
    def seconds(self) -> int:
        return sum(self.steps[step] * seconds for step, seconds in SECONDS.items())

    def step(self) -> None:
        raise NotImplementedError

    def code_for(self, case_id: int) -> int:
        return self.truth[case_id].most_common(1)[0][0]

    def step_for(self, case: Case) -> str:
        offered = [code_id for code_id, _ in case.suggestions]
        code_id = self.code_for(case.pk)
        return "search" if code_id not in offered else "first" if code_id == offered[0] else "other"

    def decide(self, case: Case, step: str) -> None:
        code, check = Code.objects.get(pk=self.code_for(case.pk)), open_check(case, self.user)
        action = answer(case, code, by=self.user)
        if check:
            note_answer(check, action, code)
        self.steps[step] += 1
        self.decided += 1
        del self.wrong[case.pk]

    def look_at_predictions(self) -> None:
        finish_jobs()
        self.project.refresh_from_db()
        self.recount(self.truth)

    def recount(self, case_ids: Collection[int]) -> None:
        """A row is right with any code that the set gives its name."""
        for case_id, code_id in Case.objects.filter(pk__among=case_ids).values_list("pk", "code_id"):
            codes = self.truth[case_id]
            self.wrong[case_id] = 0 if code_id in codes else codes.total()


class DeskExpert(SimulatedExpert):
    """Takes whatever the desk brings up under its default settings."""

    last_code_id: int | None = None

    def switch_encoder_on(self) -> bool:
        if found := recommendation_for(self.project):
            switch_encoder_on(self.project, by=self.user)
        return bool(found)

    def step(self) -> None:
        case, listed = self.next()
        if listed:
            self.confirm(listed)
            return
        step = self.step_for(case)
        if check := open_check(case, self.user):
            # A spot check marks no code, and has no key for the last.
            step = "other" if self.code_for(case.pk) in check.options else "search"
        elif step != "first" and self.code_for(case.pk) == self.last_code_id:
            step = "last"
        self.decide(case, step)
        self.last_code_id = self.code_for(case.pk)
        if check:
            self.steps["checks"] += 1
            if run_due_jobs("effort", raise_bugs=True):
                self.look_at_predictions()

    def next(self) -> tuple[Case, CodeList | None]:
        for selection in Selection(), Selection([Case.State.AUTO]):
            case, listed = next_on_desk(self.project, self.user, selection, Preferences())
            if case:
                return case, listed
        raise RuntimeError(f"The queue ran out with {self.wrong.total()} rows wrong")

    def confirm(self, listed: CodeList) -> None:
        shown = {name.pk: name.revision for name in listed.names}
        ticked = [case_id for case_id in shown if self.code_for(case_id) == listed.code_id]
        confirm(self.project, Code.objects.get(pk=listed.code_id), shown, ticked, by=self.user)
        self.steps.update(lists=1, listed=len(shown))
        self.decided += len(ticked)
        self.last_code_id = listed.code_id if ticked else None
        self.recount(shown)


class FirstReleaseExpert(SimulatedExpert):
    """Answers one name at a time, in the order of 0.1.0: rows times doubt, look-alikes held back."""

    CANDIDATES, REMEMBERED, HELD_BACK = 40, 20, 0.9

    def __init__(self, set_name: str, examples: list[Example]) -> None:
        self.queue: list[tuple[float, Any]] = []
        self.recent: list[Any] = []
        super().__init__(set_name, examples)

    def look_at_predictions(self) -> None:
        super().look_at_predictions()
        fields = "pk", "state", "rows", "sort_name", "twin_key", "prediction__suggestions"
        cases = self.project.cases.filter(state__in=OPEN).values_list(*fields, named=True)
        self.queue = [(self.priority(case), case) for case in cases]
        self.queue.sort(key=lambda pair: (pair[1].state == Case.State.AUTO, -pair[0], pair[1].pk))

    @staticmethod
    def priority(case: Any) -> float:
        first, second, *_ = [chance for _, chance in case.prediction__suggestions or []] + [0, 0]
        return float(f"{case.rows * min(1, 1 - first + second):.3g}")

    def step(self) -> None:
        state, twin_keys = self.queue[0][1].state, {case.twin_key for case in self.recent}
        waiting = [pair for pair in self.queue if pair[1].state == state]
        candidates = [pair for pair in waiting if pair[1].twin_key not in twin_keys] or waiting
        chosen = max(candidates[: self.CANDIDATES], key=lambda pair: self.worth(*pair))
        self.queue.remove(chosen)
        self.recent = [*self.recent, chosen[1]][-self.REMEMBERED :]
        if case := case_with_text(self.project, chosen[1].pk):
            self.decide(case, self.step_for(case))

    def worth(self, priority: float, case: Any) -> float:
        nearest = max((likeness(case.sort_name, other.sort_name) for other in self.recent), default=0)
        return priority * (1 - self.HELD_BACK * nearest)
