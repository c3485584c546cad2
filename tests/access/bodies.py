"""A valid body for each route that takes one, made from a furnished project's things.

Fill in every field that can name an object: each is also tried with another project's.
"""

from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.review.rulings import revision_of
from tests.builders import make_rubricator, make_user
from tests.conftest import PASSWORD
from tests.furnished import SECRET, furnish

NEW_PASSWORD = {"password": "a long new phrase", "repeat": "a long new phrase"}
ADVISER = {"url": "http://localhost:11434/v1", "model": "sage", "parallel": 1, "names_a_request": 5}
ENTRY = {"kind": "stop_word", "word": "штука"}


def furnish_for_bodies(run_jobs, secret=SECRET, team=""):
    things = furnish(run_jobs, secret, team)
    things.manager, things.outsider = things.users["manager"], make_user(f"{team}outsider")
    things.item, things.edition = things.case.text.items.get(), make_rubricator(owner=things.manager)
    things.case.refresh_from_db()
    return things


def file_of(text):
    return SimpleUploadedFile("file.csv", text.encode())


def tick(t):
    return f"{t.case.pk},{t.case.revision},{t.case.code_id or 0}"


def selection(t):
    return {"upload": t.upload.pk}


def signature(t):
    return {"seen": t.sign_off.ledger.digest, "unfinished": True}


