import csv

from click.testing import CliRunner

from keta.commands import classify, train
from tests.classifier.office import as_csv, purchases
from tests.workbooks.samples import save_text


def run(module, *arguments):
    return CliRunner().invoke(module.command, list(map(str, arguments)))


def coded(tmp_path, content):
    result = run(
        classify, tmp_path / "m.keta", save_text(tmp_path / "new.csv", content), "--out", tmp_path / "out.csv"
    )
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        return [row["keta_code"] for row in csv.DictReader(file)], result.stderr


def test_columns_are_suggested_learned_and_found_by_name(tmp_path):
    options = (
        "--examples",
        save_text(tmp_path / "e.csv", as_csv(purchases(300))),
        "--out",
        tmp_path / "m.keta",
    )
    assert "Train with: --context-column 'Поставщик'\n" in run(train, *options, "--suggest-context").output
    assert 'There is no column "Счёт"' in str(run(train, *options, "--context-column", "Счёт").exception)
    assert 'Column "Поставщик" (category): It helps.' in run(train, *options, "--context-column", "C").output
    assert coded(tmp_path, "ПОСТАВЩИК,name\nПечать,Изделие\nСтоляр,Изделие") == (["2.2", "1.1"], "")
    codes, note = coded(tmp_path, "name\nШкаф белый")
    assert codes == ["1.3"] and 'has no column "Поставщик"' in note


def test_a_key_without_examples(tmp_path):
    rubricator = save_text(tmp_path / "r.csv", "code,title\n1.1,Столы\n2.1,Ноутбуки")
    key = save_text(tmp_path / "key.csv", "old code,new code\n140,2.1\n160,1.1")
    run(train, "--rubricator", rubricator, "--context-key", f"Прежний={key}", "--out", tmp_path / "m.keta")
    assert coded(tmp_path, "name,Прежний\nЗверь,140\nЗверь,160")[0] == ["2.1", "1.1"]


def test_own_examples_bring_the_cells_of_a_keys_column(tmp_path):
    rubricator = save_text(tmp_path / "r.csv", "code,title\n1.1,Столы\n2.1,Ноутбуки")
    key = save_text(tmp_path / "key.csv", "old code,new code\n140,2.1\n160,1.1")
    own = save_text(tmp_path / "own.csv", "name,Прежний,code\nПарта,160,1.1\nЛэптоп,140,2.1")
    options = ("--rubricator", rubricator, "--own-examples", own, "--context-key", f"Прежний={key}")
    assert 'Column "Прежний" (category)' in run(train, *options, "--out", tmp_path / "m.keta").output
