"""The kinds of job that this app declares."""

from annotation.dictionaries.files import import_dictionary, prune_imported_files, read_draft

__all__ = ["import_dictionary", "prune_imported_files", "read_draft"]
