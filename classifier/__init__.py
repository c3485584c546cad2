"""Texts in, ranked codes out. A plain library: it never imports Django.

>>> model = classifier.train([("Office chair", "31.01"), ("Laptop", "26.20")])
>>> model.classify(["Folding chair"])[0].code
'31.01'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from classifier.adviser.consultation import advise
    from classifier.adviser.endpoint import Endpoint
    from classifier.adviser.folder import RepliesNeeded
    from classifier.dictionary import Dictionary, Entry
    from classifier.encoder import Encoder
    from classifier.examples import Example
    from classifier.hierarchy import Hierarchy, Node
    from classifier.messages import InputError
    from classifier.model import Model, load, train
    from classifier.prediction import Prediction, Status
    from classifier.records import Record
    from classifier.rules.rule import Condition, Rule

__all__ = [
    "Condition",
    "Dictionary",
    "Encoder",
    "Endpoint",
    "Entry",
    "Example",
    "Hierarchy",
    "InputError",
    "Model",
    "Node",
    "Prediction",
    "Record",
    "RepliesNeeded",
    "Rule",
    "Status",
    "advise",
    "load",
    "train",
]

_MODULES = (
    "messages",
    "dictionary",
    "prediction",
    "records",
    "rules.rule",
    "hierarchy",
    "examples",
    "model",
    "encoder",
    "adviser.consultation",
)


def __getattr__(name: str) -> Any:
    """Import on first use, lightest module first, so that `keta --help` never loads NumPy."""
    if name in __all__:
        for module in _MODULES:
            if found := getattr(import_module(f"classifier.{module}"), name, None):
                return found
    raise AttributeError(f"module 'classifier' has no attribute {name!r}")
