"""`field__among=values`: like `in`, for long lists of ids or strings, which it sends as one parameter.

Django spends several microseconds on each value of an `in`, more than the database does.
"""

import json
from typing import Any

from django.db.models import CharField, ForeignObject, IntegerField, Lookup, TextField


class Among(Lookup):
    lookup_name = "among"
    prepare_rhs = False

    def get_prep_lookup(self) -> list[int | str]:
        return list(self.rhs)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*params, json.dumps(self.rhs)]

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        kind = "text" if isinstance(self.lhs.output_field, CharField | TextField) else "bigint"
        return f"{column} = ANY(%s::{kind}[])", [*params, self.rhs]


def register() -> None:
    for field in (IntegerField, CharField, TextField, ForeignObject):
        field.register_lookup(Among)
