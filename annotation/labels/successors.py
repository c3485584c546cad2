"""The codes that a project uses now, and what became of those that merged or gave way to a new edition."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache

from annotation.labels.models import Action, Label, LabelItem, Succession
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from annotation.storage.bulk import insert_rows

COPIED = (
    "case_id",
    "action_id",
    "source",
    "author_id",
    "upload_id",
    "votes",
    "scope",
    "created_at",
    "keeps_apart",
)


def current_code_ids(project: Project) -> frozenset[int]:
    return _current_in(project.tree()) if project.rubricator else frozenset()


@lru_cache(maxsize=8)
def _current_in(tree: Tree) -> frozenset[int]:
    return frozenset(tree.id_of[node.code] for node in tree.hierarchy if not node.retired)


class ProjectCodes:
    def __init__(self, project: Project) -> None:
        self.project, self.current = project, current_code_ids(project)
        self.code_of = project.tree().code_of if project.rubricator else {}
        self._next: dict[int, list[int]] = {}

    def look_up(self, code_ids: Collection[int | None]) -> None:
        """Read the successions of many codes at once."""
        if new := {each for each in code_ids if each and each not in self.current and each not in self._next}:
            moved = self.project.successions.filter(code__among=new).values_list("code", "successors")
            self._next |= {code_id: self._merged.get(code_id, []) for code_id in new} | dict(moved)

    def successors(self, code_id: int) -> list[int]:
        """The codes in use that stand for this one, after any number of merges and editions."""
        if code_id in self.current:
            return [code_id]
        self.look_up([code_id])
        return list(dict.fromkeys(last for heir in self._next[code_id] for last in self.successors(heir)))

    def heir(self, code_id: int) -> int:
        """Its one successor, or else the code itself."""
        heirs = self.successors(code_id)
        return heirs[0] if len(heirs) == 1 else code_id

    @cached_property
    def _merged(self) -> dict[int, list[int]]:
        tree = self.project.tree()
        return {tree.id_of[code]: [tree.id_of[heir]] for code, heir in tree.heirs.items()}


def move_project(project: Project, successors: Mapping[int, Sequence[int]], by_id: int | None) -> None:
    """Store the project's new rubricator, and the successors of the old one's codes, all by id."""
    project.save(update_fields=["rubricator"])
    project.successions.filter(code__rubricator=project.rubricator).delete()
    rows = [(project.pk, *succession) for succession in successors.items()]
    key = ["project_id", "code_id"]
    insert_rows(Succession, [*key, "successors"], rows, unique=key, update=["successors"])
    project.actions.create(kind=Action.Kind.CARRY_OVER, author_id=by_id)


def carry_over(heir_of: Mapping[int, int]) -> None:
    """Give these labels, by id, a copy with another code. It keeps their author, time and rows."""
    labels = Label.objects.filter(pk__among=heir_of).order_by("pk").values_list("pk", *COPIED)
    insert_rows(Label, ["code_id", "supersedes_id", *COPIED], [(heir_of[old[0]], *old) for old in labels])
    links = LabelItem.objects.filter(label_id__among=heir_of).values_list("label__superseded_by", "item_id")
    insert_rows(LabelItem, ["label_id", "item_id"], links)
