"""Each file's proof of `auto`. A name that is in several files goes by the first that has it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.dispatch import Signal

from annotation.corpora.models import Item, Text, Upload
from annotation.corpora.texts import digest_of
from annotation.labels.models import HAS_ROWS, LABELLED, Case
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.models import FileProof, ModelVersion
from annotation.training.versions.store import model_of
from classifier.proof.terms import Proof, ProvenFiles, Resemblance
from classifier.text.identity import fold

UNTESTED = Proof(Resemblance.UNLIKE)

files_surveyed = Signal()
"""Sent with `project` before its names are coded, so that spot checks can be weighed for today's target."""


def files_of(project: Project) -> QuerySet[Upload]:
    """Those that have rows to code."""
    uploads = Upload.objects.filter(corpus=project.corpus_id, purpose=Upload.Purpose.NAMES)
    return uploads.filter(Exists(Item.objects.filter(upload=OuterRef("pk"), counted=True))).order_by("pk")


def in_files(**uploads: Any) -> Exists:
    """A filter of cases, by a lookup on the uploads that hold their rows."""
    return Exists(Item.objects.filter(text=OuterRef("text"), counted=True, **uploads))


def own_cases(project: Project, upload_id: int) -> QuerySet[Case]:
    """The names that go by this file's proof."""
    files, cases = list(files_of(project).values_list("pk", flat=True)), project.cases.filter(HAS_ROWS)
    if files == [upload_id]:
        return cases
    texts = Item.objects.filter(upload=upload_id, counted=True).values("text")
    return cases.filter(~in_files(upload__lt=upload_id), text__in=texts)


def first_files(items: QuerySet[Item], key: str = "text_id") -> dict[Any, int]:
    return dict(items.filter(counted=True).order_by().values_list(key).annotate(Min("upload_id")))


def survey_files(project: Project, version: ModelVersion) -> None:
    """Test each file whose names, model or target have changed since its last test."""
    _survey(project, version)
    files_surveyed.send(FileProof, project=project)
    project.file_proofs.update(applying=F("revision"))


def survey_file(project: Project, version: ModelVersion, upload_id: int) -> FileProof | None:
    """Test one file, ahead of the others. None if it has no rows to code."""
    _survey(project, version, only=upload_id)
    return project.file_proofs.filter(upload=upload_id).first()


def _survey(project: Project, version: ModelVersion, only: int | None = None) -> None:
    files = list(files_of(project).values_list("pk", "state"))
    items = Item.objects.filter(upload__in=[upload_id for upload_id, _ in files], counted=True)
    rows = dict(items.values_list("upload").annotate(Count("pk")).order_by())
    proofs = project.file_proofs.filter(upload=only) if only else project.file_proofs.all()
    for upload_id in (rows.keys() & {only} if only else rows.keys()) - {proof.upload_id for proof in proofs}:
        FileProof.objects.get_or_create(project=project, upload_id=upload_id)
    for proof in proofs.all():
        # A later file changes nothing here, unless it replaces rows.
        so_far = [(pk, state, rows.get(pk)) for pk, state in files if pk <= proof.upload_id]
        if proof.basis == (basis := f"{version.number} {project.precision} {digest_of(str(so_far))}"):
            continue
        cases = own_cases(project, proof.upload_id)
        survey = replace(model_of(version), precision=project.precision).survey()
        survey.read(
            list(cases.filter(~LABELLED | Q(decision__isnull=False)).values_list("text__name", flat=True))
        )
        change_proof(proof, resemblance=survey.resemblance, names=cases.count())
        project.file_proofs.filter(pk=proof.pk).update(
            share=survey.share, expected=survey.expected, basis=basis
        )


def change_proof(proof: FileProof, **terms: Any) -> bool:
    """If the terms are new, the file's names are stale until they have been coded again."""
    changed = FileProof.objects.filter(pk=proof.pk).exclude(**terms)
    return bool(changed.update(**terms, revision=F("revision") + 1))


def reopen_proofs(project: Project) -> None:
    """For a setting that changes what every proof allows."""
    project.file_proofs.update(revision=F("revision") + 1)


def awaiting_proof(project: Project) -> Q:
    """A filter of the cases whose file's terms have changed since they were coded."""
    changed = list(project.file_proofs.filter(revision__gt=F("applied")).values_list("upload_id", flat=True))
    return Q(in_files(upload__in=changed)) if changed else Q(pk__in=[])


def mark_applied(project_id: int) -> None:
    """At the end of the coding that began with `survey_files`."""
    FileProof.objects.filter(project=project_id).update(applied=F("applying"))


def proofs_of(project: Project, names: list[str]) -> list[Proof]:
    """For names that are in the project's files."""
    terms = _terms(project)
    of_files = [
        terms.get(upload_id, UNTESTED) for upload_id in files_of(project).values_list("pk", flat=True)
    ]
    if of_files and all(each == of_files[0] for each in of_files):
        return of_files[:1] * len(names)
    folded = list(map(fold, names))
    found = _by_name(project, folded)
    return [found.get(name, UNTESTED) for name in folded]


def proven_files(project: Project, names: Iterable[str] | None = None) -> ProvenFiles:
    """What a model needs to judge these names, or all of the project's, as the project does."""
    found = _by_name(project, None if names is None else set(map(fold, names)))
    return ProvenFiles.of(found, found.values())


def _terms(project: Project) -> dict[int, Proof]:
    return {proof.upload_id: proof.terms for proof in project.file_proofs.exclude(basis="")}


def _by_name(project: Project, folded: Iterable[str] | None) -> dict[str, Proof]:
    terms, texts = _terms(project), Text.objects.filter(corpus=project.corpus_id)
    parts = (
        [texts]
        if folded is None
        else [texts.filter(digest__among=b) for b in batches(map(digest_of, folded))]
    )
    return {
        name: terms[upload_id]
        for part in parts
        for name, upload_id in first_files(Item.objects.filter(text__in=part), "text__folded").items()
        if upload_id in terms
    }
