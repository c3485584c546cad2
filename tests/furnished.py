"""A project that holds one of everything, so that any address can be filled in."""

from types import SimpleNamespace

from django.core.files.base import ContentFile
from django.utils import timezone

from annotation.accounts.tokens import issue_token
from annotation.advisers.models import Adviser, Consent
from annotation.audits.models import Audit
from annotation.dictionaries.drafts import add_entries
from annotation.dictionaries.files import draft_file
from annotation.dictionaries.lifecycle import rename_dictionary
from annotation.dictionaries.revisions import save_changes
from annotation.experiments.lifecycle import start_experiment
from annotation.exports.requests import request_coded_file
from annotation.imports.files.uploads import receive_file
from annotation.imports.rows.import_job import start_import
from annotation.labels.decisions import decide
from annotation.ledgers.links import link_attribute
from annotation.ledgers.store import draw_up
from annotation.papers.signatures import reopen, sign_off
from annotation.projects.invitations import invite
from annotation.projects.keys import make_key
from annotation.projects.models import Role
from annotation.review.reports import request_report
from annotation.review.selection import Selection
from annotation.rules.edits import add_rule
from annotation.vocabulary.proposals import propose_entry
from annotation.vocabulary.usage import working_dictionary
from classifier import Condition, Rule
from classifier.adviser.advice import Advice
from classifier.dictionary import Entry, Kind
from tests.builders import add_member, case_of, code_of, make_project, make_user

SECRET = "Зюзюка"
"""It is in every name of the project, and so shows a leak wherever it turns up."""
THINGS = {"Стол": "1.1", "Стул": "1.2", "Ноутбук": "2.1"}
EXAMPLES = [
    *(
        (f"{thing} {colour}", code)
        for thing, code in THINGS.items()
        for colour in ("белый", "серый", "синий")
    ),
    ("Тумба", "1.1"),
    ("Тумба", "1.3"),
    ("Полка тип 1", "1.1"),
    ("Полка тип 2", "1.3"),
]
NAMES = ["Стол красный", "Стул красный", "Ноутбук игровой", "Тумба", "Полка тип 1", "Полка тип 2"]


def imported(project, purpose, lines, by):
    upload = receive_file(
        project, ContentFile("\n".join(lines).encode(), name=f"{purpose}.csv"), purpose, by=by
    )
    start_import(upload, by=by)
    return upload


def furnish(run_jobs, secret=SECRET, team=""):
    """`team` begins its users' names."""
    manager = make_user(f"{team}manager")
    project = make_project(manager, name=f"{secret} Ltd", language="ru")
    project.rubricator.codes.filter(code="1").update(attributes={"group": "3;5"})
    imported(
        project, "examples", ["text,code", *(f"{name} {secret},{code}" for name, code in EXAMPLES)], manager
    )
    upload = imported(project, "names", ["name,room", *(f"{name} {secret},12" for name in NAMES)], manager)
    dictionary = working_dictionary(project, by=manager)
    rename_dictionary(dictionary, "Office words")
    add_entries(dictionary, [Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))])
    save_changes(dictionary, by=manager)
    run_jobs()

    upload.refresh_from_db()
    action = decide(case_of(project, f"Стол красный {secret}"), code_of(project, "1.1"), by=manager)
    case = case_of(project, f"Стул красный {secret}")
    audit = Audit.objects.create(project=project, target=0.95, population=1, size=1)
    invitation, token = invite(project, Role.VIEWER, by=manager)
    # With no tokens to spend, no route can make a test call its address.
    adviser, _ = Adviser.objects.get_or_create(url="http://localhost:11434/v1", model="sage")
    Consent.objects.create(project=project, adviser=adviser, given_at=timezone.now(), cap=0)
    said = Advice(case.text.name, f"стул {secret}", picks=[], adviser="sage", time=timezone.now().isoformat())
    project.advice.create(
        model="sage", digest=case.text.digest, case=case, state="given", said=said._asdict()
    )
    things = SimpleNamespace(
        adviser=adviser,
        project=project,
        rubricator=project.rubricator,
        corpus=project.corpus,
        code=code_of(project, "1.1"),
        upload=upload,
        case=case,
        group=project.twin_groups.get(),
        action=action,
        label=action.labels.get(),
        audit=audit,
        check=audit.checks.create(
            project=project, case=case, draws=[0], predicted=case.code, confidence=0.99
        ),
        version=project.model_versions.get(active=True),
        experiment=start_experiment(project, ["bayes"], folds=2, by=manager),
        export=request_coded_file(project, upload, by=manager),
        report=request_report(project, Selection(), by=manager),
        dictionary=dictionary,
        draft=draft_file(dictionary, ContentFile(f"{SECRET} = стол".encode(), "words.txt"), by=manager),
        entry=dictionary.entries.get(),
        proposal=propose_entry(project, Entry(Kind.STOP_WORD, secret), by=manager),
        invitation=invitation,
        invitation_token=token,
        token=issue_token(manager, "tests")[0],
        key=make_key(project, "Excel", by=manager)[0],
        users={"manager": manager},
    )
    for role in (Role.VIEWER, Role.EXPERT, Role.ADJUDICATOR):
        things.users[role.name.lower()] = add_member(project, team + role.name.lower(), role)
    things.membership = project.memberships.get(role=Role.VIEWER)
    things.delivery = project.deliveries.create(upload=upload, export=things.export)
    things.rule = add_rule(project, Rule("give", "2.1", [Condition("has", f"планшет {secret}")]), by=manager)
    things.job = things.export.job
    run_jobs()
    link_attribute(project, upload, "group", "room")
    sign_off(project, upload, seen=draw_up(project, upload).digest, unfinished=True, by=manager)
    run_jobs()
    things.sign_off = project.sign_offs.get()
    reopen(things.sign_off, "One more look", by=manager)
    return things
