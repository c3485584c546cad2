"""A real project and the history of what was done to it, with the checks that compare the two."""

import csv
import io
from itertools import count

from django.core.files.base import ContentFile
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant

from annotation.corpora.models import Upload
from annotation.exports.columns import decider
from annotation.exports.requests import request_coded_file
from annotation.imports.facets import add_facet
from annotation.jobs.models import Job
from annotation.labels.answers import answers_for
from annotation.labels.models import Case
from annotation.labels.totals import totals_by_state
from annotation.projects.models import Project, Role
from annotation.training.versions.store import active_version, model_of
from classifier.text.identity import fold
from tests.builders import add_member, make_project, make_user
from tests.promises.expected import FILE, MODEL, Expected
from tests.promises.workers import Workers

TITLES = ["Desks", "Chairs", "Printers", "Sundries"]
numbers = st.integers(0, 11)
"""For `pick`. Rules take plain numbers, so that a failure prints as a script that can be run again."""
people = st.sampled_from(["ann", "bob", "judge"])
serial = count(1)


def pick(options, number):
    options = list(options)
    return options[number % len(options)]


def codes_in(edition):
    return [(f"{edition}{number}", title, None) for number, title in enumerate(TITLES, 1)]


def csv_file(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return ContentFile(out.getvalue().encode(), name="list.csv")


class Site(RuleBasedStateMachine):
    """A rule does something through a use case, and gives `record` what that means."""

    def __init__(self):
        super().__init__()
        number = next(serial)
        self.manager = make_user(f"manager-{number}")
        project = make_project(self.manager, codes=codes_in("A"), method="bayes", language="en")
        roles = {"ann": Role.EXPERT, "bob": Role.EXPERT, "judge": Role.ADJUDICATOR}
        self.users = {name: add_member(project, f"{name}-{number}", role) for name, role in roles.items()}
        self.project_id, self.facet = project.pk, add_facet(project, "Facet", by=self.manager)
        self.asked, self.gone, self.workers = [], set(), Workers()
        self.uploads = {}
        """By `File`."""
        self.if_stopped = {}
        """By job id: what becomes of the history if the job is cancelled or fails."""
        self.archived, self.noticed = False, {}

    @invariant()
    def look_afresh(self):
        self.noticed = {}

    def once(self, question, *arguments):
        """For preconditions, which ask the same things many times before each step."""
        if (question, arguments) not in self.noticed:
            self.noticed[question, arguments] = question(*arguments)
        return self.noticed[question, arguments]

    def teardown(self):
        self.workers.stop()
        Job.objects.filter(finished_at=None).update(state=Job.State.DONE, lock=None, subject="")

    @property
    def project(self):
        """Afresh, as each request reads it."""
        return Project.objects.select_related("rubricator").get(pk=self.project_id)

    @property
    def deeds(self):
        return [deed for deed in self.asked if deed not in self.gone]

    @property
    def expected(self):
        return Expected(self.deeds)

    def codes(self):
        return list(self.project.rubricator.codes.filter(retired=False).order_by("code"))

    def record(self, deed, job=None):
        self.asked.append(deed)
        if job:
            self.if_stopped[job.pk] = lambda: self.forget(deed)

    def forget(self, deed):
        self.gone.add(deed)

    def bring_back(self, deed):
        self.gone.remove(deed)

    def note_stopped_jobs(self):
        """A job that is stopping has been shown as stopped, so its deed no longer counts."""
        for job in Job.objects.filter(pk__in=self.if_stopped).exclude(stopping=""):
            self.if_stopped.pop(job.pk)()

    def pending(self, *kinds):
        """The kinds of the unfinished jobs that change rows or labels, or those among these."""
        found = set(Job.objects.active().filter(subject__gt="").values_list("kind", flat=True))
        return found.intersection(kinds or found)

    def is_free_of(self, *kinds):
        """For preconditions."""
        return self.once(self.pending).isdisjoint(kinds)

    def run(self, job_id, *arguments, **options):
        self.workers.advance(job_id, *arguments, **options)
        self.note_stopped_jobs()

    def run_all(self, first=None):
        """Oldest first, but the job `first` as soon as it can start."""
        for _ in range(100):
            if not (job_ids := self.workers.available()):
                assert not Job.objects.active().exists(), "jobs wait for each other"
                return
            self.run(first if first in job_ids else job_ids[0])
        raise AssertionError("jobs never end")

    def current_files(self):
        """Those that have a download."""
        return list(dict.fromkeys(self.expected.holders().values()))

    def download(self, file):
        """The rows of the real file, which is written as early as Keta lets it be."""
        export = request_coded_file(
            self.project, self.uploads[file], format="csv", extras=["keta_decided_by"], by=self.manager
        )
        self.run_all(first=export.job_id)
        export.refresh_from_db()
        if not export.file:
            export.job.refresh_from_db()
            assert "Try again" in export.job.message
            return self.download(file)
        with export.file.open("rb") as content:
            return list(csv.DictReader(io.StringIO(content.read().decode("utf-8-sig"))))

    def stored_rows(self, file):
        """What a download would be written from, which is quicker to read."""
        project = self.project
        code_of = project.tree().code_of
        return [
            {"keta_code": code_of.get(a.code_id, ""), "keta_status": a.status, "keta_decided_by": decider(a)}
            for a in answers_for(project, self.uploads[file])
        ]

    def check_rows(self, file, written):
        """Promises 1 to 3: each row says what the deeds that stand add up to."""
        expected = self.expected
        holders = expected.holders()
        disputed = Case.objects.filter(project=self.project_id, conflict=Case.Conflict.DISPUTED)
        disputed = set(disputed.values_list("text__name", flat=True))
        for row, said in zip(file.rows, written, strict=True):
            if holders.get(row) is not file:
                continue
            statuses, codes, deciders, forbidden = allowed = expected.row(row)
            if row.line.name in disputed and deciders == {FILE}:
                statuses = {"review"}
            who = said["keta_decided_by"].partition("-")[0].partition(" ")[0]
            fault = f"{row} says {said['keta_status']} {said['keta_code']} by {who}, not {allowed}"
            assert said["keta_status"] in statuses, fault
            assert codes is None or said["keta_code"] in codes, fault
            assert said["keta_code"] not in forbidden, fault
            if said["keta_status"] == "known":
                labels = expected.names[row.line.name].labels()
                assert any(said["keta_code"] in expected.codes_of(label) for label in labels), fault
            assert deciders is None or who in deciders, fault
            assert who != MODEL or said["keta_status"] in ("auto", "review"), fault

    def check_counts(self):
        """Promise 5: no row is lost or doubled, and a file that has no row left says so."""
        project, wanted = self.project, self.expected.rows_by_name()
        assert dict(project.cases.filter(rows__gt=0).values_list("text__name", "rows")) == wanted
        assert sum(total.rows for total in totals_by_state(project).values()) == wanted.total()
        current = project.corpus.uploads.filter(purpose="names", state=Upload.State.IMPORTED)
        assert set(current) == {self.uploads[file] for file in self.current_files()}

    def learned(self, which=active_version):
        """Each (name, code) that the model was trained on."""
        model = (version := which(self.project)) and model_of(version)
        names = list(self.project.cases.values_list("text__name", flat=True))
        found = zip(names, model.known.find(list(map(fold, names))), strict=True) if model else ()
        return {(name, code) for name, labels in found for code, _ in labels.votes}

    def check_no_trace(self, which=active_version):
        """Promise 2: the model knows nothing that only an undone or withdrawn label said."""
        expected = self.expected
        learned = {(name, heir) for name, code in self.learned(which) for heir in expected.heirs(code)}
        assert learned <= expected.lessons()[1]
