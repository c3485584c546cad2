"""What the download should say after some deeds, by docs/{review,uploads,rubricators,rules}.md."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.promises.deeds import Answers, BlindShare, CodeChange, ContextKey, File, FirmRule, Reply

MODEL, FILE, RULE = "model", "file", "rule"


class Allowed(NamedTuple):
    """What one row may say. Where the manual leaves a choice there are several values; None allows any."""

    statuses: set[str]
    codes: set[str] | None = None
    deciders: set[str] | None = None
    forbidden: frozenset[str] = frozenset()


PREDICTED = Allowed({"auto", "review"}, None, {MODEL, ""})
QUESTIONED = Allowed({"review"})


@dataclass(eq=False)
class Edit(Reply):
    """A code changed in a returned workbook. `alike` if all the name's rows there were changed so."""

    alike: bool = False


@dataclass(eq=False)
class FileVote:
    name: str
    codes: tuple[str]


@dataclass
class Name:
    """The labels that stand for one name."""

    decisions: list[Reply] = field(default_factory=list)
    votes: list[FileVote] = field(default_factory=list)
    objections: list[Edit] = field(default_factory=list)
    apart: dict = field(default_factory=dict)
    edits: dict = field(default_factory=dict)
    first_coder: str = ""

    def labels(self):
        return [*self.decisions, *self.votes, *self.objections, *self.apart.values()]


