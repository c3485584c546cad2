"""A rule as plain values: its conditions and its action."""

from dataclasses import astuple, dataclass
from typing import Any, Self

from classifier.messages import InputError, gettext_noop
from classifier.rules.ranges import range_in
from classifier.text.identity import fold

HAS, IS, STARTS, BETWEEN = PLAIN_TESTS = "has", "is", "starts", "between"
TESTS = tuple(name for test in PLAIN_TESTS for name in (test, f"not {test}"))
GIVE, REVIEW, WITHIN, NEVER = ACTIONS = "give", "review", "within", "never"
NAME = ""
"""The column of a condition on the name itself."""
MOST_RULES = 10_000


def check_count(rules: int) -> None:
    if rules > MOST_RULES:
        raise InputError(gettext_noop("There may be at most %(most)s rules."), most=MOST_RULES)


def alternatives_in(value: str) -> list[str]:
    return [part for part in map(str.strip, value.split("|")) if part]


@dataclass(frozen=True)
class Condition:
    test: str
    value: str
    column: str = NAME

    def __post_init__(self) -> None:
        if self.test not in TESTS:
            raise InputError(
                gettext_noop(
                    "There is no test “%(test)s”. Use has, is, starts or between, or “not” and one."
                ),
                test=self.test,
            )
        if not self.alternatives and (self.plain_test != IS or self.column == NAME):
            raise InputError(gettext_noop("The test “%(test)s” needs a value."), test=self.test)
        for part in self.alternatives:
            if self.plain_test == BETWEEN:
                range_in(part)
            elif self.plain_test == HAS and not any(map(str.isalnum, fold(part))):
                raise InputError(gettext_noop("There is no word in “%(value)s” to look for."), value=part)

    @property
    def negated(self) -> bool:
        return self.test != self.plain_test

    @property
    def plain_test(self) -> str:
        return self.test.removeprefix("not ")

    @property
    def alternatives(self) -> list[str]:
        return alternatives_in(self.value)


@dataclass(frozen=True)
class Rule:
    action: str
    codes: tuple[str, ...] = ()
    """The code to give, or the branches. Given several, as after a split, a person chooses among them."""
    conditions: tuple[Condition, ...] = ()
    """All must hold."""
    note: str = ""
    name: str = ""
    """How a row's reason calls it. Without one, it is the rule's place in the list."""

    def __post_init__(self) -> None:
        if self.action not in ACTIONS:
            raise InputError(
                gettext_noop("There is no action “%(action)s”. Use give, review, within or never."),
                action=self.action,
            )
        if self.action == GIVE and not self.conditions:
            raise InputError(gettext_noop("A rule that gives a code needs a condition."))
        object.__setattr__(self, "codes", (self.codes,) if isinstance(self.codes, str) else tuple(self.codes))
        object.__setattr__(self, "conditions", tuple(self.conditions))

    def check_codes(self, current: frozenset[str]) -> None:
        """For a rule that is being written. One that is in use outlives its codes."""
        if self.action == REVIEW and self.codes:
            raise InputError(gettext_noop("A rule that sends names to review takes no code."))
        if self.action != REVIEW and not self.codes:
            raise InputError(gettext_noop("The action “%(action)s” needs a code."), action=self.action)
        for code in self.codes:
            if code not in current:
                raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=code)

    def state(self) -> Any:
        return astuple(self)

    @classmethod
    def restored(cls, state: Any) -> Self:
        action, codes, conditions, note, name = state
        return cls(action, codes, tuple(Condition(*parts) for parts in conditions), note, name)
