import pytest
from django.utils import timezone

from annotation.training.recent import names_given
from tests.annotation.training.office import give
from tests.builders import code_of


@pytest.mark.parametrize(
    ("codes", "names"),
    [(["1.2"], {"Пуфик мягкий"}), (["1.1", "1.2", "2.2"], {"Пуфик мягкий", "Кулер напольный"})],
)
def test_only_names_given_these_codes_since_then_are_found(project, user, codes, names):
    give(project, "Стул желтый", "1.2", user)
    since = timezone.now()
    for name, code in {"Пуфик мягкий": "1.2", "Кулер напольный": "2.2", "Шкаф желтый": "1.3"}.items():
        give(project, name, code, user)
    found = names_given(project.pk, [code_of(project, code).pk for code in codes], since)
    assert {name for name, _ in found} == names
