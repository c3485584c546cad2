"""The sweep through a real server: the API and the pages, on one project.

Both call the same use cases and jobs, so each long job is timed once, as the API starts it.
"""

from contextlib import closing

from benchmarks.meter import Meter
from benchmarks.pages import ProjectPages
from benchmarks.sweep_features import through_context, through_later_features
from benchmarks.sweep_inputs import RUBRICATOR, Inputs
from benchmarks.sweep_project import REPEATS, ApiProject, served

PAGES = {
    "overview": "",
    "files": "files/",
    "list cases": "results/",
    "search names": "results/?q=станки",
    "search codes": "results/codes/?q=столов",
    "collisions": "collisions/",
    "rubricator": "rubricator/",
    "words": "words/",
    "models": "models/",
    "audits": "audits/",
    "experiments": "experiments/",
    "settings": "settings/",
}


def through_server(inputs: Inputs, database: str) -> dict[str, Meter]:
    with served(database) as server, closing(server.client()) as client:
        meters = {name: Meter(descendants_only=True) for name in ("api", "page", "command")}
        project = ApiProject(client)
        names = _main_job(project, inputs, meters["api"])
        _requests(project, inputs, meters["api"])
        _pages(ProjectPages(client, project.id), inputs, meters["page"])
        with meters["command"]("backup"):
            server.run("backup", str(inputs.folder / "backup.zip"))
        _reports(project, meters["api"])
        through_later_features(server, project, names, inputs, meters)
        _dictionary(project, inputs, meters["api"])
        _large_changes(project, inputs, names, meters["api"])
        through_context(ApiProject(client, "Context"), inputs, meters)
    return meters


def _main_job(project: ApiProject, inputs: Inputs, meter: Meter) -> int:
    """Returns the upload of the names."""
    with meter("import a rubricator and train on its titles"):
        project.upload("rubricator", RUBRICATOR)
    with meter("import examples and train"):
        project.upload("examples", inputs.examples_file)
    with meter("import and code the names"):
        names = project.upload("names", inputs.names_file)
    with meter("write the workbook"):
        export = project.post("exports/", upload=names)["id"]
        project.finish()
        project.call("GET", f"exports/{export}/file/")
    return names


def _requests(project: ApiProject, inputs: Inputs, meter: Meter) -> None:
    project.post("classify/", texts=inputs.names[:100])  # loads the model
    with meter("classify one request"):
        project.post("classify/", texts=inputs.unseen)
    with meter("classify and explain one name", REPEATS):
        for text in inputs.unseen[:REPEATS]:
            project.post("explain/", text=text)
    reads = {
        "overview": "",
        "list cases": "cases/",
        "list a rare state": "cases/?state=decided",
        "search names": "cases/?search=станки",
        "list labels": "labels/",
        "search codes": f"/api/v1/rubricators/{project.call('GET', '')['rubricator']}/codes/search/?q=столов",
        "collisions": "collisions/",
        "models": "models/",
    }
    for feature, path in reads.items():
        project.call("GET", path)
        with meter(feature, REPEATS):
            for _ in range(REPEATS):
                project.call("GET", path)
    with meter("decide and take the next case", REPEATS):
        for _ in range(REPEATS):
            case = project.post("cases/next/")
            project.post(f"cases/{case['id']}/decision/", code=case["code"])
    project.finish()


def _pages(pages: ProjectPages, inputs: Inputs, meter: Meter) -> None:
    for feature, path in PAGES.items():
        pages.get(path)
        with meter(feature, REPEATS):
            for _ in range(REPEATS):
                pages.get(path)
    with meter("search names for a new, rare word", REPEATS):
        for text in inputs.names[:REPEATS]:
            pages.get(f"results/?q={text.split()[-1]}")
    with meter("classify and explain one name", REPEATS):
        for text in inputs.unseen[:REPEATS]:
            pages.post("try/", text=text)
    pages.open_desk()
    with meter("decide and take the next case", REPEATS):
        cases = [pages.decide() for _ in range(REPEATS)]
    with meter("why this code", REPEATS):
        for case in cases:
            pages.get(f"results/{case}/")


def _dictionary(project: ApiProject, inputs: Inputs, meter: Meter) -> None:
    project.finish()
    dictionary_id = project.post("/api/v1/dictionaries/", name="Sweep")["id"]
    dictionary = f"/api/v1/dictionaries/{dictionary_id}"
    with meter("import a dictionary"):
        project.call(
            "POST",
            f"{dictionary}/import/",
            files={"file": ("words.csv", inputs.dictionary_file.read_bytes())},
        )
        project.finish()
    with meter("search a dictionary"):
        project.call("GET", f"{dictionary}/entries/?q=станки")
    project.call("PATCH", "", json={"dictionaries": [dictionary_id]})
    project.finish()
    project.post(
        f"{dictionary}/entries/", entries=[{"kind": "synonym", "word": "агрегаты", "synonyms": ["станки"]}]
    )
    with meter("preview a dictionary's change"):
        project.post(f"{dictionary}/preview/")
        project.finish()
    with meter("save it, retrain and code again"):
        project.post(f"{dictionary}/save/")
        project.finish()
    with meter("a word's close words, the first time"):
        project.call("GET", "words/close/?word=станки")
    with meter("write a dictionary"):
        if isinstance(project.call("GET", f"{dictionary}/file/?format=xlsx"), dict):
            project.finish()
            project.call("GET", f"{dictionary}/file/?format=xlsx")
    with meter("analyse the words"):
        project.post("words/analysis/")
        project.finish()


def _reports(project: ApiProject, meter: Meter) -> None:
    with meter("write the labels"):
        project.post("exports/")
        project.finish()
    with meter("write why each name has its code"):
        project.post("reports/")
        project.finish()
    if project.call("GET", "cases/?state=auto&limit=1")["results"]:
        with meter("draw an audit"):
            audit = project.post("audits/")["id"]
        project.post(f"audits/{audit}/cancel/")
    with meter("experiment"):
        project.post("experiments/", methods=["default"], folds=2)
        project.finish()


def _large_changes(project: ApiProject, inputs: Inputs, names: int, meter: Meter) -> None:
    with meter("accept all doubtful names"):
        action = project.post("cases/bulk/", selection={"state": ["review"]})["action"]["id"]
        project.finish()
    with meter("undo that"):
        project.post(f"actions/{action}/undo/")
        project.finish()
    edition = project.call("GET", f"uploads/{project.upload('rubricator', inputs.edition_file)}/")[
        "rubricator"
    ]
    with meter("preview a new edition"):
        project.call("GET", f"edition/preview/?rubricator={edition}")
    with meter("move to it, retrain and code again"):
        project.post("edition/", rubricator=edition)
        project.finish()
    with meter("withdraw the names"):
        project.post(f"uploads/{names}/withdraw/")
        project.finish()
    with meter("delete the project"):
        project.call("DELETE", "?name=Sweep")
        project.finish()
