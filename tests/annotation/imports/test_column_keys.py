"""A file's codes of an older edition."""

from annotation.imports.files.uploads import receive_key
from annotation.imports.unlisted.codes import settle_unlisted, unlisted_codes
from annotation.imports.unlisted.offers import meanings_of
from annotation.labels.answers import answers_for
from annotation.training.context.columns import drop_key
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import bring_in, file_of, work
from tests.builders import make_project

NAMES = "name,code\nСтойка 3000,140\nШкаф для бумаг,160\nШкаф-купе,160\nПринтер лазерный,190"
KEY = (
    "Старый код,Наименование,Новый код\n140,Машины счетные,2.1\n160,Мебель прочая,1.1\n160,Мебель прочая,1.3"
)


def test_a_key_tells_what_they_mean_before_any_label(user, run_jobs):
    project = make_project(user)
    upload = bring_in(project, NAMES, trusted=True)
    bring_up_to_date(project)
    run_jobs()

    def offered():
        found = meanings_of(project, upload, list(unlisted_codes(project)))
        return {
            code: (title, [(offer.code, offer.by_key) for offer in offers])
            for code, (title, offers) in found.items()
        }

    def coded():
        return [project.tree().code_of.get(each.code_id) for each in answers_for(project, upload)]

    assert offered()["190"][1][0] == ("2.2", False) and offered()["160"][1][0] == ("1.3", False)
    before = coded()
    receive_key(project, file_of(KEY), "code", by=user)
    run_jobs()
    assert offered()["140"][0] == "Машины счетные" and offered()["140"][1][0] == ("2.1", True)
    assert offered()["160"][1][:2] == [("1.3", True), ("1.1", True)]
    assert coded() == ["2.1", "1.3", "1.3", "2.2"] != before

    settle_unlisted(project, upload, rest="key", by=user)
    work(project)
    mapped = dict(unlisted_codes(project).values_list("written", "mapped_to__code"))
    assert mapped == {"140": "2.1", "160": None, "190": None}
    drop_key(project, "Code", by=user)
    assert not any(by_key for _, by_key in offered()["160"][1])
