"""The kinds of job that this app declares."""

from annotation.papers.downloads import write_reasons_file, write_summary_file
from annotation.papers.signatures import sign
from annotation.papers.statement import draw_up_ledger

__all__ = ["draw_up_ledger", "sign", "write_reasons_file", "write_summary_file"]
