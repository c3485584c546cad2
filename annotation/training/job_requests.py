"""Old names, until their last callers import from `tasks`."""

from annotation.training.tasks import apply_decisions, classify, jobs_under_way, train
from annotation.training.versions.schedule import last_setback

TRAIN, CLASSIFY, SPREAD = train.name, classify.name, apply_decisions.name
__all__ = ["CLASSIFY", "SPREAD", "TRAIN", "jobs_under_way", "last_setback"]
