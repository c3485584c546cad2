"""Doing the main job through a running server's pages, with the requests that a browser would send."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import httpx

from benchmarks.server import wait_for

DEMO = Path(__file__).resolve().parents[1] / "annotation/imports/demo_files"
ANSWER_FORM = re.compile(r'/review/(\d+)/answer/.*?name="revision" value="(\d+)"', re.DOTALL)
FIRST_OPTION = re.compile(r'name="code" value="(\d+)"')


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    return table.getvalue().encode()


def number_after(word: str, response: httpx.Response) -> int:
    """From the first redirect: the page of a finished job leads on elsewhere."""
    address = response.history[0].headers["Location"] if response.history else ""
    found = re.search(rf"/{word}/(\d+)/", address)
    if found is None:
        raise RuntimeError(f"The server answered with {response.url.path}:\n{response.text}")
    return int(found[1])


class ProjectPages:
    def __init__(self, client: httpx.Client, project: int) -> None:
        self.client, self.id = client, project
        self.desk = ""

    @classmethod
    def create(cls, client: httpx.Client, name: str) -> Self:
        created = client.post("/projects/new/", data={"name": name}, follow_redirects=True)
        return cls(client, number_after("projects", created.raise_for_status()))

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        address = f"/projects/{self.id}/{path}"
        return self.client.request(method, address, follow_redirects=True, **options).raise_for_status()

    def get(self, path: str = "") -> httpx.Response:
        return self.request("GET", path)

    def post(self, path: str, **data: Any) -> httpx.Response:
        return self.request("POST", path, data=data)

    def upload(self, purpose: str, content: bytes) -> int:
        """Send a CSV file and accept its preview. Returns the upload's id while its import runs."""
        files = {"file": (f"{purpose}.csv", content)}
        upload = number_after(
            "files", self.request("POST", "files/new/", data={"purpose": purpose}, files=files)
        )
        preview = f"files/{upload}/preview/"
        wait_for(lambda: preview in self.get(f"files/{upload}/").text, "the preview", pause=0.2)
        self.post(preview, **{"import": ""})
        return upload

    def request_export(self, upload: int) -> int:
        return number_after("exports", self.post(f"files/{upload}/download/", format="csv"))

    def download(self, export: int) -> list[dict[str, str]]:
        content = self.get(f"files/exports/{export}/file/").content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    def open_desk(self) -> None:
        """One name at a time."""
        self.desk = self.request("POST", "review/order/", data={"order": "gain"}).text

    def decide(self) -> int:
        """Accept the first suggestion for the case on the desk, which brings the next. Returns the case."""
        form, option = ANSWER_FORM.search(self.desk), FIRST_OPTION.search(self.desk)
        if form is None:
            raise RuntimeError("The desk has no case")
        answer = {"revision": form[2], "code": option[1] if option else "none"}
        path = f"review/{form[1]}/answer/"
        self.desk = self.request("POST", path, data=answer, headers={"HX-Request": "true"}).text
        return int(form[1])

    def read_explanation(self) -> None:
        """What the desk's script fetches for the first suggestion, once the case is shown."""
        form, option = ANSWER_FORM.search(self.desk), FIRST_OPTION.search(self.desk)
        if form and option:
            self.get(f"results/{form[1]}/explanation/?code={option[1]}")
