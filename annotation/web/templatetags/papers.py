"""What other pages show of the auditor's papers."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.http import urlencode

from annotation.labels.models import Case
from annotation.ledgers.agreement import OptionValue, option_values
from annotation.ledgers.signed_rows import signed_rows_of

register = template.Library()


@register.filter
def as_query(where: Mapping[str, str]) -> str:
    return urlencode(where)


@register.filter
def share_of(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@register.simple_tag
def values_by_option(case: Case, options: list[Any]) -> dict[str, list[OptionValue]]:
    return option_values(case, [option.node.code for option in options])


@register.filter
def for_code(values: dict[str, list[OptionValue]], code: str) -> list[OptionValue]:
    return values.get(code, []) if values else []


@register.filter
def compared_columns(values: dict[str, list[OptionValue]]) -> list[OptionValue]:
    return list({each.column: each for own in values.values() for each in own}.values())


register.filter(signed_rows_of)
