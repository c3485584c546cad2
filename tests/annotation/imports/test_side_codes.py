import pytest

from annotation.imports.files.preview import revise_reading
from tests.annotation.imports.steps import bring_in, receive
from tests.builders import make_project
from workbooks.layouts.layout import Choices


def code_column(upload):
    return upload.reading["layouts"][0]["code_column"]


@pytest.mark.parametrize(
    ("earlier", "value", "column"),
    [
        ("name,code,naics\nСтол,1.1,561730", "72111", None),
        ("name,code,naics\nСтол,1.1,561730", "1.2", "B"),
        ("name,code\nСтол,1.1", "72111", "B"),
    ],
)
def test_a_column_that_stood_beside_the_codes_is_not_taken_for_them(user, earlier, value, column):
    project = make_project(user)
    bring_in(project, earlier, "examples")
    upload = receive(project, f"name,naics\nСтул,{value}\nШкаф,{value}")
    assert code_column(upload) == column
    revise_reading(upload, {upload.sheet_names[0]: Choices(code_column="B")}, by=user)
    assert code_column(upload) == "B"
