"""A folder that keeps advice, and exchanges requests and replies in the format of batch services."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from classifier.adviser.advice import Advice
from classifier.adviser.questions import AdviserQuestion, Reply
from classifier.drafts import draft_of
from classifier.messages import InputError, gettext_noop

REQUESTS, REPLIES, ASKED, ADVICE = "requests.jsonl", "replies.jsonl", "asked.jsonl", "advice.jsonl"


class RepliesNeeded(Exception):
    def __init__(self, folder: Path, requests: int) -> None:
        super().__init__(
            f"Open requests in {folder / REQUESTS}: {requests:,}. Put their replies in {folder / REPLIES}."
        )
        self.folder, self.requests = folder, requests


class AdviceFolder:
    """Opening it takes in the replies that have come."""

    def __init__(self, path: str | Path, adviser: str = "") -> None:
        self.path, self.adviser = Path(path), adviser
        self.path.mkdir(parents=True, exist_ok=True)
        stored = (Advice(**line) for line in self._own_lines(ADVICE))
        self.advice = {each.key: each for each in stored if each.is_by(adviser)}
        # Replies are read against what was asked, so they hold even if the model has been retrained since.
        self._asked = {line["id"]: line for line in self._own_lines(ASKED)}
        for id, reply in self._replies():
            if asked := self._asked.pop(id, None):
                drafts = [Advice(**draft) for draft in asked["drafts"]]
                answered = AdviserQuestion(asked["step"], drafts, asked["task"], asked["names"]).answered(
                    reply
                )
                self.save(new for new, draft in zip(answered, drafts, strict=True) if self._awaits(draft))
        self._write(ASKED, self._asked.values())

    def save(self, advice: Iterable[Advice]) -> None:
        new = {each.key: each for each in advice}
        self.advice.update(new)
        with (self.path / ADVICE).open("a", encoding="utf-8") as file:
            # The leading break keeps this apart from a line that a killed process left unfinished.
            file.write("".join(f"\n{json.dumps(each._asdict())}" for each in new.values()))

    def request(self, questions: Sequence[AdviserQuestion]) -> None:
        """These become the open requests. A late reply to an earlier one is still taken in."""
        for question in questions:
            self.save(draft for draft in question.drafts if not self._awaits(draft))
            drafts = [draft._asdict() for draft in question.drafts]
            self._asked[question.id] = question._asdict() | {"id": question.id, "drafts": drafts}
        self._write(ASKED, self._asked.values())
        model = {"model": self.adviser} if self.adviser else {}
        call = {"method": "POST", "url": "/v1/chat/completions"}
        self._write(REQUESTS, ({"custom_id": q.id, **call, "body": model | q.body} for q in questions))

    def _awaits(self, draft: Advice) -> bool:
        now = self.advice.get(draft.key, draft)
        return (now.open_step, now.failures) == (draft.open_step, draft.failures)

    def _replies(self) -> Iterator[tuple[str, Reply]]:
        for number, text in self._lines(REPLIES):
            try:
                line = json.loads(text)
                id, response = str(line["custom_id"]), line.get("response") or {}
                if "content" in line:
                    content = line["content"]
                    said = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
                    yield id, Reply(said, adviser=self.adviser)
                elif response.get("status_code", 200) == 200 and response.get("body"):
                    yield id, Reply.of(response["body"], self.adviser)
                elif not (response or line["error"]):  # A request that the service failed stays open.
                    raise ValueError(text)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise InputError(
                    gettext_noop(
                        'Line %(line)s of %(file)s is not a reply. It must be JSON with "custom_id", and '
                        'with "content" or "response".'
                    ),
                    line=number,
                    file=str(self.path / REPLIES),
                ) from error

    def _lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        if (self.path / name).exists():
            with (self.path / name).open("rb") as file:
                yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())

    def _own_lines(self, name: str) -> Iterator[dict[str, Any]]:
        for _, line in self._lines(name):
            try:
                yield json.loads(line)
            except ValueError:
                continue  # Left unfinished; its name is asked about again.

    def _write(self, name: str, lines: Iterable[dict[str, Any]]) -> None:
        with draft_of(self.path / name) as draft, draft.open("w", encoding="utf-8", errors="replace") as file:
            file.writelines(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
