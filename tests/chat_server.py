"""A stand-in for a chat endpoint, on loopback. It advises well unless it is told to misbehave."""

import json
import random
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME = re.compile(r'^(\d+)\. (".*?(?<!\\)")(.*(?:\n.+)*?)(?=\n\n|\n\d+\. "|\Z)', re.MULTILINE)
CANDIDATE = re.compile(r"^ *(\S+) ", re.MULTILINE)


def questions_in(body):
    """Each name's number, text and candidates."""
    for number, name, rest in NAME.findall(body["messages"][1]["content"]):
        codes = CANDIDATE.findall(rest.partition("\n")[2].partition("Coded before:")[0])
        yield int(number), json.loads(name), codes


def expert(hierarchy, meanings):
    """Knows the code of each word in `meanings`, and the group of each line of the rubricator."""
    groups = {node.title: node.parent or node.code for node in hierarchy}

    def entry(name, candidates):
        code = groups.get(name) or next((c for word, c in meanings.items() if word in name), None)
        if candidates:
            return {"codes": [code] if code in candidates else [], "certainty": "high"}
        return {"specific": hierarchy[code].title if code else "нечто", "broader": "вещи", "codes": []}

    return entry


def guesser(name, candidates):
    chance = random.Random(name)
    if candidates:
        return {"codes": [chance.choice(candidates)], "certainty": "high"}
    return {"specific": chance.choice(["Принтеры", "Шкафы", "бла-бла"]), "broader": "", "codes": ["2.3"]}


def content_for(body, entry):
    entries = [{"n": number} | entry(name, codes) for number, name, codes in questions_in(body)]
    return json.dumps({"names": entries}, ensure_ascii=False)


def completion(content, finish_reason="stop"):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content},
    }
    return {
        "object": "chat.completion",
        "model": "sage-1",
        "choices": [choice],
        "usage": {"total_tokens": 500},
    }


def refusal(status, message="No.", **headers):
    return status, {"error": {"message": message}}, {"Retry-After-Ms": "1"} | headers


class ChatServer(ThreadingHTTPServer):
    """`mishap(body)` may give a status, a reply and headers in place of the usual ones."""

    def __init__(self, entry):
        super().__init__(("127.0.0.1", 0), Handler)
        self.entry, self.mishap = entry, lambda body: None
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.headers = [], []
        self.closing = threading.Event()

    def hang(self, body):
        self.closing.wait(30)

    def names(self):
        return [name for body in self.requests for _, name, _ in questions_in(body)]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(body)
        server.headers.append(self.headers)
        mishap = server.mishap(body) if self.path == "/v1/chat/completions" else refusal(404)
        status, reply, headers = mishap or (200, completion(content_for(body, server.entry)), {})
        sent = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (
                {"Content-Type": "application/json", "Content-Length": len(sent)} | headers
            ).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(sent)

    def log_message(self, *arguments):
        pass


@contextmanager
def chat_server(entry):
    with ChatServer(entry) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
