"""An experiment's report as a workbook."""

from io import BytesIO

from django.utils.translation import gettext

from annotation.experiments.models import Experiment
from classifier.messages import InputError, gettext_noop


def report_workbook(experiment: Experiment) -> BytesIO:
    """In the active language."""
    from classifier.evaluation import report_sheets
    from workbooks.xlsx.writer import write_xlsx

    if experiment.report is None:
        raise InputError(gettext_noop("The experiment has no report until it ends."))
    sheets = report_sheets(experiment.report, gettext)
    out = BytesIO()
    write_xlsx(out, [(title, rows, [1]) for title, rows in sheets.items()])
    out.seek(0)
    return out
