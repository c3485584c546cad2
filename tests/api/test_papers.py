from tests.annotation.imports.steps import cells, work
from tests.annotation.papers.books import Books


def test_from_a_link_to_signed_papers_and_the_next_year(signed_in, user):
    books = Books(user)
    project = f"/api/v1/projects/{books.project.pk}/"
    summary = f"{project}summaries/{books.upload.pk}/"

    def post(address, **body):
        response = signed_in.post(address, body, content_type="application/json")
        assert response.status_code < 300, response.text
        work()
        return response.content and response.json()

    def get(address, query=None):
        return signed_in.get(address, query).json()

    assert get(f"{summary}links/") == {"linked": {}, "likely": {"group": "Группа"}}
    post(f"{summary}links/", attribute="group", column="Группа")
    figure = get(summary)["figures"]["tables"]["differences:group"][0]
    [row] = get(f"{summary}rows/", figure["where"])["results"]
    assert (figure["amount"], row["id"], row["values"][0]["choice"]) == (2000, "A4", "open")
    choice = {"attribute": "group", "text": row["text"], "allowed": "3;5;7", "written": "4", "value": "3"}
    post(f"{summary}values/", choices=[choice])
    assert signed_in.get(f"{summary}rows/", {"level:x": "1"}).status_code == 422

    figures = get(summary, {"level": 1})["figures"]
    assert figures["total"]["amount"] == figures["own_total"] == 33750.3
    post(f"{project}sign-offs/", upload=books.upload.pk, seen=figures["digest"], unfinished=True)
    [progress] = get(f"{project}progress/")["results"]
    signature = f"{project}sign-offs/{progress['sign_off']}/"
    assert cells(signed_in.get(f"{signature}reasons/").getvalue())[4][15] == "3"
    export = post(f"{project}exports/", upload=books.upload.pk, wording="ru")
    assert cells(signed_in.get(f"{project}exports/{export['id']}/file/").getvalue())[0][5] == "Keta: код"
    assert post(f"{signature}reopen/", reason="A mistake")["reopened_by"] == user.username
    assert post(f"{project}next/", name="Next")["rubricator"] == books.project.rubricator_id
