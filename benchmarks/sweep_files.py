"""The sweep through the library and the file commands."""

import subprocess

import classifier
from benchmarks.meter import Meter
from benchmarks.server import KETA
from benchmarks.sweep_inputs import CONTEXT_COLUMN, RUBRICATOR, Inputs
from classifier.evaluation import Experiment, Protocol, evaluate
from classifier.methods import METHODS
from workbooks.dictionaries import read_dictionary
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_items

SINGLE_TEXTS = 50
ROWS_A_TWO_CLASS_EXAMPLE = 10


def through_library(inputs: Inputs) -> Meter:
    meter, path = Meter(), inputs.folder / "library.keta"
    classifier.train(inputs.examples[:100], inputs.hierarchy).classify(inputs.names[:100])  # compiles
    with meter("read names"), open_book(inputs.names_file) as book:
        names = [item.text for item in read_items(book, guess_layouts(book))]
    with meter("read a dictionary"):
        read_dictionary(inputs.dictionary_file)
    with meter("train"):
        model = classifier.train(inputs.examples, inputs.hierarchy)
    with meter("save and load a model"):
        model.save(path)
        model = classifier.load(path)
    with meter("code the names"):
        model.classify(names)
    with meter("classify one request"):
        model.classify(inputs.unseen)
    with meter("classify and explain one name", SINGLE_TEXTS):
        for text in inputs.unseen[:SINGLE_TEXTS]:
            model.explain(text)
    with meter("experiment"):
        evaluate(Experiment(inputs.examples, inputs.hierarchy, Protocol(folds=2)), ["default"])
    # Two classes, which every method takes: whether a name's code lies in the machinery section.
    sides = [(text, str(code.startswith("14"))) for text, code, *_ in inputs.examples]
    sides = sides[: max(100, len(sides) // ROWS_A_TWO_CLASS_EXAMPLE)]
    for method in METHODS:
        with meter(f"two classes by {method}"):
            classifier.train(sides, method=method).classify(inputs.unseen[: len(sides)])
    return meter


def through_commands(inputs: Inputs) -> Meter:
    meter, model = Meter(descendants_only=True), inputs.folder / "command.keta"
    training = ["--rubricator", RUBRICATOR, "--examples", inputs.examples_file]
    commands: dict[str, list[object]] = {
        "help": ["--help"],
        "read names": ["inspect", inputs.names_file],
        "train": ["train", *training, "--out", model],
        "code the names and write the workbook": [
            "classify",
            model,
            inputs.names_file,
            "--out",
            inputs.folder / "coded.xlsx",
        ],
        "train with rules and context": [
            *("train", "--rubricator", RUBRICATOR, "--examples", inputs.context_examples_file),
            *("--context-column", CONTEXT_COLUMN, "--rules", inputs.rules_file, "--out", model),
        ],
        "code with rules and context": [
            *("classify", model, inputs.context_names_file, "--out", inputs.folder / "coded.csv"),
        ],
        "experiment": ["evaluate", *training, "--folds", 2],
    }
    for feature, arguments in commands.items():
        with meter(feature):
            subprocess.run([*KETA, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return meter
