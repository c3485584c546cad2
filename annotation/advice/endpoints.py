"""Registering the addresses that the server may call. Only administrators do."""

from typing import Any

from django.db import transaction
from django.views.decorators.debug import sensitive_variables

from annotation.accounts.models import User
from annotation.advice.consent import turn_off
from annotation.advisers.models import Adviser
from classifier.adviser.endpoint import Endpoint

MOST_PARALLEL, MOST_NAMES = 32, 50


def endpoint_of(adviser: Adviser) -> Endpoint:
    return Endpoint(adviser.url, adviser.model, adviser.key, adviser.parallel, adviser.names_a_request)


@sensitive_variables()
def register_adviser(url: str, model: str, **settings: Any) -> Adviser:
    adviser = Adviser(url=url, model=model, **settings)
    adviser.url = endpoint_of(adviser).url
    adviser.save()
    return adviser


@sensitive_variables()
def change_adviser(adviser: Adviser, **settings: Any) -> Adviser:
    """Its `key`, `parallel` or `names_a_request`."""
    vars(adviser).update(settings)
    endpoint_of(adviser)
    adviser.save(update_fields=settings)
    return adviser


@transaction.atomic
def remove_adviser(adviser: Adviser, *, by: User) -> None:
    for consent in adviser.consents.select_related("project"):
        turn_off(consent.project, by=by)
    adviser.delete()
