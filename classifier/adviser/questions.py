"""One request about several names, and what its reply makes of their advice."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from classifier.adviser.advice import CERTAINTIES, CHOOSE, DESCRIBE, Advice
from classifier.adviser.prompts import reply_schema, shortened, tokens_in

ENTRY = re.compile(r"\{[^{}]*\}")
UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
LONGEST_PHRASE, LONGEST_CODE = 200, 60
REPLY_TOKENS = {DESCRIBE: 70, CHOOSE: 35}
"""What a name's entry usually takes."""


class Reply(NamedTuple):
    content: str = ""
    tokens: int | None = None
    """Of the request and the reply, if the service counted them."""
    adviser: str = ""

    @classmethod
    def of(cls, completion: Any, adviser: str = "") -> Self:
        """From the JSON of a chat completion. Anything else is an empty reply."""
        content = tokens = None
        with suppress(LookupError, TypeError):
            content = completion["choices"][0]["message"]["content"]
        with suppress(LookupError, TypeError):
            tokens = completion["usage"]["total_tokens"]
        with suppress(LookupError, TypeError):
            adviser = adviser or _phrase(completion["model"])
        counted = isinstance(tokens, int) and 0 < tokens < 10**7
        return cls(content if isinstance(content, str) else "", tokens if counted else None, adviser)


class AdviserQuestion(NamedTuple):
    step: str
    drafts: Sequence[Advice]
    task: str
    names: str

    @property
    def id(self) -> str:
        # A second attempt must not be answered by the reply that failed.
        asked = json.dumps([self.task, self.names, [draft.failures for draft in self.drafts]])
        return f"{self.step}-{blake2b(asked.encode(), digest_size=6).hexdigest()}"

    @property
    def body(self) -> dict[str, Any]:
        schema = {"name": self.step, "strict": True, "schema": reply_schema(self.step, len(self.drafts))}
        return {
            "messages": [{"role": "system", "content": self.task}, {"role": "user", "content": self.names}],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }

    @property
    def expected_tokens(self) -> int:
        return tokens_in(self.task + self.names) + REPLY_TOKENS[self.step] * len(self.drafts)

    def tokens_with(self, reply: Reply) -> int:
        return reply.tokens or tokens_in(self.task + self.names + reply.content)

    def answered(self, reply: Reply) -> list[Advice]:
        """A name with no usable entry has one more failure."""
        entries = {str(entry.get("n")): entry for entry in _entries(reply.content)}
        tokens = self.tokens_with(reply) / len(self.drafts)
        time, read = datetime.now(UTC).isoformat(timespec="seconds"), READERS[self.step]
        answers = []
        for number, draft in enumerate(self.drafts, 1):
            advice = read(draft, entries.get(str(number), {})) or draft._replace(failures=draft.failures + 1)
            spent, adviser = round(draft.tokens + tokens, 1), reply.adviser or draft.adviser
            answers.append(advice._replace(tokens=spent, adviser=adviser, time=time))
        return answers


def _entries(content: str) -> Iterator[dict[str, Any]]:
    """One by one, so that a reply that is cut off, or wrapped in chatter, gives those that are whole."""
    for found in ENTRY.findall(content):
        with suppress(ValueError, RecursionError):
            yield json.loads(found)


def _phrase(value: Any, most: int = LONGEST_PHRASE) -> str:
    return shortened(UNPRINTABLE.sub(" ", value), most) if isinstance(value, str) else ""


def _codes(entry: Mapping[str, Any]) -> list[str] | None:
    if not isinstance(codes := entry.get("codes"), list):
        return None
    return list(dict.fromkeys(_phrase(str(code), LONGEST_CODE) for code in codes))[:3]


def _described(draft: Advice, entry: Mapping[str, Any]) -> Advice | None:
    specific, broader = _phrase(entry.get("specific")), _phrase(entry.get("broader"))
    if not any(map(str.isalpha, specific)):
        return None
    return draft._replace(specific=specific, broader=broader, recalled=_codes(entry) or [], failures=0)


def _chosen(draft: Advice, entry: Mapping[str, Any]) -> Advice | None:
    codes = _codes(entry)
    picks = [code for code in codes or () if code in draft.offered]
    if codes is None or (codes and not picks):
        return None
    said = _phrase(entry.get("certainty")).lower()
    # Its certainty was about its first code.
    certainty = said if said in CERTAINTIES and picks[:1] == codes[:1] else CERTAINTIES[0]
    return draft._replace(picks=picks, certainty=certainty, failures=0)


READERS = {DESCRIBE: _described, CHOOSE: _chosen}
