"""A tiny ONNX encoder that knows a few words, and a stand-in for the model hub that serves it."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from classifier import Hierarchy, Node
from classifier.encoder import catalogue
from classifier.encoder.runtime import Runtime

MEANINGS = [
    ["sofas", "sofa", "couch", "divan"],
    ["computers", "computer", "laptop", "notebook"],
    ["vehicles", "car", "lorry", "van"],
    ["lamps", "lamp", "torch", "chandelier"],
]
CODES = [(str(number), words[0].title(), None) for number, words in enumerate(MEANINGS, 1)]
THINGS = Hierarchy(Node(*code) for code in CODES)
COMMIT = "c" * 40


def save_encoder(folder, meanings=MEANINGS, seed=0):
    """Words of one meaning get nearly the same vector, and any other word a faint one."""
    words = ["[UNK]", *(word for group in meanings for word in group)]
    random = np.random.default_rng(seed)
    senses = [np.zeros(32), *(sense for group in meanings for sense in [random.normal(size=32)] * len(group))]
    table = (senses + random.normal(0, 0.1, (len(words), 32))).astype(np.float32)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["last_hidden_state"])],
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info("last_hidden_state", TensorProto.FLOAT, ["texts", "tokens", 32])],
        [numpy_helper.from_array(table, "table")],
    )
    (folder / "onnx").mkdir(parents=True)
    network = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(network, folder / "onnx/model.onnx")
    vocabulary = {word: number for number, word in enumerate(words)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder


def recommend(folder, monkeypatch):
    """Makes it what `auto` takes for English."""
    monkeypatch.setattr(catalogue, "RECOMMENDED", [catalogue.Recommendation(str(folder), 24, ("en",))])
    return folder


def watch_encoding(monkeypatch):
    """A list that gets each text that an encoder's network is run on."""
    texts, vector_of = [], Runtime.vector_of
    monkeypatch.setattr(Runtime, "vector_of", lambda self, text: texts.append(text) or vector_of(self, text))
    return texts


@contextmanager
def model_hub(folder):
    """Serves the folder as `tiny/encoder`. Gives its address, and the paths that it has been asked for."""
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}
    listing = [{"type": "file", "path": name, "size": len(body), "oid": "0"} for name, body in files.items()]
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path.startswith("/api/models/tiny/encoder/tree/"):
                body = json.dumps(listing).encode()
            elif self.path.startswith("/tiny/encoder/resolve/"):
                body = files[self.path.split("/", 5)[5]]
            else:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
