"""What has been measured of the precision of a file's codes."""

from typing import Any

from django.db.models import Q
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from annotation.audits.evidence import checks_of
from annotation.audits.models import Audit
from annotation.corpora.models import Upload
from annotation.projects.models import Project
from classifier.proof.estimate import Share, measured

FIELDS = ("precision", "low", "high", "checked", "scope", "by_money", "this_file_alone")
FEWEST_AT_DESK = 10
"""Two right checks would put "100%" at the head of an auditor's papers."""


def measured_precision(project: Project, upload: Upload) -> list[dict[str, Any]]:
    """The latest sample of each kind, as plain values, which a signature keeps."""
    ended = project.audits.filter(state__in=[Audit.State.MET, Audit.State.MISSED], checked__gt=0)
    alone = (
        not project.corpus.uploads.filter(purpose=upload.purpose, state="imported")
        .exclude(pk=upload.pk)
        .exists()
    )
    rounds = ended.filter(Q(upload=upload) | Q(upload=None, created_at__gt=upload.imported_at))
    found = {}
    for each in sorted(rounds, key=lambda each: (bool(each.upload_id or alone), each.pk)):
        share = Share(each.right / each.checked, each.low or 0, each.high or 0)
        found[each.scope, each.by_money] = share, each.checked, bool(each.upload_id or alone)
    at_desk = [check.unattended for check in checks_of(project, upload.pk) if check.unattended is not None]
    if len(at_desk) >= FEWEST_AT_DESK and (Audit.Scope.AUTO, False) not in found:
        found[Audit.Scope.AUTO.value, False] = measured(sum(at_desk), len(at_desk)), len(at_desk), True
    return [
        dict(zip(FIELDS, (*share, checked, *kind, own), strict=True))
        for kind, (share, checked, own) in found.items()
    ]


def precision_in_words(sample: dict[str, Any]) -> tuple[str, str]:
    """The figure, and what it rests on."""
    percent = {
        key: f"{number_format(round(100 * sample[key], 1), 1)}%" for key in ("precision", "low", "high")
    }
    what = {
        ("auto", False): _("of the rows coded automatically"),
        ("auto", True): _("of the money coded automatically"),
        ("all", False): _("of all rows"),
        ("all", True): _("of all the money"),
    }[sample["scope"], sample["by_money"]]
    if not sample["this_file_alone"]:
        what = _("%(what)s, in all of the project's files") % {"what": what}
    basis = _("%(what)s; 95%% interval from %(low)s to %(high)s; rows checked: %(checked)s")
    return percent["precision"], basis % (percent | {"what": what, "checked": sample["checked"]})
