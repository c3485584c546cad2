"""Measuring methods on coded examples."""

from classifier.evaluation.experiment import Experiment, SplitOutcome
from classifier.evaluation.protocol import Protocol
from classifier.evaluation.report import Report, build_report, evaluate
from classifier.evaluation.sheets import report_sheets
from classifier.evaluation.sweeps import sweep

__all__ = [
    "Experiment",
    "Protocol",
    "Report",
    "SplitOutcome",
    "build_report",
    "evaluate",
    "report_sheets",
    "sweep",
]
