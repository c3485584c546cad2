"""The coded sets in ../shared, with the scorer and the peers that come with them."""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

from classifier import Example, Hierarchy, InputError, Node, Prediction
from classifier.encoder import Encoder

SHARED = Path(__file__).resolve().parents[2] / "shared"
SETS = ("assets", "procurement", "diagnoses", "naics", "products", "goods")
PEERS = ("svm", "omikuji", "fasttext")
VECTORS = Path(tempfile.gettempdir()) / "keta-benchmark-vectors.sqlite3"


def choose(arguments: list[str], sets: tuple[str, ...], peers: tuple[str, ...]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks NAME")
    parser.add_argument("sets", nargs="*", default=sets, help=f"any of {', '.join(SETS)}")
    parser.add_argument("--peers", nargs="*", default=peers, choices=PEERS, help="name none to run none")
    return parser.parse_args(arguments)


def folder_of(name: str) -> Path:
    folder = SHARED / "data" / "coding" / name
    if not folder.is_dir():
        raise InputError("There is no coded set at %(folder)s.", folder=folder)
    return folder


def rows_of(name: str, part: str) -> list[dict[str, str]]:
    with (folder_of(name) / f"{part}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hierarchy_of(name: str, part: str = "rubricator") -> Hierarchy:
    rows = rows_of(name, part)
    return Hierarchy(
        Node(row["code"], row["title"], row["parent"] or None, row.get("notes", "")) for row in rows
    )


def examples_of(name: str, part: str = "train") -> list[Example]:
    return [Example(row["text"], row["code"]) for row in rows_of(name, part)]


def encoder_for(language: str, name: str = "auto") -> Encoder | None:
    """Its vectors are kept from run to run."""
    return Encoder(name, vectors=VECTORS).for_language(language)


def score(name: str, predictions: list[Prediction]) -> dict[str, Any]:
    """One prediction for each row of the set's test.csv."""
    if str(SHARED / "tools") not in sys.path:
        sys.path.append(str(SHARED / "tools"))
    answers = [(list(found.codes), found.confidence, found.status) for found in predictions]
    return import_module("score").score(folder_of(name), answers)


def run_peer(peer: str, name: str, folder: Path | None = None) -> dict[str, Any]:
    """Quality and speed of one peer, from a process of its own."""
    command = [sys.executable, str(SHARED / "tools" / "peers.py"), peer, str(folder or folder_of(name))]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise InputError(
            "The peer %(peer)s failed (are benchmarks/requirements.txt installed?): %(cause)s",
            peer=peer,
            cause=done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}",
        )
    return json.loads(done.stdout.splitlines()[-1])
