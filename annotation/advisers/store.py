"""Reading a project's consent, and the advice that it has been given."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.advisers.models import Adviser, Consent, StoredAdvice
from annotation.corpora.texts import digest_of
from annotation.labels.cases import case_with_text
from annotation.labels.models import Case
from annotation.projects.models import Project
from classifier.adviser.advice import Advice
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold


def consent_of(project: Project) -> Consent | None:
    """Also one that has been turned off."""
    return Consent.objects.select_related("adviser", "author").filter(project=project).first()


def adviser_of(project: Project) -> Adviser | None:
    return Adviser.objects.filter(consents__project=project).first()


def require_adviser(project: Project) -> Adviser:
    if (adviser := adviser_of(project)) is None:
        raise InputError(gettext_noop("The project has no adviser. A manager can turn one on."))
    return adviser


def advice_rows(project: Project, adviser: Adviser) -> QuerySet[StoredAdvice]:
    return project.advice.filter(model=adviser.model)


def by_key(rows: QuerySet[StoredAdvice]) -> dict[str, Advice]:
    found = (Advice(**said) for said in rows.values_list("said", flat=True))
    return {advice.key: advice for advice in found}


def advice_on(project: Project, adviser: Adviser, keys: Iterable[str]) -> dict[str, Advice]:
    return by_key(advice_rows(project, adviser).filter(digest__among=[digest_of(key) for key in keys]))


def advice_for(case: Case, adviser: Adviser | None) -> Advice | None:
    return advice_on(case.project, adviser, [case.text.folded]).get(case.text.folded) if adviser else None


def described_query(project: Project, case_id: int, query: str) -> tuple[str, list[str]]:
    """What to search for while this case is at hand, and the adviser's phrases for that.

    An empty query stands for the name. Other words than the name's are the expert's own idea, and get none.
    """
    case = case_with_text(project, case_id) if case_id else None
    advice = advice_for(case, adviser_of(project)) if case and fold(query) in case.text.folded else None
    if advice is None or not advice.specific:
        return query, []
    return query or advice.text, list(filter(None, [advice.specific, advice.broader]))
