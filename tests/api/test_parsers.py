from io import BytesIO

import pytest
from rest_framework.exceptions import ParseError

from annotation.api.parsers import WellFormedJSON


@pytest.mark.parametrize("body", [rb'{"a": {"\ud800": ""}}', rb'[{"\u0000": ""}]', rb'{"a": ["\udfff"]}'])
def test_what_postgresql_cannot_store_is_refused(body):
    with pytest.raises(ParseError):
        WellFormedJSON().parse(BytesIO(body))


def test_a_whole_surrogate_pair_is_a_character():
    assert WellFormedJSON().parse(BytesIO(rb'{"\ud83d\ude00": 1}')) == {"😀": 1}
