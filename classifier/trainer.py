"""From examples and a rubricator to a model."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from classifier import methods
from classifier.calibration import HeldOutEvidence
from classifier.dictionary import Dictionary
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.known import KnownTexts, labels_in
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Context, Progress, ignore_progress, part_of
from classifier.model import Model
from classifier.proof.coarse import CoarseEvidence
from classifier.text import get_language, guess_language

if TYPE_CHECKING:
    from classifier.context.keys import Key
    from classifier.encoder import Encoder


def train(
    examples: Iterable[Example | tuple[str, str]] = (),
    hierarchy: Hierarchy | None = None,
    *,
    method: str = "default",
    language: str | None = None,
    dictionaries: Sequence[Dictionary] = (),
    context_columns: Sequence[str] | None = None,
    keys: "Mapping[str, Key] | None" = None,
    encoder: "str | Path | Encoder | None" = None,
    precision: float = 0.95,
    progress: Progress = ignore_progress,
) -> Model:
    """Learn from examples, from a rubricator's titles, or from both.

    The context columns are all that the examples have, unless they are named. `keys` are by column.
    `encoder` is "auto", a name on the model hub or a folder.
    """
    if not 0 < precision < 1:
        raise InputError(gettext_noop("The precision target must be between 0 and 1, such as 0.95."))
    estimator = methods.create(method)
    labelled = [example if isinstance(example, Example) else Example(*example) for example in examples]
    hierarchy = hierarchy or Hierarchy.flat(example.code for example in labelled)
    data = TrainingSet.of(labelled, hierarchy)
    titles = [node.title for node in hierarchy if node.title]
    if not data.texts and not titles:
        raise InputError(
            gettext_noop("There is nothing to learn from. Give coded examples, or a rubricator with titles.")
        )
    if not hierarchy.current.any():
        raise InputError(gettext_noop("Every code of the rubricator is retired, so none can be proposed."))
    # A few examples may all be foreign brand names, so the titles have their say until there are many.
    language = language or guess_language(data.texts if len(data) >= 200 else data.texts + titles)
    language = get_language(language).code
    context = Context(hierarchy, language, dictionaries, encoder_for(encoder, language, method))
    progress(0.0)
    if context_columns is None:
        context_columns = list({column: None for example in labelled for column in example.context})
    has_context = bool(context_columns or keys)
    estimator.fit_set(data, context, part_of(progress, 0, 0.6) if has_context else progress)
    evidence = HeldOutEvidence.of(estimator.held_out_, data, hierarchy)
    disputes, doubts = evidence.disputes(), evidence.doubts()
    if estimator.rechecked_:
        rechecked = HeldOutEvidence.of(estimator.rechecked_, data, hierarchy)
        disputes, doubts = disputes | rechecked.disputes(), doubts | rechecked.doubts()
    known = KnownTexts().relabelled(labels_in(data, hierarchy, disputes))
    model = Model(
        methods.name_in(method), estimator, evidence, known, precision, estimator.report(), hierarchy
    )
    if len(evidence):
        model.coarse_evidence = CoarseEvidence.of(estimator.held_out_, data)
    model.doubts = doubts
    if encoder and not context.encoder:
        model.report["encoder"] = {"name": None, "used": False}
    if has_context:
        from classifier.context.trainer import learn_context

        model.context, model.report["context"] = learn_context(
            labelled, context_columns, keys or {}, estimator, data, part_of(progress, 0.6, 1)
        )
    progress(1.0)
    return model


def encoder_for(given: "str | Path | Encoder | None", language: str, method: str) -> "Encoder | None":
    if not given:
        return None
    from classifier.encoder import Encoder

    if methods.name_in(method) != "default":
        raise InputError(gettext_noop("Only the default method can use an encoder."))
    return (given if isinstance(given, Encoder) else Encoder(given)).for_language(language)
