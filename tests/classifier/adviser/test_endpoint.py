import threading
import time
from dataclasses import replace

import pytest

from classifier import Endpoint, InputError
from classifier.adviser.advice import Advice
from classifier.adviser.consultation import Consultation
from classifier.adviser.endpoint import EndpointFailure
from tests.chat_server import chat_server, completion, content_for, guesser, questions_in, refusal
from tests.classifier.adviser.jargon import JARGON, NEW

NAMES = NEW[:10]


@pytest.fixture
def ask(bare, endpoint):
    def ask(names=NAMES, save=lambda advice, tokens: None, waiting=lambda: None, **settings):
        drafts = [Advice(name) for name in names]
        return Consultation(bare, 5).ask(replace(endpoint, **settings), drafts, save, waiting=waiting)

    return ask


def all_right(advice):
    return [each.picks for each in advice] == [[JARGON[name]] for name in NAMES]


def test_names_go_in_batches_with_a_schema_and_the_key(ask, server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-private")
    advice = ask()
    assert all_right(advice) and len(server.requests) == 3
    assert sum(each.tokens for each in advice) == 1500
    assert {(b["model"], b["response_format"]["type"]) for b in server.requests} == {("sage", "json_schema")}
    assert server.headers[0]["Authorization"] == "Bearer secret-key"
    assert "org-private" not in str(server.headers[0])


def test_no_key_is_taken_from_the_environment(ask, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    ask(key="")
    assert "sk-private" not in str(server.headers[0])


def test_requests_run_in_parallel(ask, server):
    both = threading.Barrier(2, timeout=5)
    server.mishap = lambda body: (
        body["response_format"]["json_schema"]["name"] == "choose" and both.wait() < 0
    )
    assert all_right(ask(retries=0))


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_server_is_tried_again_when_it_says(ask, server, status):
    times = []
    busy = status, {}, {"Retry-After-Ms": "150"}
    server.mishap = lambda body: times.append(time.monotonic()) or (len(times) == 1 and busy)
    assert all_right(ask())
    assert times[1] - times[0] >= 0.15


@pytest.mark.parametrize("refused", ["max_tokens", "json_schema", "response_format"])
def test_what_a_server_refuses_is_left_out_from_then_on(ask, server, refused):
    server.mishap = lambda body: refused in str(body) and refusal(400, f"Unsupported: {refused}")
    assert all_right(ask())
    assert refused not in str(server.requests[-3:])


@pytest.mark.parametrize("trouble", ["cut off", "too long", "not JSON"])
def test_names_that_a_reply_left_out_are_asked_again_in_smaller_batches(ask, server, trouble):
    def mishap(body):
        if len(list(questions_in(body))) == 5:
            return {
                "cut off": (
                    200,
                    completion("```json\n" + content_for(body, server.entry)[:-20], "length"),
                    {},
                ),
                "too long": refusal(400, "This model's maximum context length is 2048 tokens."),
                "not JSON": (200, b"<html>", {}),
            }[trouble]
        return None

    server.mishap = mishap
    assert all_right(ask())
    assert len(server.requests) == (5 if trouble == "cut off" else 13)


@pytest.mark.parametrize("reply", [[], {"choices": []}, {"choices": [{"message": {"content": None}}]}, 7])
def test_a_reply_of_another_shape_is_unusable(ask, server, reply):
    server.mishap = lambda body: (200, reply, {})
    assert all(each.unusable for each in ask())


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (401, "refused the key"),
        (429, "no more requests"),
        (404, "answered 404 Bad key …"),
        (400, "answered 400"),
    ],
)
def test_a_failure_names_its_cause_and_never_the_key(ask, server, status, words):
    server.mishap = lambda body: refusal(status, "Bad key secret-key")
    with pytest.raises(EndpointFailure, match=words) as raised:
        ask()
    assert "secret-key" not in str(raised.value) and raised.value.__context__ is None


def test_replies_before_a_failure_are_saved(ask, server):
    saved = []
    server.mishap = lambda body: len(server.requests) > 2 and refusal(500)
    with pytest.raises(EndpointFailure):
        ask(save=lambda advice, tokens: saved.extend(advice), parallel=1)
    assert sum(each.picks is not None for each in saved) == 5


def test_a_hung_server_times_out_and_can_be_left_sooner(ask, server):
    server.mishap = server.hang
    with pytest.raises(EndpointFailure, match="in time"):
        ask(timeout=0.1, retries=0)

    def give_up():
        if len(server.requests) > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask(waiting=give_up)


def test_a_server_that_has_stopped_is_reported(ask):
    with chat_server(guesser) as stopped:
        pass
    with pytest.raises(EndpointFailure, match="cannot be reached"):
        ask(url=stopped.url, retries=0)


def test_a_redirect_is_not_followed(ask, server):
    with chat_server(guesser) as other, pytest.raises(EndpointFailure, match="307"):
        server.mishap = lambda body: refusal(307, Location=f"{other.url}/chat/completions")
        ask()
    assert not other.requests


@pytest.mark.parametrize("url", ["http://localhost:11434", " http://localhost:11434/v1/chat/completions/"])
def test_an_address_is_taken_as_people_paste_it(url):
    endpoint = Endpoint(url, "sage", "secret-key")
    assert endpoint.url == "http://localhost:11434/v1" and "secret" not in repr(endpoint)


@pytest.mark.parametrize(
    "url",
    [
        "localhost:11434",
        "file:///v1",
        "http://a:key@localhost/v1",
        "http://localhost/?key=1",
        "http://localhost:x",
    ],
)
def test_a_wrong_address_is_refused(url):
    with pytest.raises(InputError, match="looks like"):
        Endpoint(url, "sage")
