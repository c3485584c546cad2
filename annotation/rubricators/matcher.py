"""From a code as a file or a person wrote it to the rubricator's own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from annotation.rubricators.models import Code, Rubricator
from annotation.rubricators.trees import Tree, tree_of
from classifier.messages import InputError, gettext_noop
from workbooks.codes import CodeMatcher
from workbooks.rubricators.parents import infer_parents


def matcher_of(rubricator: Rubricator) -> CodeMatcher:
    return _matcher_at(tree_of(rubricator))


@lru_cache(maxsize=8)
def _matcher_at(tree: Tree) -> CodeMatcher:
    return CodeMatcher(tree.hierarchy)


def find_code(rubricator: Rubricator, written: str) -> Code:
    """The code that a person typed, whatever its spacing."""
    written = written.replace("\0", "").strip()
    matches = matcher_of(rubricator).match(written, False)
    if len(matches) != 1:
        raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=written)
    return rubricator.codes.get(code=matches[0])


def likely_parents(tree: Tree, unlisted: Sequence[str]) -> dict[str, str]:
    """The current code that each would stand under, if this rubricator's codes show their parents."""
    parents = infer_parents([*tree.id_of, *unlisted])
    below = [node for node in tree.hierarchy if node.parent]
    if 2 * sum(parents.get(node.code) == node.parent for node in below) <= len(below):
        return {}
    found, forms = {}, set(map(_form_of, tree.id_of))
    for written in unlisted:
        above = parents.get(written)
        while above and (above not in tree.id_of or tree.hierarchy[above].retired):
            above = parents.get(above)
        # A code of another classifier, such as `16 2930100`, may start like one of these by chance.
        if above and (_form_of(written) in forms or re.match(rf"{re.escape(above)}[^\w\s]", written)):
            found[written] = above
    return found


def _form_of(code: str) -> str:
    return re.sub(r"[^\W\d]", "A", re.sub(r"\d", "9", code))
