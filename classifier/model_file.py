"""What a model file holds of a model, in this format and the earlier one."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from classifier import artifact, methods
from classifier.adviser.counsel import Counsel
from classifier.calibration import HeldOutEvidence
from classifier.corrections import Corrections
from classifier.hierarchy import Hierarchy, Node
from classifier.known import KnownTexts
from classifier.methods.base import Context, Method
from classifier.model import Model
from classifier.proof.coarse import CoarseEvidence
from classifier.proof.terms import ProvenFiles
from classifier.rules.rulebook import Rulebook
from classifier.status import (
    TextLabels,
)
from classifier.trainer import encoder_for

if TYPE_CHECKING:
    from classifier.context.reranker import ContextReranker
    from classifier.encoder import Encoder


def save(model: Model, target: artifact.File) -> None:
    trained = model.method.context_.hierarchy
    state = {
        "method": model.method_name,
        "options": model.method.get_params(),
        "language": model.language,
        "precision": model.precision,
        "report": model.report,
        "nodes": _columns(trained),
        "nodes_today": None if model.hierarchy.nodes == trained.nodes else _columns(model.hierarchy),
        "evidence": {part.name: getattr(model.evidence, part.name) for part in fields(HeldOutEvidence)},
        "known": model.known._asdict(),
        "least_threshold": model.least_threshold,
        "coarseness": model.coarseness,
        "coarse_evidence": model.coarse_evidence and model.coarse_evidence.state(),
        "files": model.files._asdict(),
        "corrections": model.corrections and model.corrections.state(),
        "counsel": model.counsel and model.counsel.state(),
        "context": model.context and model.context.state(),
        "rules": model.rules and model.rules.state(),
        "learned": model.method.state(),
    }
    artifact.write(state, target)


def load(source: artifact.File, encoder: "str | Path | Encoder | None" = None) -> Model:
    """A model looks for its encoder on this machine. Give `encoder` to download it, or to use a copy."""
    state = artifact.read(source)
    try:
        estimator = methods.class_of(state["method"])(**state["options"])
        hierarchy = _hierarchy(state["nodes"])
        estimator.context_ = Context(hierarchy, state["language"])
        if encoder and state["report"].get("encoder", {}).get("used"):
            chosen = encoder_for(encoder, state["language"], state["method"])
            estimator.context_ = Context(hierarchy, state["language"], encoder=chosen)
        estimator.classes_ = np.array(hierarchy.codes)
        estimator.restore(state["learned"])
        # Format 1 knew only the texts whose labels agree, each by its code's position.
        labels = state["known"].get("labels") or [[[(code, 1.0)]] for code in hierarchy.codes]
        today = _hierarchy(state["nodes_today"]) if state.get("nodes_today") else hierarchy
        return Model(
            state["method"],
            estimator,
            HeldOutEvidence(**state["evidence"]),
            KnownTexts(**state["known"] | {"labels": [TextLabels(*each) for each in labels]}),
            state["precision"],
            state["report"],
            today,
            state.get("least_threshold", 0.0),
            Corrections.restored(state["corrections"], estimator) if state.get("corrections") else None,
            Counsel.restored(state["counsel"]) if state.get("counsel") else None,
            context=_context_in(state["context"], estimator) if state.get("context") else None,
            rules=Rulebook.restored(state["rules"], today) if state.get("rules") else None,
            files=ProvenFiles.restored(state.get("files", {})),
            coarseness=state.get("coarseness", ""),
            coarse_evidence=CoarseEvidence(*coarse) if (coarse := state.get("coarse_evidence")) else None,
        )
    except (KeyError, TypeError) as error:
        raise artifact.damaged() from error


def _context_in(state: dict[str, Any], method: Method) -> "ContextReranker":
    from classifier.context.reranker import ContextReranker

    return ContextReranker.restored(state, method.context_)


def _columns(hierarchy: Hierarchy) -> dict[str, list[Any]]:
    return {part.name: [getattr(node, part.name) for node in hierarchy] for part in fields(Node)}


def _hierarchy(columns: dict[str, list[Any]]) -> Hierarchy:
    return Hierarchy(map(Node, *(columns[part.name] for part in fields(Node))))
