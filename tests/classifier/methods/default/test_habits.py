import io

import classifier
from tests.classifier.office import OFFICE, names


def test_the_files_own_way_of_coding_prevails_over_borrowed_examples():
    """Others give a laptop its own code, and these accountants the group above."""
    own = [each._replace(code="2") if each.code == "2.1" else each for each in names(150, seed=1)]
    laptops = [each.text for each in names(100, seed=2) if each.code == "2.1"]

    def given_the_group(examples):
        classifier.train(names(1000) + examples, OFFICE).save(file := io.BytesIO())
        return [each.code for each in classifier.load(file).classify(laptops)].count("2")

    assert given_the_group(own) < 5
    assert given_the_group([each._replace(own=True) for each in own]) > 15
