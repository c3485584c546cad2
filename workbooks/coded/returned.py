"""In a coded file that comes back, tell a code that a person changed from Keta's own prediction."""

from collections.abc import Collection, Iterable

from classifier.hierarchy import Node
from classifier.text.identity import fold
from workbooks.codes import CodeMatcher, spelling_of
from workbooks.rows.row import KetaCells


class ChangedCodes:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self.codes = CodeMatcher(nodes)
        self.known_titles = {fold(title) for title in self.codes.titles.values()}

    def changed_code(self, cells: KetaCells | None, proposed: Collection[str] = ()) -> bool:
        """The cells beside the code still describe the one that Keta wrote.

        `proposed`, the codes that Keta has given this text, also catches a change to code and title alike.
        """
        if not cells or not cells.code:
            return False
        if cells.status in ("", "empty", "no_code"):
            return True
        fits = self.codes.match(cells.code, cells.code_is_number)
        alternatives = set(map(spelling_of, cells.alternatives))
        if all(spelling_of(code) in alternatives for code in fits or [cells.code]):
            return True
        if proposed and not set(proposed) & {cells.code, *fits}:
            return True
        if cells.title is None:
            return False
        # A title that no code has any more was renamed since, and says nothing.
        title = fold(cells.title)
        describes_it = any(fold(self.codes.titles[code]) == title for code in fits)
        return not describes_it and (title in self.known_titles or not title)
