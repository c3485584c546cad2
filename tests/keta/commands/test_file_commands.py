"""`keta train`, `classify` and `inspect`, as a user runs them."""

import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import classifier
from keta import cli
from tests.workbooks.samples import csv_rows, grid, save_csv, save_text, save_xlsx

RUBRICATOR = """
    code | parent | title | group
    01 | | Furniture | 4
    01.1 | 01 | Chairs |
    01.10 | 01 | Desks |
    02 | | Computers | 2
"""
EXAMPLES = "text|code\nOak desk|01.10\nWriting desk|01.10\nOffice chair|01.1\nFolding chair|01.1\nLaptop|02"


@pytest.fixture
def keta(capsys, monkeypatch, tmp_path):
    """Runs a command in the test's folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    save_csv(tmp_path / "codes.csv", grid(RUBRICATOR))
    save_csv(tmp_path / "examples.csv", grid(EXAMPLES))

    def run(line):
        monkeypatch.setattr(sys, "argv", ["keta", *line.split()])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def model_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    codes, examples, model = (folder / name for name in ("codes.csv", "examples.csv", "model.keta"))
    save_csv(codes, grid(RUBRICATOR))
    save_csv(examples, grid(EXAMPLES))
    arguments = ["train", "--rubricator", codes, "--examples", examples, "--out", model]
    assert CliRunner().invoke(cli.keta, list(map(str, arguments))).exit_code == 0
    return model


@pytest.fixture
def trained(keta, model_file, tmp_path):
    shutil.copy(model_file, tmp_path)


def test_classify_appends_five_columns_and_ignores_the_input_codes(keta, trained, tmp_path):
    save_csv(tmp_path / "names.csv", grid("text|code\nPine desk|02\nOFFICE  CHAIR|02\n|02"))
    assert keta("classify model.keta names.csv --out coded.csv") == (
        0,
        "Saved coded.csv: 2 names (1 review, 1 known).\n",
        "",
    )
    header, desk, chair, nameless = csv_rows(tmp_path / "coded.csv")
    assert header[2:] == ["keta_code", "keta_title", "keta_confidence", "keta_status", "keta_alternatives"]
    assert desk[:4] == ["Pine desk", "02", "01.10", "Desks"]
    assert 0 < float(desk[4]) <= 1
    assert (chair[2], chair[5], nameless[5]) == ("01.1", "known", "empty")


def test_path_and_inherited_attribute(keta, trained, tmp_path):
    keta("classify model.keta examples.csv --out coded.tsv --add path --add group")
    header, desk, *_ = csv_rows(tmp_path / "coded.tsv", "\t")
    assert (header[-2:], desk[-2:]) == (["keta_path", "keta_group"], ["01 Furniture > 01.10 Desks", "4"])


def test_train_from_examples_or_titles_alone(keta, tmp_path):
    keta("train --examples examples.csv --out flat.keta")
    assert classifier.load(tmp_path / "flat.keta").hierarchy.codes == ["01.1", "01.10", "02"]
    keta("train --rubricator codes.csv --out titles.keta")
    assert classifier.load(tmp_path / "titles.keta").classify(["desk"])[0].code == "01.10"


def test_unlisted_codes_are_counted_then_mapped_added_or_ignored(keta, tmp_path):
    save_csv(tmp_path / "examples.csv", grid(EXAMPLES + "\nStool|77\nBench|01.3\nSofa|01.3"))
    train = "train --rubricator codes.csv --examples examples.csv --out m"
    assert "not in the rubricator: 01.3 (row 8 and 1 more), 77 (row 7)." in keta(train)[2]
    assert "left out" in keta(f"{train} --unlisted ignore")[2]
    keta(f"{train} --map 77=01.1 --unlisted add")
    model = classifier.load(tmp_path / "m")
    assert [found.code for found in model.classify(["Stool", "Sofa"])] == ["01.1", "01.3"]
    assert model.hierarchy["01.3"].parent == "01"


def test_inspect(keta, tmp_path):
    save_xlsx(tmp_path / "a.xlsx", Май=grid("Отчет\nТовар|ОКОФ|Сумма\nСтол|330.31|5\nИтого||5"), Пусто=[])
    (sheet,) = json.loads(keta("inspect a.xlsx --json")[1])
    contract = {
        "sheet": "Май",
        "header_row": 2,
        "text_column": "A",
        "code_column": "B",
        "items": 1,
        "questions": [],
    }
    assert sheet.items() >= contract.items()
    assert "row 4: A total. Итого | 5" in keta("inspect a.xlsx")[1]
    assert (
        json.loads(keta("inspect a.xlsx --json --sheet май --header-row 2 --text-column A --keep-all")[1])[0][
            "items"
        ]
        == 2
    )


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("classify model.keta nowhere.csv --out out.csv", 1, "nowhere.csv: No such file"),
        ("classify examples.csv examples.csv --out out.csv", 1, "model"),
        ("classify model.keta examples.csv --out nowhere/out.csv", 1, "cannot be written"),
        ("classify model.keta examples.csv --out model.keta", 1, "is an input"),
        ("classify model.keta examples.csv --out out.xls", 1, "Use --out out.csv"),
        ("classify model.keta examples.csv --out out.csv --text-column name", 1, 'no column "name"'),
        ("classify model.keta examples.csv --out out.csv --add colour", 1, "Choose from: path, group"),
        ("classify model.keta two.csv --out out.csv", 1, 'A "Name", B "Title"? Choose with --text-column'),
        ("classify model.keta long.csv --out out.csv", 1, "row 3: The name is longer than the limit"),
        ("classify model.keta examples.csv", 2, "Missing option '--out'"),
        ("inspect numbers.xlsx --sheet June", 1, 'no sheet "June". Its sheets are "Лист1"'),
        ("train --out out.csv", 2, "Give --examples, --rubricator, or both"),
        ("train --examples long.csv --out out.csv", 1, "has no code column"),
        ("train --examples examples.csv --method magic --out out.csv", 1, "magic"),
        (
            "train --rubricator codes.csv --examples numbers.xlsx --out out.csv",
            1,
            "row 2: column B holds 1.1, which fits",
        ),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_failure_is_one_line_and_leaves_nothing_behind(keta, trained, tmp_path, line, status, cause):
    save_csv(tmp_path / "two.csv", grid("Name|Title\nOak desk|Pine desk"))
    save_xlsx(tmp_path / "numbers.xlsx", grid("text|code\nDesk|1.1"))
    save_text(tmp_path / "long.csv", "text\nDesk\n" + "long " * 30_000)
    save_text(tmp_path / "out.csv", "earlier work")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    found, output, errors = keta(line)
    assert (found, output, errors.count("\n")) == (status, "", 1)
    assert cause in errors
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"numpy", "workbooks"}),
        ("inspect examples.csv", {"numpy"}),
        ("classify model.keta codes.csv --out o", set()),
    ],
)
def test_commands_import_no_more_than_they_need(trained, line, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "keta", *line.split()]
    errors = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {entry.rpartition("|")[2].strip() for entry in errors.splitlines()}
    assert "click" in imported
    assert not imported & {"django", "celery", *unwanted}


def test_a_question_about_a_rubricator_names_the_options_that_answer_it(keta, tmp_path):
    save_text(tmp_path / "two.csv", "A1;X7;Desk\nA2;X8;Chair\nB1;X9;Lamp")
    status, _, errors = keta("train --rubricator two.csv --out m.keta")
    assert (status, "--column B=code" in errors) == (1, True)
    found = json.loads(keta("inspect two.csv --as rubricator --json --code-column B")[1])
    assert [node["code"] for node in found["nodes"]] == ["X7", "X8", "X9"]
    assert "Roots    2" in keta("inspect codes.csv --as rubricator --parent-column B --text-column title")[1]
    assert "X7 → A1" in keta("inspect two.csv --as key --column B=old")[1]


def test_rules_go_into_the_model_and_are_named_in_the_coded_file(keta, tmp_path):
    rules = """
        column | test | value | action | code | note
        | has | desks | give | 02 | Order 12
        room | is | 5 | review | |
        floor | is | 1 | never | 02 |
    """
    save_csv(tmp_path / "rules.csv", grid(rules))
    save_csv(tmp_path / "names.csv", grid("name|room\nOak desk|5\nLaptop|5\nLaptop|6"))
    assert keta("train --rubricator codes.csv --examples examples.csv --rules rules.csv --out m")[0] == 0
    status, _, errors = keta("classify m names.csv --out coded.csv --add rule")
    assert status == 0 and 'column "floor"' in errors
    assert [(row[2], row[5], row[7]) for row in csv_rows(tmp_path / "coded.csv")[1:]] == [
        ("02", "rule", "1: Order 12"),
        ("02", "review", "2"),
        ("02", "known", ""),
    ]


def test_train_tells_of_a_dictionarys_unread_lines_and_passes_over_its_notes(keta, tmp_path):
    words = grid("word|synonyms\ntable|desk\nstool|\nnotebook|laptop")
    save_xlsx(tmp_path / "words.xlsx", Words=words, About=[["Exported from the register"]])
    status, _, errors = keta("train --examples examples.csv --dictionary words.xlsx --out m.keta")
    assert status == 0
    assert "words.xlsx: lines that give no entry: 2. The first is row 3." in errors