class Expected:
    def __init__(self, deeds):
        self.deeds, self.names = deeds, defaultdict(Name)
        self.files = [deed for deed in deeds if isinstance(deed, File)]
        self.rules = [deed for deed in deeds if isinstance(deed, FirmRule)]
        self.has_context = any(isinstance(deed, ContextKey) for deed in deeds)
        self.successors = {}
        for deed in deeds:
            self.successors |= deed.successors if isinstance(deed, CodeChange) else {}
        self.said = list(self._labels_in_order())
        hidden = self._hidden()
        for label in self.said:
            if label in hidden:
                self.names[label.name].first_coder = label.by
            else:
                self._hear(self.names[label.name], label)

    def holders(self):
        """Each row that counts, with its file. A row replaces earlier ones with its id."""
        rows = {row.line[:2]: (row, file) for file in self.files if not file.examples for row in file.rows}
        return dict(rows.values())

    def rows_by_name(self):
        return Counter(row.line.name for row in self.holders())

    def heirs(self, code, edition="~"):
        """The codes that stand for this one, now or at the start of an edition."""
        if code not in self.successors or code >= edition:
            return {code}
        return {last for heir in self.successors[code] for last in self.heirs(heir, edition)}

    def is_outdated(self, label, edition="~"):
        return any(len(self.heirs(code, edition)) != 1 for code in label.codes)

    def codes_of(self, label):
        """As they are spelled now. The empty code says that none fits."""
        return [min(self.heirs(code), default="") for code in label.codes] or [""]

    def row(self, row):
        """A person's decision outranks a rule, and a rule all else."""
        name, unruled = self.names[row.line.name], self._without_rules(row)
        rules = [rule for rule in self.rules if rule.matches(row.line)]
        decided = name.decisions and not any(map(self.is_outdated, name.labels()))
        if not rules or decided or unruled.statuses <= {"decided", "no_code"}:
            return unruled
        never = frozenset(code for rule in rules if rule.action == "never" for code in self.heirs(rule.code))
        if first := next((rule for rule in rules if rule.action != "never"), None):
            if first.code and len(self.heirs(first.code)) == 1:
                return Allowed({"rule"}, self.heirs(first.code), {RULE})
            return Allowed({"review"}, forbidden=never)
        if any(never.intersection(self.codes_of(label)) for label in name.labels()):
            return Allowed({"review", "known"}, forbidden=never)
        return unruled._replace(forbidden=never)

    def _without_rules(self, row):
        name = self.names[row.line.name]
        if (own := name.apart.get(row.line)) and not self.is_outdated(own):
            agreeing = [reply for reply in name.decisions if self.codes_of(reply) == self.codes_of(own)]
            return self._decided(self.codes_of(own)[0], [own, *(agreeing if isinstance(own, Edit) else [])])
        if any(map(self.is_outdated, name.labels())):
            return QUESTIONED
        codes = {
            code for label in name.decisions + name.votes + name.objections for code in self.codes_of(label)
        }
        if name.decisions:
            right = self.codes_of(name.decisions[0])
            came_with = self.heirs(row.code) & set(right) if len(self.heirs(row.code)) == 1 else set()
            code = came_with.pop() if came_with else right[0]
            allowed = (
                self._decided(code, name.decisions) if codes <= set(right) else Allowed({"review"}, {code})
            )
            # The code that a row was given in a workbook is one that it came with.
            if (edit := name.edits.get(row.line)) and set(self.codes_of(edit)) <= set(right) - {""}:
                statuses, deciders = allowed.statuses | {"decided"}, allowed.deciders
                return Allowed(statuses, {code, *self.codes_of(edit)}, deciders and deciders | {edit.by})
            return allowed
        if self.has_context and not name.objections and not name.first_coder and name.labels():
            # By docs/context.md, a row's context may pick among its name's labels, or speak against them.
            return Allowed({"auto", "review", "known"}, None, {FILE, MODEL, ""})
        if name.votes:
            votes = Counter(self.codes_of(vote)[0] for vote in name.votes)
            commonest = {code for code in votes if votes[code] == max(votes.values())}
            return Allowed({"review" if len(codes) > 1 or name.objections else "known"}, commonest, {FILE})
        return (
            Allowed({"review"}, None, PREDICTED.deciders) if name.labels() or name.first_coder else PREDICTED
        )

    def decided_otherwise(self, name, code):
        """People's standing answers that a bulk action with this code would overwrite."""
        if any(map(self.is_outdated, self.names[name].labels())):
            return []
        return [reply for reply in self.names[name].decisions if code not in self.codes_of(reply)]

    def lessons(self):
        """Each (name, code) that a model trained now must know, and each that any model may."""
        must = {
            (label.name, code)
            for name in self.names.values()
            if not any(map(self.is_outdated, name.labels()))
            for label in [reply for reply in name.decisions if not reply.accepted] or name.votes
            for code in self.codes_of(label)
            if code
        }
        may = {
            (label.name, heir)
            for label in self.said
            if not getattr(label, "accepted", False)
            for code in label.codes
            for heir in self.heirs(code)
        }
        return must, may

    def _decided(self, code, replies):
        return Allowed({"decided" if code else "no_code"}, {code}, {reply.by for reply in replies})

    def _labels_in_order(self):
        votes, edits = self._standing_votes(), self._standing_edits()
        for deed in self.deeds:
            if isinstance(deed, Answers):
                yield from deed.replies
            elif isinstance(deed, File):
                yield from (FileVote(row.line.name, (row.code,)) for row, file in votes if file is deed)
                own = {line: code for (_, line), (code, file) in edits.items() if file is deed}
                for name, code in dict.fromkeys((line.name, code) for line, code in own.items()):
                    lines = {line for line in own if (line.name, own[line]) == (name, code)}
                    alike = lines == {row.line for row in deed.rows if row.line.name == name}
                    yield Edit(name, (code,), deed.by, lines=frozenset(lines), alike=alike)

    def _standing_votes(self):
        """A later code for an id replaces the earlier one, but one that is only repeated keeps its place."""
        votes = {}
        for file in (file for file in self.files if file.trusted):
            for row in (row for row in file.rows if row.code):
                before, _ = votes.get(row.line[:2], (None, None))
                if not before or before.line != row.line or self.heirs(before.code) != self.heirs(row.code):
                    votes[row.line[:2]] = row, file
        return list(votes.values())

    def _standing_edits(self):
        """A later copy of the same download takes back the changes that it no longer has."""
        edits = {}
        for file in (file for file in self.files if file.copy_of):
            for row in file.rows:
                key, code = (file.copy_of, row.line), file.changes.get(row.line)
                if not code:
                    edits.pop(key, None)
                elif key not in edits or self.heirs(edits[key][0]) != self.heirs(code):
                    edits[key] = code, file
        return edits

    def _hidden(self):
        """Blind answers that wait for the second. Setting the share to 0 releases them for good."""
        shares = [deed for deed in self.deeds if isinstance(deed, BlindShare)]
        released = {reply for share in shares for reply in share.released}
        return set(self.lone_blind_answers()) - released if shares and shares[-1].on else set()

    def lone_blind_answers(self):
        replies = [label for label in self.said if isinstance(label, Reply)]
        answers = Counter(reply.name for reply in replies)
        return [reply for reply in replies if reply.blind and answers[reply.name] == 1]

    def _hear(self, name, label):
        """The table under "Which label stands"."""
        if isinstance(label, FileVote):
            self._look_again(name, label)
            name.votes.append(label)
        elif isinstance(label, Edit):
            self._look_again(name, label)
            name.apart |= dict.fromkeys(label.lines, label)
            name.edits |= dict.fromkeys(label.lines, label)
            if label.alike and all(map(_yields, name.decisions)):
                name.decisions, name.votes, name.objections = [label], [], []
            else:
                name.objections.append(label)
        elif label.lines:
            name.apart |= dict.fromkeys(label.lines, label)
        else:
            self._look_again(name, label)
            others = [reply for reply in name.decisions if reply.by != label.by and not _yields(reply)]
            name.decisions, name.votes, name.objections = (
                [*([] if label.overrules else others), label],
                [],
                [],
            )
            kept = {line: own for line, own in name.apart.items() if not isinstance(own, Edit)}
            name.apart = {} if label.recodes_apart else kept

    def _look_again(self, name, label):
        """A label in a new edition answers the question that the move raised."""
        edition = label.codes[0][0] if label.codes else label.edition

        def stands(earlier):
            return not self.is_outdated(earlier, edition)

        # Of a ruling's several codes, those that carry over stand.
        for at, reply in enumerate(name.decisions):
            carried = tuple(code for code in reply.codes if len(self.heirs(code, edition)) == 1)
            if carried and carried != reply.codes:
                name.decisions[at] = replace(reply, codes=carried)
        for labels in (name.decisions, name.votes, name.objections):
            labels[:] = filter(stands, labels)
        name.apart = {line: own for line, own in name.apart.items() if stands(own)}


def _yields(reply):
    return reply.accepted or isinstance(reply, Edit)
