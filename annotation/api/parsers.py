import re
from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

SURROGATE = re.compile("[\ud800-\udfff]")


class WellFormedJSON(JSONParser):
    """JSON can spell what could be neither stored nor quoted in an answer."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
            if not is_storable(data):
                raise ParseError
        except RecursionError as error:
            raise ParseError from error
        return data


def is_storable(data: Any) -> bool:
    """No half of a surrogate pair, and no NUL in a key. Fields look for NUL in their values themselves."""
    if isinstance(data, dict):
        return "\0" not in "".join(data) and is_storable([*data, *data.values()])
    if isinstance(data, list):
        return all(map(is_storable, data))
    return not (isinstance(data, str) and SURROGATE.search(data))
