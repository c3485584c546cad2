"""The sweep of rules, spot checks, review by code, an accountant's papers, sent files and context."""

import re
import subprocess

from benchmarks.meter import Meter
from benchmarks.pages import ANSWER_FORM, ProjectPages
from benchmarks.server import Server
from benchmarks.sweep_inputs import CONTEXT_COLUMN, RUBRICATOR, Inputs
from benchmarks.sweep_project import REPEATS, ApiProject

LISTED = re.compile(r'name="shown" value="((\d+),\d+)"')
SECRET = re.compile(r'id="secret".*? value="([^"]+)"')
SAMPLED_ROWS, CHECKS = 50, 20


def through_later_features(
    server: Server, project: ApiProject, names: int, inputs: Inputs, meters: dict[str, Meter]
) -> None:
    """`names` is the upload of the large file."""
    pages, api, page = ProjectPages(project.client, project.id), meters["api"], meters["page"]
    _review_by_code(project, pages, page)
    _spot_checks(project, pages, names, api, page)
    _papers(project, pages, names, api, page)
    _sent_file(server, project, pages, inputs, meters["command"], page)
    _rules(project, pages, inputs, api, page)


def through_context(project: ApiProject, inputs: Inputs, meters: dict[str, Meter]) -> None:
    pages, api, page = ProjectPages(project.client, project.id), meters["api"], meters["page"]
    project.upload("rubricator", RUBRICATOR)
    project.upload("examples", inputs.context_examples_file)
    with api("try the columns as context"):
        project.post("context/trial/")
        project.finish()
    with api("mark a column and retrain"):
        project.post("context/", columns=[CONTEXT_COLUMN])
        project.finish()
    with api("import and code names with context"):
        project.upload("names", inputs.context_names_file)
    _open(pages, page, {"context": "context/", "list cases with context": "results/"})
    _decide(project, pages, page, "decide with context")


def _open(pages: ProjectPages, meter: Meter, paths: dict[str, str]) -> None:
    """Once each, since most of these pages remember what they have counted."""
    for feature, path in paths.items():
        with meter(feature):
            pages.get(path)


def _decide(project: ApiProject, pages: ProjectPages, meter: Meter, feature: str) -> None:
    pages.open_desk()
    with meter(feature, REPEATS):
        for _ in range(REPEATS):
            pages.decide()
    project.finish()


def _review_by_code(project: ApiProject, pages: ProjectPages, meter: Meter) -> None:
    with meter("open the desk with lists by code"):
        pages.post("review/order/", order="gain", lists="on")
    pages.open_desk()
    form = ANSWER_FORM.search(pages.desk)
    proposed = re.search(r'/list/[^>]*name="code" value="(\d+)"', pages.desk)
    if form is None or proposed is None:
        raise RuntimeError("The desk offers no list")
    with meter("list a code's names"):
        listed = LISTED.findall(pages.post(f"review/{form[1]}/list/", code=proposed[1]).text)
    shown, ticked = zip(*listed, strict=True)
    with meter("confirm the list"):
        pages.post("review/list/confirm/", code=proposed[1], lead=form[1], shown=shown, ticked=ticked)
    project.finish()


def _spot_checks(project: ApiProject, pages: ProjectPages, names: int, api: Meter, page: Meter) -> None:
    _open(pages, page, {"a file's estimate": f"audits/files/{names}/", "coarser codes": "audits/coarse/"})
    with api("draw spot checks of a file"):
        audit = f"audits/{project.post('audits/', upload=names, scope='all', size=SAMPLED_ROWS)['id']}"
    with api("answer a spot check", CHECKS):
        for _ in range(CHECKS):
            project.post(f"{audit}/answers/", check=project.post(f"{audit}/next/")["id"], code=None)
    with api("finish the checks and code again"):
        project.post(f"{audit}/finish/")
        project.finish()


def _papers(project: ApiProject, pages: ProjectPages, names: int, api: Meter, page: Meter) -> None:
    with api("add up a file"):
        while (summary := project.call("GET", f"summaries/{names}/"))["outdated"]:
            project.finish()
    _open(pages, page, {"summary": f"papers/{names}/", "a figure's rows": f"papers/{names}/rows/"})
    with api("write the summary's workbook"):
        export = project.post(f"summaries/{names}/workbook/")["id"]
        project.finish()
        project.call("GET", f"exports/{export}/file/")
    with api("sign a file off"):
        project.post("sign-offs/", upload=names, seen=summary["figures"]["digest"], unfinished=True)
        project.finish()
    _open(pages, page, {"a signed file's summary": f"papers/{names}/", "list signed cases": "results/"})
    [signature] = project.call("GET", "sign-offs/")["results"]
    with api("reopen it"):
        project.post(f"sign-offs/{signature['id']}/reopen/", reason="Sweep")
        project.finish()


def _sent_file(
    server: Server, project: ApiProject, pages: ProjectPages, inputs: Inputs, command: Meter, page: Meter
) -> None:
    [token] = SECRET.findall(project.client.post("/account/tokens/", data={"name": "Sweep"}).text)
    target = ["--server", server.url, "--project", str(project.id), "--out", str(inputs.folder / "sent.csv")]
    with command("send a small file"):
        subprocess.run(
            [*server.program, "send", str(inputs.small_file), *target],
            env=server.environment | {"KETA_TOKEN": token},
            check=True,
            stdout=subprocess.DEVNULL,
        )
    _open(pages, page, {"overview of two files": "", "progress of two files": "papers/"})


def _rules(project: ApiProject, pages: ProjectPages, inputs: Inputs, api: Meter, page: Meter) -> None:
    text, code, *_ = inputs.examples[-1]
    rule = {"conditions": [{"test": "has", "value": text.split()[-2]}], "action": "give", "codes": [code]}
    with api("preview a rule"):
        project.post("rules/preview/", **rule)
    with api("add a rule and apply it"):
        project.post("rules/", **rule)
        project.finish()
    with api("import fifty rules and apply them"):
        project.call("POST", "rules/import/", files={"file": ("rules.csv", inputs.rules_file.read_bytes())})
        project.finish()
    _open(pages, page, {"rules": "rules/", "rules' hits": "rules/hits/", "propose rules": "rules/proposals/"})
    _decide(project, pages, page, "decide under rules")
    with api("delete the rules"):
        for each in project.call("GET", "rules/")["results"]:
            project.call("DELETE", f"rules/{each['id']}/")
        project.finish()
