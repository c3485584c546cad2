"""The registry of methods. A method's module is imported only when the method is used."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from classifier.dictionary import Kind
from classifier.messages import InputError, gettext_noop
from classifier.methods.options import Option, options_in

if TYPE_CHECKING:
    from classifier.methods.base import Method


class Listing(NamedTuple):
    module: str
    class_name: str
    title: str
    summary: str
    entry_kinds: tuple[Kind, ...] = ()
    """The kinds of dictionary entry that it uses."""


METHODS = {
    "default": Listing(
        "classifier.methods.default",
        "Default",
        gettext_noop("Default"),
        gettext_noop("A linear shortlist and a reranker. Fast, accurate, and able to work with no examples."),
        (Kind.SYNONYM, Kind.ABBREVIATION, Kind.EXPLANATORY, Kind.STOP_WORD),
    ),
    "thematic": Listing(
        "classifier.methods.thematic",
        "Thematic",
        gettext_noop("Thematic"),
        gettext_noop("Compares names as trees of words, by the closeness that dictionaries give them."),
        (Kind.SYNONYM, Kind.ABBREVIATION, Kind.EXPLANATORY, Kind.STOP_WORD, Kind.PHRASE),
    ),
    "fisher": Listing(
        "classifier.methods.fisher",
        "Fisher",
        gettext_noop("Fisher"),
        gettext_noop("Combines the evidence of single words. The thematic method's baseline."),
    ),
    "lexicon": Listing(
        "classifier.methods.lexicon",
        "Lexicon",
        gettext_noop("Sentiment lexicon"),
        gettext_noop("Sums the weights of emotional words, tuned by a genetic algorithm. For reviews."),
        (Kind.SENTIMENT, Kind.STOP_WORD),
    ),
    "kelm": Listing(
        "classifier.methods.kelm",
        "Kelm",
        gettext_noop("Kernel extreme learning machine"),
        gettext_noop("A kernel model solved in one step. For documents in a few classes."),
        (Kind.STOP_WORD,),
    ),
    "stylometry": Listing(
        "classifier.methods.stylometry",
        "Stylometry",
        gettext_noop("Stylometry"),
        gettext_noop("Tells authors apart by their style."),
    ),
    "svm": Listing(
        "classifier.methods.svm",
        "Svm",
        gettext_noop("Linear SVM"),
        gettext_noop("A baseline on word and character n-grams."),
    ),
    "bayes": Listing(
        "classifier.methods.bayes",
        "Bayes",
        gettext_noop("Naive Bayes"),
        gettext_noop("A baseline on word counts."),
    ),
}


def class_of(name: str) -> "type[Method]":
    if name not in METHODS:
        raise InputError(
            gettext_noop("There is no method %(name)s. Choose from: %(names)s."),
            name=name,
            names=", ".join(METHODS),
        )
    return getattr(import_module(METHODS[name].module), METHODS[name].class_name)


def options_of(name: str) -> tuple[Option, ...]:
    return options_in(class_of(name))


def name_in(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def written_in(spec: str) -> dict[str, str]:
    """The options that follow the colon, as they are written."""
    pairs = (setting.partition("=") for setting in spec.partition(":")[2].split(",") if setting.strip())
    return {key.strip(): value.strip() for key, _, value in pairs}


def values_in(spec: str) -> dict[str, Any]:
    """The options that follow the colon, each as its own type."""
    options = {option.name: option for option in options_of(name_in(spec))}
    values = {}
    for key, written in written_in(spec).items():
        if key not in options:
            raise InputError(
                gettext_noop("The method %(method)s has no option %(name)s. Its options: %(names)s."),
                method=name_in(spec),
                name=key,
                names=", ".join(options) or "—",
            )
        values[key] = options[key].parse(written)
    return values


def spec_of(name: str, values: Mapping[str, Any]) -> str:
    written = ",".join(f"{key}={value}" for key, value in values.items())
    return f"{name}:{written}" if written else name


def create(spec: str) -> "Method":
    """An untrained method from its name and options, such as `kelm:kernel=rbf,features=2000`."""
    method = class_of(name_in(spec))(**values_in(spec))
    method.check_options()
    return method
