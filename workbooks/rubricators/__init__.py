"""Rubricator files, in whatever shape their publisher chose."""

from workbooks.rubricators.reader import draft_rubricator, read_rubricator
from workbooks.rubricators.writer import write_rubricator

__all__ = ["draft_rubricator", "read_rubricator", "write_rubricator"]
