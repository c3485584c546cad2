"""Faults of single rows, gathered so that a file can be put right in one go."""

from classifier.messages import InputError, Message, gettext_noop

Problem = tuple[int, Message]

SHOWN = 5


class RowProblems(InputError):
    """A page lists `problems`; the command line prints the first few."""

    def __init__(self, name: str, problems: list[Problem]) -> None:
        super().__init__(
            gettext_noop("%(name)s cannot be used. Rows with a problem: %(count)s."),
            name=name,
            count=len({row for row, _ in problems}),
        )
        self.problems = sorted(problems, key=lambda problem: problem[0])

    def with_first_row(self) -> InputError:
        """For where there is room for one message only."""
        row, cause = self.problems[0]
        template = gettext_noop("%(refusal)s The first is row %(row)s. %(cause)s")
        return InputError(template, refusal=self.message, row=row, cause=cause)

    def __str__(self) -> str:
        return " ".join([str(self.message), *(f"Row {row}: {cause}" for row, cause in self.problems[:SHOWN])])
