"""The kinds of job that this app declares."""

from annotation.exports.dictionaries import export_dictionary
from annotation.exports.files import write_export
from annotation.exports.retention import prune_exports

__all__ = ["export_dictionary", "prune_exports", "write_export"]
