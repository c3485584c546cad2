import pytest
from django.urls import reverse


def page_of(client, books, name="summary", **query):
    response = client.get(reverse(name, args=[books.project.pk, books.upload.pk]), query)
    assert response.status_code == 200
    return response.text


@pytest.mark.parametrize(
    ("name", "words"),
    [("summary", "Signed off by user"), ("summary-rows", "Шкаф низкий"), ("summary-table", "By code")],
)
def test_a_signed_file_has_its_pages(signed_in, books, name, words):
    books.link()
    books.sign()
    assert words in page_of(signed_in, books, name)
