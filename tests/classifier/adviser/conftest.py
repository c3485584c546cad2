import pytest

import classifier
from tests.chat_server import chat_server, expert
from tests.classifier.adviser.jargon import MEANINGS, labelled
from tests.classifier.office import OFFICE


@pytest.fixture(scope="session")
def bare():
    return classifier.train([], OFFICE)


@pytest.fixture(scope="session")
def taught():
    return classifier.train(labelled(), OFFICE)


@pytest.fixture
def server():
    with chat_server(expert(OFFICE, MEANINGS)) as running:
        yield running


@pytest.fixture
def endpoint(server):
    return classifier.Endpoint(server.url, "sage", "secret-key", retries=2)
