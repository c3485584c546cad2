"""How fast the desk, the code search and the results table answer over HTTP, at two sizes."""

import argparse
import html
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count, islice
from statistics import quantiles
from typing import Any

import httpx

from benchmarks.coding_sets import examples_of, hierarchy_of
from benchmarks.server import ADMINISTRATOR, Server

SET = "products"
EXAMPLE_STEP = 8
WARM_UP = 10
PART_OF_PAGE = {"HX-Request": "true"}
TABLE_VIEWS = (
    *("", "sort=name", "sort=confidence", "sort=-confidence", "sort=code"),
    *("state=review", "state=review&sort=confidence", "least=20&most=60", "branch=C"),
)
TITLES = {
    "next": "decision or list to the next",
    "search": "code search",
    "table": "table page",
    "table_search": "search of the table's names",
    "precedents": "precedents, loaded after the case",
}

Timings = dict[str, list[float]]


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks review")
    parser.add_argument("--small", type=int, default=4_000)
    parser.add_argument("--large", type=int, default=400_000)
    parser.add_argument("--rounds", type=int, default=150)
    options = parser.parse_args(arguments)
    with Server() as server:
        server.setup_django()
        sizes = {"small": options.small, "large": options.large}
        addresses = {size: f"/projects/{seed(server, items)}" for size, items in sizes.items()}
        timings = measure(server.client(), addresses, options.rounds, server.wait_for_jobs)
    return figures_of(timings) | {"items": sizes}


def figures_of(timings: dict[str, Timings]) -> dict[str, Any]:
    return {
        name: {
            f"{size}_p95_ms": round(1000 * quantiles(each[name], n=20)[-1], 1)
            for size, each in timings.items()
        }
        for name in TITLES
    }


def show(figures: dict[str, Any]) -> str:
    items = figures["items"]
    lines = [
        f"| p95, ms | {items['small']:,} items | {items['large']:,} items | ratio |",
        "|---|---|---|---|",
    ]
    for name, title in TITLES.items():
        small, large = figures[name]["small_p95_ms"], figures[name]["large_p95_ms"]
        lines.append(f"| {title} | {small:.0f} | {large:.0f} | {large / small:.2f} |")
    return "\n".join(lines)


def names_for(items: int) -> list[str]:
    """Real names, made distinct by a model number: every item is a case, the hardest load on the lists."""
    real = list(dict.fromkeys(example.text for example in examples_of(SET)))
    random.Random(0).shuffle(real)
    return list(islice((f"{name} {model}" for model in count(100) for name in real), items))


def seed(server: Server, items: int) -> int:
    from annotation.accounts.models import User
    from benchmarks.projects import import_rows, project_on

    user = User.objects.get(username=ADMINISTRATOR)
    project = project_on(SET, by=user)
    examples = [["text", "code"], *([each.text, each.code] for each in examples_of(SET)[::EXAMPLE_STEP])]
    import_rows(project, "examples", examples, by=user, finish_jobs=server.wait_for_jobs)
    names = [["name"], *([name] for name in names_for(items))]
    import_rows(project, "names", names, by=user, finish_jobs=server.wait_for_jobs)
    return project.pk


def measure(
    client: httpx.Client, addresses: dict[str, str], rounds: int, finish_jobs: Callable[[], None]
) -> dict[str, Timings]:
    """The sizes take turns, so that a busy moment of the machine falls on both."""
    titles = [node.title for node in hierarchy_of(SET) if node.title]
    codes = hierarchy_of(SET).codes
    experts = {size: Expert(client, address) for size, address in addresses.items()}
    choose = random.Random(0).choice
    for turn in range(WARM_UP + rounds):
        word = max(choose(titles).lower().split(), key=len)
        query = (
            choose(codes)[:5],
            word,
            word[:-2],
            word[:2] + word[3:],
            " ".join(choose(titles).split()[:3]),
        )
        for expert in experts.values():
            expert.work(
                query[turn % len(query)], TABLE_VIEWS[turn // 2 % len(TABLE_VIEWS)], word, turn % 2 == 1
            )
        if turn == WARM_UP - 1:
            finish_jobs()
    return {
        size: {name: took[WARM_UP:] for name, took in each.timings.items()} for size, each in experts.items()
    }


class Expert:
    """Sends what the browser would, and finds the addresses in the pages."""

    def __init__(self, client: httpx.Client, address: str) -> None:
        self.client, self.address = client, address
        self.timings: Timings = defaultdict(list)
        self.desk = client.get(f"{address}/review/").text
        self.table = ""

    def work(self, query: str, view: str, word: str, next_page: bool) -> None:
        self.ask("search", "GET", f"{self.address}/results/codes/", params={"q": query})
        form: dict[str, Any] = {"code": found(r'name="code" value="(\d+)"', self.desk)}
        if ticked := re.findall(r'name="shown" value="((\d+),\d+)"', self.desk):
            form |= {"shown": [each[0] for each in ticked], "ticked": [each[1] for each in ticked]}
        else:
            form["revision"] = found(r'name="revision" value="(\d+)"', self.desk)
            case = found(r"/review/(\d+)/answer/", self.desk)
            why = f"{self.address}/results/{case}/explanation/"
            self.ask("precedents", "GET", why, params={"code": form["code"]})
        answer = found(r'id="(?:answer|list)".*? hx-post="(.+?)"', self.desk)
        self.desk = self.ask("next", "POST", answer, data=form, headers=PART_OF_PAGE)
        later = re.search(r'rel="next" href="\?(.+?)"', self.table) if next_page else None
        self.table = self.ask(
            "table", "GET", f"{self.address}/results/?{html.unescape(later[1]) if later else view}"
        )
        self.ask("table_search", "GET", f"{self.address}/results/", params={"q": word}, headers=PART_OF_PAGE)

    def ask(self, name: str, method: str, address: str, **options: Any) -> str:
        started = time.perf_counter()
        response = self.client.request(method, address, **options)
        self.timings[name].append(time.perf_counter() - started)
        return response.raise_for_status().text


def found(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    if match is None:
        raise RuntimeError(f"The desk has nothing like {pattern}")
    return html.unescape(match[1])
