import pytest

from tests.annotation.papers.books import Books


@pytest.fixture
def books(user):
    return Books(user)
