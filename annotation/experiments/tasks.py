"""The kinds of job that this app declares."""

from annotation.experiments.trials import run_experiment

__all__ = ["run_experiment"]
