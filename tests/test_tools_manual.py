"""The commands of docs/tools.md, against a real server, with real clients."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from annotation.accounts.tokens import issue_token
from annotation.projects.keys import make_key
from annotation.training.predictions.suggestions import write_model
from tests.conftest import ROOT, missing
from tests.furnished import SECRET, furnish
from tests.test_manual import blocks

PAGE = ROOT / "docs/tools.md"
pytestmark = pytest.mark.server
# A macro types the formula in: a workbook that is opened waits for a person to allow its links.
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic"><![CDATA[Sub Main
sheet = StarDesktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, Array()).Sheets(0)
sheet.getCellRangeByName("A2").String = "{name}"
sheet.getCellRangeByName("B2").FormulaLocal = "{formula}"
Open "{out}" For Output As #1
Print #1, sheet.getCellRangeByName("B2").String
Close #1
StarDesktop.terminate()
End Sub]]></script:module>"""


@pytest.fixture
def things(live_server, run_jobs, monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)
    things = furnish(run_jobs)
    secret = make_key(things.project, "Tests", by=things.users["manager"])[1]
    things.address = f"{live_server.url}/tools/{secret}"
    return things


def test_the_nightly_script_twice(things, live_server, worker_thread):
    Path("names.csv").write_text("name\nСтол новый\nНоутбук новый", "utf-8")
    environment = os.environ | {
        "KETA": live_server.url,
        "PROJECT": str(things.project.pk),
        "TOKEN": issue_token(things.users["manager"], "night")[1],
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    [script] = blocks(PAGE, "sh")
    subprocess.run(["bash", "-ec", script * 2], env=environment, check=True, timeout=120)
    rows = list(openpyxl.load_workbook("coded.xlsx").active.values)
    assert [row[:2] for row in rows[1:]] == [("Стол новый", "1.1"), ("Ноутбук новый", "2.1")]
    assert things.project.cases.get(text__name="Стол новый").rows == 1

    refused = subprocess.run(["bash", "-ec", script], env=environment | {"TOKEN": "x"}, capture_output=True)
    assert (refused.returncode, refused.stderr) == (1, b"keta: This token is unknown or revoked.\n")


def test_pandas_and_a_reconciliation_client(things):
    with Path("assets.keta").open("wb") as file:
        write_model(things.version, file)
    shown = []
    exec("\n".join(blocks(PAGE, "python")), {"ADDRESS": things.address, "print": shown.append})
    coded, reconciled = shown
    assert coded["keta_code"].to_dict() == {7: "2.1", 9: ""}
    assert reconciled["id"].tolist() == ["2.1"]


def test_the_formula_in_libreoffice(things, tmp_path):
    office = shutil.which("soffice") or missing("needs LibreOffice")
    [formula] = blocks(PAGE, "text")
    formula = formula.strip().replace("ADDRESS", things.address).replace('"', '""')
    command = [office, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*command, "--terminate_after_init"], check=True, timeout=120)
    macro = MACRO.format(name=f"Ноутбук & сумка {SECRET}", formula=formula, out=tmp_path / "cell.txt")
    Path("profile/user/basic/Standard/Module1.xba").write_text(macro, "utf-8")
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, timeout=120)
    assert Path("cell.txt").read_text().strip() == "2.1"
