"""Files for the office project: one like its examples, and one that is mostly from another trade."""

from django.test import TestCase

from annotation.audits.checks import answer_check
from annotation.audits.desk_checks import due_check
from annotation.labels.totals import totals_by_state
from tests.annotation.training.office import NOUNS, TRAITS
from tests.classifier.office import strangers

ALIKE = [f"{noun} {TRAITS[number % len(TRAITS)]} {number}" for number in range(60) for noun in NOUNS.values()]
FOREIGN = [f"{name} м" for name in ALIKE[:200]] + strangers(400)


def autos(project):
    return totals_by_state(project)["auto"].texts


def check_until_done(project, user, run_jobs, answer=lambda check: check.predicted, most=80):
    checks = []
    while len(checks) < most and (check := due_check(project, user, idle=True)):
        with TestCase.captureOnCommitCallbacks(execute=True):
            answer_check(check, answer(check), by=user)
        checks.append(check)
        run_jobs()
    return checks
