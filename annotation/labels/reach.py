"""Which earlier labels a person's answer replaces: whose, and on which rows."""

from annotation.labels.models import Label
from annotation.labels.verdict import Verdict

Source, Scope = Label.Source, Label.Scope


def source_for(verdict: Verdict, adjudicator: bool) -> str:
    """An adjudicator's answer is a ruling only where there is a label to rule on."""
    has_label = verdict.decisions or (verdict.claims and not verdict.outdated)
    return Source.ADJUDICATOR if adjudicator and has_label else Source.EXPERT


def scope_for(rows: int, verdict: Verdict, keeps_apart: bool) -> tuple[str, int]:
    """An answer's scope and votes."""
    apart = sum(claim.votes for claim in verdict.own_rows if claim.source != Source.EDIT)
    return (Scope.REST, max(rows - apart, 1)) if apart and keeps_apart else (Scope.ALL, 1)
