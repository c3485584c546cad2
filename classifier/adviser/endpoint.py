"""A chat endpoint that speaks OpenAI's protocol, on this machine or another."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing import TimeoutError as StillWaiting
from multiprocessing.pool import ThreadPool
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from classifier.adviser.prompts import shortened
from classifier.adviser.questions import REPLY_TOKENS, UNPRINTABLE, AdviserQuestion, Reply
from classifier.messages import InputError, gettext_noop

if TYPE_CHECKING:
    from openai import OpenAI

TOO_LONG = re.compile(r"context[ _](length|size|window)|too (long|large)", re.IGNORECASE)
SPARE_TOKENS, REASONING_TOKENS = 1000, 8000


class EndpointFailure(InputError):
    """The endpoint gave no reply, even after retries. What was answered before is kept."""


@dataclass
class Endpoint:
    url: str
    """Up to `/chat/completions`, such as http://localhost:11434/v1."""
    model: str
    key: str = field(default="", repr=False)
    parallel: int = 4
    names_a_request: int = 5
    """Five fit the 4,096 tokens of context that local servers often start with."""
    timeout: float = 600
    retries: int = 3
    _dialect: int = field(default=0, init=False, repr=False)

    def __post_init__(self) -> None:
        self.url = checked_url(self.url)
        if not (self.key.isascii() and self.key.isprintable()):
            raise InputError(gettext_noop("The key has a character that no key has. Copy it again."))

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def replies(
        self, questions: Sequence[AdviserQuestion], waiting: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[AdviserQuestion, Reply]]:
        """As they come. `waiting` is called about once a second, and may raise to give up."""
        import openai

        failures: list[Exception] = []

        def ask(question: AdviserQuestion) -> tuple[AdviserQuestion, Reply | None]:
            try:
                return question, None if failures else self._reply(client, question)
            except openai.APIError as error:
                failures.append(error)
                return question, None

        # The client waits as Retry-After says. It must not be led to another address, or take another
        # service's credentials from the environment.
        client = openai.OpenAI(
            base_url=self.url,
            api_key=self.key or "none",
            organization="",
            project="",
            timeout=openai.Timeout(self.timeout, connect=min(self.timeout, 10)),
            max_retries=self.retries,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        # Unlike an executor, this pool does not wait for a hung request when it is left.
        with client, ThreadPool(self.parallel) as pool:
            coming, left = pool.imap_unordered(ask, questions), len(questions)
            while left:
                waiting()
                try:
                    question, reply = coming.next(timeout=1)
                except StillWaiting:
                    continue
                left -= 1
                if reply:
                    yield question, reply
        if failures:
            raise self._failure(failures[0]) from None  # The cause may quote the key.

    def _reply(self, client: "OpenAI", question: AdviserQuestion) -> Reply:
        import openai

        dialects = _dialects(question)
        for dialect in range(self._dialect, len(dialects)):
            try:
                response = client.chat.completions.with_raw_response.create(
                    model=self.model, **dialects[dialect]
                )
            except openai.APIStatusError as error:
                if error.status_code == 413 or (error.status_code == 400 and TOO_LONG.search(error.message)):
                    break
                if error.status_code not in (400, 422) or dialect == len(dialects) - 1:
                    raise
            else:
                self._dialect = dialect
                try:
                    return Reply.of(json.loads(response.content), self.model)
                except ValueError:
                    break
        return Reply(adviser=self.model)

    def _failure(self, error: Exception) -> EndpointFailure:
        import openai

        if isinstance(error, openai.APITimeoutError):
            template = gettext_noop("The adviser at %(host)s did not answer in time.")
        elif not isinstance(error, openai.APIStatusError):
            template = gettext_noop("The adviser at %(host)s cannot be reached. Check that it is running.")
        elif error.status_code in (401, 403):
            template = gettext_noop("The adviser at %(host)s refused the key.")
        elif error.status_code == 429:
            template = gettext_noop(
                "The adviser at %(host)s takes no more requests for now. Try again later."
            )
        else:
            said = str(error.body.get("message", "")) if isinstance(error.body, dict) else ""
            said = UNPRINTABLE.sub(" ", said.replace(self.key, "…") if self.key else said)
            return EndpointFailure(
                gettext_noop(
                    "The adviser at %(host)s answered %(answer)s. Check its address and model name."
                ),
                host=self.host,
                answer=shortened(f"{error.status_code} {said}", 200).rstrip("."),
            )
        return EndpointFailure(template, host=self.host)


def checked_url(url: str) -> str:
    """A key belongs in its own field, where it is kept secret, and so the address may hold none."""
    url = url.strip().rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url)
        plain = parts.hostname and parts.port != 0 and not (parts.username or parts.password or parts.query)
    except ValueError:
        plain = False
    if not plain or parts.scheme not in ("http", "https") or not url.isprintable() or " " in url:
        raise InputError(
            gettext_noop("An adviser's address looks like http://localhost:11434/v1, with no key in it.")
        )
    return url if parts.path else f"{url}/v1"


def _dialects(question: AdviserQuestion) -> list[dict[str, Any]]:
    """The request as most servers take it, then for reasoning models, then for servers with no schemas."""
    most = SPARE_TOKENS + 2 * REPLY_TOKENS[question.step] * len(question.drafts)
    plain = {"messages": question.body["messages"], "temperature": 0, "max_tokens": most}
    return [
        plain | question.body,
        question.body | {"max_completion_tokens": most + REASONING_TOKENS},
        plain | {"response_format": {"type": "json_object"}},
        plain,
    ]
