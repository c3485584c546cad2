"""What a project's own texts say about its words."""

from dataclasses import asdict
from typing import Any

from django.db.models import Q

from annotation.accounts.models import User
from annotation.dictionaries.snapshots import snapshots
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.examples import training_examples
from annotation.projects.models import Project, Role
from annotation.training.versions.store import language_of
from annotation.vocabulary.models import Proposal
from annotation.vocabulary.proposals import gist
from classifier import methods
from classifier.messages import gettext_noop

PROPOSALS_A_KIND = 30
UNKNOWN_WORDS = 100
CANDIDATES_A_SIDE = 300


def request_analysis(project: Project, *, by: User) -> Job:
    return enqueue(analyse_words, by=by, project_id=project.pk, unique_key=f"analyse-words:{project.pk}")


def latest_analysis(project: Project) -> Job | None:
    """Its result lists the unknown words and, with two classes, the candidates for a sentiment lexicon."""
    return Job.objects.of(analyse_words).filter(project_id=project.pk).order_by("pk").last()


@job_kind("analyse-words", lane="long", title=gettext_noop("Analysing the words"), role=Role.EXPERT)
def analyse_words(run: Run) -> dict[str, Any]:
    from classifier.methods.lexicon.candidates import list_candidates
    from classifier.words.proposals import propose_entries
    from classifier.words.unknown import unknown_words

    project = Project.objects.get(pk=run.job.project_id or 0)
    language, examples = language_of(project), training_examples(project)
    dictionaries = snapshots(project.dictionaries.order_by("id"))
    run.progress(0.1, gettext_noop("Looking for synonyms and abbreviations"))
    # Only its own open findings are made anew; whatever people proposed or settled is not found again.
    renewed = Q(state=Proposal.State.OPEN, author=None)
    saved = Q(state=Proposal.State.ACCEPTED, waits_in=None)
    unwanted = {gist(proposal.content) for proposal in project.proposals.exclude(renewed | saved)}
    proposals = [
        Proposal(
            project=project,
            entry=asdict(found.entry),
            texts=found.texts,
            evidence=[e._asdict() for e in found.evidence],
        )
        for found in propose_entries(examples, language, dictionaries, PROPOSALS_A_KIND + len(unwanted))
        if gist(found.entry) not in unwanted
    ]
    run.progress(0.6, gettext_noop("Counting words"))
    names = list(project.cases.values_list("text__name", flat=True))
    unknown = unknown_words(names, language, dictionaries, UNKNOWN_WORDS)
    candidates = []
    if len({example.code for example in examples}) == 2:
        positive = methods.create(project.method).get_params().get("positive", "")
        candidates = list_candidates(examples, language, positive, CANDIDATES_A_SIDE)
    with run.step():
        project.proposals.filter(renewed).delete()
        Proposal.objects.bulk_create(proposals)
    return {
        "proposals": len(proposals),
        "unknown": [word._asdict() for word in unknown],
        "candidates": [candidate._asdict() for candidate in candidates],
    }
