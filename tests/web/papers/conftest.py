from tests.annotation.papers.conftest import books  # noqa: F401
