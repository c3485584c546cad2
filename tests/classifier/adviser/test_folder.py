import json

import pytest

from classifier import InputError, RepliesNeeded, advise
from tests.chat_server import completion, content_for, expert
from tests.classifier.adviser.jargon import MEANINGS, NEW, top1
from tests.classifier.office import OFFICE

SHAPES = {
    "text": lambda content: {"content": content},
    "object": lambda content: {"content": json.loads(content)},
    "batch": lambda content: {"response": {"status_code": 200, "body": completion(content)}, "error": None},
}


def requests_in(folder):
    return [json.loads(line) for line in (folder / "requests.jsonl").read_text("utf-8").splitlines()]


def answer(folder, shape=SHAPES["text"], requests=None):
    lines = [
        {"custom_id": each["custom_id"]} | shape(content_for(each["body"], expert(OFFICE, MEANINGS)))
        for each in reversed(requests or requests_in(folder))
    ]
    (folder / "replies.jsonl").write_text("\r\n".join(map(json.dumps, lines)), "utf-8-sig")


def open_requests(model, folder):
    with pytest.raises(RepliesNeeded):
        advise(model, NEW, folder=folder, adviser="sage")
    return requests_in(folder)


@pytest.mark.parametrize("shape", SHAPES)
def test_two_rounds_of_replies_are_enough(bare, tmp_path, shape):
    for _ in range(2):
        first, *_ = open_requests(bare, tmp_path)
        assert (first["url"], first["body"]["model"]) == ("/v1/chat/completions", "sage")
        answer(tmp_path, SHAPES[shape])
    assert top1(advise(bare, NEW, folder=tmp_path)) == 1
    assert requests_in(tmp_path) == []


def test_what_is_unanswered_or_failed_stays_open(bare, tmp_path):
    asked = open_requests(bare, tmp_path)
    assert open_requests(bare, tmp_path) == asked
    for failure in (
        {"response": None, "error": {"code": "batch_expired"}},
        {"response": {"status_code": 429}},
    ):
        answer(tmp_path, lambda content, failure=failure: failure)
        assert open_requests(bare, tmp_path) == asked
    answer(tmp_path, requests=asked[:1])
    assert [each in asked for each in open_requests(bare, tmp_path)].count(True) == len(asked) - 1


def test_useless_replies_are_asked_for_once_more_and_then_counted(bare, tmp_path):
    for _ in range(2):
        open_requests(bare, tmp_path)
        answer(tmp_path, lambda content: {"content": "Sorry."})
    model = advise(bare, NEW, folder=tmp_path)
    assert all(each.unusable for each in model.counsel.advice.values())
    assert model.classify(NEW) == bare.classify(NEW)


@pytest.mark.parametrize("line", ["Here are the replies:", "[]", '{"content": "x"}', '{"custom_id": "x"}'])
def test_a_line_that_is_no_reply_is_named(bare, tmp_path, line):
    (tmp_path / "replies.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=r"Line 2 of .*replies\.jsonl"):
        advise(bare, NEW, folder=tmp_path)


def test_a_line_left_unfinished_loses_only_its_name(bare, endpoint, server, tmp_path):
    advise(bare, NEW, endpoint, tmp_path)
    stored = tmp_path / "advice.jsonl"
    stored.write_bytes(stored.read_bytes()[:-30])
    server.requests.clear()
    for _ in range(2):
        assert top1(advise(bare, NEW, endpoint, tmp_path)) == 1
        assert len(server.names()) == 1
