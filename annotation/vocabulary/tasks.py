"""The kinds of job that this app declares."""

from annotation.vocabulary.analysis import analyse_words
from annotation.vocabulary.closeness import link_words
from annotation.vocabulary.previews import preview_changes

__all__ = ["analyse_words", "link_words", "preview_changes"]