PAGES = {
    "advisers adviser": lambda t: ADVISER,
    "advice-consent": lambda t: {"cap": 1000},
    "sign-in": lambda t: {"username": t.manager.username, "password": PASSWORD},
    "account-password": lambda t: {"current": PASSWORD, **NEW_PASSWORD},
    "users": lambda t: {"username": "newcomer", **NEW_PASSWORD},
    "user-password": lambda t: NEW_PASSWORD,
    "token-new project-tools facet-new rubricator-rename dictionary-new dictionary-rename": lambda t: {
        "name": "New"
    },
    "project-new": lambda t: {"name": "New", "rubricator": t.rubricator.pk},
    "project-settings": lambda t: {"name": "New", "precision": 90, "method": "bayes", "blind_share": 0},
    "project-delete": lambda t: {"name": t.project.name},
    "project-dictionaries": lambda t: {"dictionaries": [t.dictionary.pk]},
    "member-add": lambda t: {"username": t.outsider.username, "role": 2},
    "member-role invitation-new": lambda t: {"role": 2},
    "desk-answer": lambda t: {"code": t.code.pk, "revision": t.case.revision, "items": t.item.pk},
    "collision-rule": lambda t: {"code": t.code.pk, "revision": t.case.revision},
    "twins-rule": lambda t: {"code": t.code.pk, "revision": revision_of(t.group)},
    "results-edit": lambda t: {"code": t.code.pk, "revision": t.case.revision},
    "desk-order": lambda t: {"order": "easiest"},
    "desk-fields": lambda t: {"column": "Отдел"},
    "desk-list": lambda t: {"code": t.code.pk},
    "desk-confirm": lambda t: {"code": t.code.pk, "shown": f"{t.case.pk},{t.case.revision}"},
    "desk-leave-list": lambda t: {"lead": t.case.pk},
    "desk-group": lambda t: {"code": t.code.pk, "ticked": tick(t), "current": t.case.pk},
    "results-bulk why-request": lambda t: {"code": t.code.pk, "ticked": tick(t)},
    "desk-bring-back": lambda t: {"case": t.case.pk},
    "desk-undo results-undo collisions-undo": lambda t: {"action": t.action.pk},
    "desk-comment case-comment try-name": lambda t: {"text": "Стол"},
    "audit-answer": lambda t: {"code": t.code.pk},
    "audit-draw": lambda t: {"size": 100},
    "experiment-new": lambda t: {
        "methods": "bayes",
        "division": "folds",
        "splits": 2,
        "scoring": "soft",
        "seed": 0,
    },
    "experiment-adopt": lambda t: {"method": "bayes"},
    "attribute-link": lambda t: {"attribute": "group", "column": "room"},
    "sign-off": signature,
    "sign-off-reopen": lambda t: {"reason": "A mistake"},
    "upload-new": lambda t: {"text": "Шкаф"},
    "upload-preview": lambda t: {"trust": "yes"},
    "unlisted-codes": lambda t: {"rest": "ignore"},
    "rubricator-use edition-move": lambda t: {"to": t.edition.pk},
    "edition-key": lambda t: {"to": t.edition.pk, "file": file_of("old,new\n1.1,1.2")},
    "rule-new rule-edit": lambda t: {"action": "never", "code": "2"},
    "rule-move": lambda t: {"place": 1},
    "rules-import": lambda t: {"file": file_of("test,value,action,code\nhas,стул,give,1.2")},
    "context": lambda t: {"columns": "Счёт"},
    "context-key": lambda t: {"column": "Счёт", "file": file_of("old,new\n7,1.2")},
    "code-add": lambda t: {"code": "3", "title": "Прочее"},
    "code-describe": lambda t: {"title": "Парты"},
    "code-move": lambda t: {"parent": "2"},
    "code-merge": lambda t: {"into": "1.2"},
    "entry-add entry-edit propose-entry": lambda t: ENTRY,
    "entries-bulk": lambda t: {"entries": t.entry.pk},
    "dictionary-import": lambda t: {"lines": "стол, парта", "kind": "synonym"},
    "proposals-settle": lambda t: {"proposals": t.proposal.pk},
    "word-rate": lambda t: {"word": "стол", "other": "стул", "closeness": 0.5},
    "encoder": lambda t: {"off": ""},
    "sentiment-pick": lambda t: {"positive": "белый"},
}
API = {
    "advisers-list advisers-detail": lambda t: ADVISER,
    "projectadviser-estimate projectadviser-on": lambda t: {"adviser": t.adviser.pk, "cap": 1000},
    "keys-list": lambda t: {"name": "New"},
    "deliveries-list": lambda t: {"file": file_of("name\nПолка")},
    "projects-list": lambda t: {
        "name": "New",
        "rubricator": t.rubricator.pk,
        "dictionaries": [],  # a new project can use only published ones
    },
    "projects-detail": lambda t: {"name": t.project.name, "dictionaries": [t.dictionary.pk]},
    "projects-facets rubricators-detail dictionaries-list dictionaries-detail": lambda t: {"name": "New"},
    "projects-next": lambda t: {"name": "New"},
    "members-list": lambda t: {"username": t.outsider.username, "role": "expert"},
    "members-detail invitations-list": lambda t: {"role": "expert"},
    "classification-classify": lambda t: {"texts": ["Стол"]},
    "classification-explain cases-comments": lambda t: {"text": "Стол"},
    "cases-decision": lambda t: {"code": "1.1", "items": [t.item.pk]},
    "cases-ruling": lambda t: {"codes": ["1.1"]},
    "cases-bulk": lambda t: {"code": "1.1", "cases": [t.case.pk]},
    "cases-next reports-list exports-list": selection,
    "collisions-twins": lambda t: {"code": "1.1"},
    "audits-list": lambda t: {"size": 100},
    "audits-answers": lambda t: {"check": t.check.pk, "code": "1.1"},
    "experiments-list": lambda t: {"methods": ["bayes"], "folds": 2},
    "experiments-adopt": lambda t: {"method": "bayes"},
    "uploads-list": lambda t: {
        "purpose": "key",
        "file": file_of("old,new\n1.1,1.2"),
        "edition": t.edition.pk,
    },
    "summaries-links": lambda t: {"attribute": "group", "column": "room"},
    "summaries-values": lambda t: {
        "choices": [{"attribute": "group", "text": t.case.text_id, "allowed": "3;5", "value": "3"}]
    },
    "signoffs-list": lambda t: signature(t) | selection(t),
    "signoffs-reopen": lambda t: {"reason": "A mistake"},
    "uploads-detail": lambda t: {"encoding": "utf-8"},
    "uploads-import": lambda t: {"trusted": True},
    "uploads-unlisted-codes": lambda t: {"rest": "ignore"},
    "edition-list": lambda t: {"rubricator": t.edition.pk},
    "rules-list rules-detail rules-preview": lambda t: {"action": "never", "codes": ["2"]},
    "rules-move": lambda t: {"place": 1},
    "rules-import": lambda t: {"file": file_of("test,value,action,code\nhas,стул,give,1.2")},
    "contextcolumns-list": lambda t: {"columns": ["Счёт"]},
    "contextcolumns-key": lambda t: {"column": "Счёт", "file": file_of("old,new\n7,1.2")},
    "contextcolumns-drop-key": lambda t: {"column": "Счёт"},
    "codes-list": lambda t: {"code": "3", "title": "Прочее"},
    "codes-detail": lambda t: {"title": "Парты"},
    "codes-merge": lambda t: {"into": "1.2"},
    "entries-list": lambda t: {"entries": [ENTRY]},
    "entries-detail proposals-list": lambda t: ENTRY,
    "dictionaries-import": lambda t: {"file": file_of("стол,парта"), "kind": "synonym"},
    "dictionaries-restore": lambda t: {"number": 0},
    "models-encoder": lambda t: {"name": "auto"},
    "words-ratings": lambda t: {"word": "стол", "other": "стул", "closeness": 0.5},
}
BODIES = {
    prefix + name: body
    for prefix, table in (("", PAGES), ("api:", API))
    for names, body in table.items()
    for name in names.split()
}

# The furnished project is in no state for these: its files are imported already, say.
UNTIMELY = """
    audit-draw audit-finish decay-adopt dictionary-delete dictionary-save job-retry rubricator-delete
    rubricator-use sentiment-pick unlisted-codes upload-discard
    api:audits-finish api:audits-list api:dictionaries-detail api:dictionaries-save api:jobs-retry
    api:rubricators-detail api:uploads-detail api:uploads-import api:uploads-unlisted-codes
    api:models-encoder api:words-adopt-decay sign-off-reopen api:signoffs-reopen
"""


def body_of(route, things):
    return BODIES[route.name](things) if route.name in BODIES else {}
