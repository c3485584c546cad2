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
    from classifier.model import Model
    from classifier.model_file import load
    from classifier.prediction import Prediction, Status
    from classifier.records import Record
    from classifier.rules.rule import Condition, Rule
    from classifier.trainer import train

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

_HOMES = {
    "Endpoint": "adviser.endpoint",
    "RepliesNeeded": "adviser.folder",
    "advise": "adviser.consultation",
    "Dictionary": "dictionary",
    "Entry": "dictionary",
    "Encoder": "encoder",
    "Example": "examples",
    "Hierarchy": "hierarchy",
    "Node": "hierarchy",
    "InputError": "messages",
    "Model": "model",
    "load": "model_file",
    "Prediction": "prediction",
    "Status": "prediction",
    "Record": "records",
    "Condition": "rules.rule",
    "Rule": "rules.rule",
    "train": "trainer",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `keta --help` never loads NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'classifier' has no attribute {name!r}")
    return getattr(import_module(f"classifier.{_HOMES[name]}"), name)
