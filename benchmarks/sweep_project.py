"""A real server on either database, and a project on it as the API reaches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.load import team_server
from benchmarks.server import Server, wait_for

DATABASES = ("sqlite", "postgresql")
REPEATS = 10


@contextmanager
def served(database: str) -> Iterator[Server]:
    with Server() if database == "sqlite" else team_server() as server:
        if database != "sqlite":
            server.spawn("worker")
        yield server


class ApiProject:
    def __init__(self, client: httpx.Client, name: str = "Sweep") -> None:
        self.client = client
        self.id = self.call("POST", "/api/v1/projects/", json={"name": name, "auto_retrain": False})["id"]

    def call(self, method: str, path: str, **options: Any) -> Any:
        """`path` is under the project, unless it starts with a slash."""
        address = path if path.startswith("/") else f"/api/v1/projects/{self.id}/{path}"
        response = self.client.request(method, address, **options)
        if response.is_error:
            raise RuntimeError(f"{method} {address}: {response.text}")
        return response.json() if "json" in response.headers.get("Content-Type", "") else response.content

    def post(self, path: str, **body: Any) -> Any:
        return self.call("POST", path, json=body)

    def finish(self) -> None:
        wait_for(
            lambda: not self.call("GET", "/api/v1/jobs/?active=true")["results"], "jobs", 3600, pause=0.2
        )
        for job in self.call("GET", "/api/v1/jobs/?limit=1000")["results"]:
            if job["state"] == "failed":
                raise RuntimeError(f"{job['kind']}: {job['message']}")

    def upload(self, purpose: str, path: Path) -> int:
        files = {"file": (path.name, path.read_bytes())}
        upload = self.call("POST", "uploads/", data={"purpose": purpose}, files=files)["id"]
        self.finish()
        if purpose != "rubricator":
            self.post(f"uploads/{upload}/import/")
            self.finish()
        return upload
