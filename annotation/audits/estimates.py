"""How much of a file is right now, and what its `auto` rests on."""

from typing import NamedTuple

from annotation.audits.evidence import checks_of
from annotation.audits.file_names import names_in
from annotation.audits.models import Audit
from annotation.corpora.models import Upload
from annotation.projects.models import Project
from annotation.training.models import FileProof
from annotation.training.predictions.stale_cases import threshold_in_force
from annotation.training.proofs import files_of
from annotation.training.versions.store import active_version
from classifier.messages import Message
from classifier.proof.estimate import Reliability, Share, is_calibrated, measured
from classifier.proof.survey import grounds_of

WIDEST_USEFUL = 0.8


class FileEstimate(NamedTuple):
    rows: Share | None
    money: Share | None
    decisions: int
    """About how many more until the share of rows that are right reaches the project's target."""
    checks: int
    precision: Share | None
    """Of the rows coded unattended, as measured by `precision_checks` of the checks."""
    precision_checks: int
    threshold: float | None
    """The confidence from which its names are `auto`."""
    grounds: Message | None
    """Why they are or are not, and what would prove more."""
    audits: list[Audit]
    """The finished rounds that were drawn from this file alone, latest first."""

    @property
    def is_vague(self) -> bool:
        """An interval such as 0% to 100% tells a reader nothing, and its middle misleads."""
        return self.rows is not None and self.rows.high - self.rows.low > WIDEST_USEFUL


def estimate_for(project: Project, upload: Upload) -> FileEstimate:
    names, checks = names_in(project, upload.pk), checks_of(project, upload.pk)
    proof = project.file_proofs.filter(upload=upload).exclude(basis="").first()
    version = active_version(project)
    reliability = Reliability(checks, trusts_confidence(project, proof))
    confidence, open_ = names.confidence[~names.settled], ~names.settled
    rows, money = (
        (confidence, part[open_], float(part[names.settled].sum())) for part in (names.rows, names.money)
    )
    unattended = [check.unattended for check in checks if check.unattended is not None]
    held_out = threshold_in_force(project, version) if version else None
    finished = project.audits.filter(upload=upload, state__in=[Audit.State.MET, Audit.State.MISSED])
    return FileEstimate(
        rows=reliability.share_right(*rows),
        money=reliability.share_right(*money),
        decisions=reliability.decisions_until(project.precision, *rows),
        checks=len(checks),
        precision=measured(sum(unattended), len(unattended)) if unattended else None,
        precision_checks=len(unattended),
        threshold=proof.terms.threshold(held_out) if proof else None,
        grounds=grounds_of(proof.terms, held_out, proof.share, proof.expected, bool(names.unattended.any()))
        if proof and proof.names
        else None,
        audits=list(finished.order_by("-pk")),
    )


def trusts_confidence(project: Project, proof: FileProof | None) -> bool:
    version = active_version(project)
    return bool(proof and version and is_calibrated(proof.terms, version.figures.get("texts", 0)))


def target_reached(project: Project) -> bool:
    """Whether every file is right enough even at the low end of its interval."""
    shares = (estimate_for(project, upload).rows for upload in files_of(project).order_by("-pk"))
    return files_of(project).exists() and all(
        share is None or share.low >= project.precision for share in shares
    )
