import json

import click
import pytest
from click.testing import CliRunner

from keta.commands.inspect import command
from keta.commands.options import TableOptions
from keta.commands.tables import open_table, refuse_to_guess
from tests.workbooks.samples import CASES, save_text


@pytest.mark.parametrize(
    ("options", "items", "first_row"),
    [([], 6, 10), (["--item-level", "4"], 6, 12), (["--keep-row", "8"], 7, 8), (["--skip-row", "10"], 5, 14)],
)
def test_a_level_and_single_rows_are_chosen(options, items, first_row):
    result = CliRunner().invoke(command, [str(CASES / "names-nested-report.xlsx"), "--json", *options])
    (sheet,) = json.loads(result.output)
    assert (sheet["items"], sheet["first_row"]) == (items, first_row)


def test_a_doubtful_encoding_names_the_option(tmp_path):
    path = save_text(tmp_path / "a.txt", "Dell №5", "cp1251")
    refusal = pytest.raises(click.ClickException, match=r'cp1251 "Dell №5".*--encoding')
    with open_table(path, TableOptions()) as (book, layouts), refusal:
        refuse_to_guess(book, layouts)
