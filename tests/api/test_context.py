from tests.annotation.imports.steps import bring_in
from tests.api.conftest import Api
from tests.builders import case_of, make_project
from tests.classifier.office import as_csv, purchases


def test_columns_are_marked_and_groups_are_decided(user, run_jobs):
    project, api = make_project(user), Api(user)
    bring_in(project, as_csv(purchases(200)), "examples")
    bring_in(project, "name,Поставщик\nИзделие,Печать\nИзделие,Столяр\nИзделие,Печать")

    def call(method, path, body=None, status=200):
        return api.call(method, f"projects/{project.pk}/{path}/", body, status=status)

    call("post", "context", {"columns": ["поставщик"]})
    call("post", "context/trial", status=202)
    run_jobs()
    found = {each["name"]: (each["marked"], each["finding"]["verdict"]) for each in call("get", "context")}
    assert found == {"Поставщик": (True, "helps"), "Комната": (False, "useless")}

    record = {"text": "Изделие", "context": {"Поставщик": "Печать"}}
    assert call("post", "classify", {"texts": [record]})["results"][0]["code"] == "2.2"
    assert call("post", "explain", record)["context"][0]["value"] == "Печать"
    call("post", "classify", {"texts": [{"Поставщик": "Печать"}]}, status=400)

    case = f"cases/{case_of(project, 'Изделие').pk}"
    printers, tables = call("get", f"{case}/groups")
    assert (printers["code"], printers["traits"]) == ("2.2", [{"column": "Поставщик", "values": ["Печать"]}])
    call("post", f"{case}/decision", {"code": "1.3", "items": tables["items"]}, status=201)
    assert [row["code"] for row in call("get", f"{case}/rows")["results"]] == ["2.2", "1.3", "2.2"]
