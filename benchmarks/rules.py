"""What a thousand rules add to the time of `keta classify` on 400,000 rows."""

import argparse
import csv
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import classifier
from benchmarks import coding_sets
from classifier import Condition, Example, Model, Rule
from classifier.text import get_language

RULES, ACCOUNTS = 1000, 200


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks rules")
    parser.add_argument("set", nargs="?", default="products", choices=coding_sets.SETS)
    parser.add_argument("--rows", type=int, default=400_000)
    parser.add_argument("--runs", type=int, default=3)
    chosen = parser.parse_args(arguments)
    examples = coding_sets.examples_of(chosen.set)
    model = classifier.train(examples, coding_sets.hierarchy_of(chosen.set))
    models = {
        "none": model,
        "on names": model.with_rules(rules_for(model, examples, on_columns=False)),
        "on names and columns": model.with_rules(rules_for(model, examples, on_columns=True)),
    }
    # The method is spared the rows that get a code, so the dearest rules are those that give none.
    for name, each in list(models.items())[1:]:
        own = each.rules.rules if each.rules else []
        never_giving = [
            Rule("review", (), rule.conditions) if rule.action == "give" else rule for rule in own
        ]
        models[f"{name}, no give"] = model.with_rules(never_giving)
    figures: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder:
        rows, out = Path(folder, "rows.csv"), Path(folder, "coded.csv")
        write_rows(rows, [each.text for each in coding_sets.examples_of(chosen.set, "test")], chosen.rows)
        for name, each in models.items():
            each.save(Path(folder, name))
        for _ in range(chosen.runs):
            for name in models:
                seconds = cpu_seconds("classify", str(Path(folder, name)), str(rows), "--out", str(out))
                with out.open(encoding="utf-8-sig", newline="") as file:
                    given = sum(row["keta_status"] == "rule" for row in csv.DictReader(file))
                best = min(seconds, figures.get(name, {}).get("cpu_s", seconds))
                figures[name] = {"cpu_s": round(best, 2), "rows_given": given}
    for found in figures.values():
        found["ratio"] = round(found["cpu_s"] / figures["none"]["cpu_s"], 2)
    return figures


def rules_for(model: Model, examples: list[Example], *, on_columns: bool) -> list[Rule]:
    """On the examples' telling words. One bans a branch for all rows, so that every ranking is limited."""
    language, generator = get_language(model.language), random.Random(0)
    codes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for word in dict.fromkeys(filter(str.isalpha, language.words(example.text))):
            codes[word][example.code] += 1
    words = sorted(codes, key=lambda word: -(codes[word].most_common(1)[0][1] ** 2) / codes[word].total())
    rules = [Rule("never", (model.hierarchy.codes[-1],))]
    for word in words[: RULES - 1]:
        code = codes[word].most_common(1)[0][0]
        conditions = [Condition(generator.choice(["has"] * 8 + ["starts", "is"]), word)]
        if generator.random() < 0.2:
            conditions.append(Condition("not has", "|".join(generator.sample(words, 3))))
        if on_columns and generator.random() < 0.3:
            low = generator.randrange(100_000)
            on_price = Condition("between", f"{low}..{2 * low}", "price")
            on_account = Condition("starts", str(generator.randrange(10)), "account")
            conditions.append(generator.choice([on_price, on_account]))
        action = generator.choice(["give"] * 6 + ["review", "within", "within", "never"])
        branch = model.hierarchy.lineage(code)[0].code if action == "within" else code
        rules.append(Rule(action, () if action == "review" else (branch,), tuple(conditions)))
    return rules


def write_rows(path: Path, names: list[str], count: int) -> None:
    """Every name and nearly every price is new, so that nothing is saved by remembering them."""
    generator = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "account", "price"])
        for row in range(count):
            name = f"{names[row % len(names)]} {row // len(names)}"
            writer.writerow([name, generator.randrange(ACCOUNTS), f"{generator.uniform(1, 200_000):.2f}"])


def cpu_seconds(*arguments: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "keta", *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def show(figures: dict[str, Any]) -> str:
    line = "rules: {name:<31}{cpu_s:>7.1f} s of CPU  x{ratio:.2f}  {rows_given:,} rows given a code"
    return "\n".join(line.format(name=name, **found) for name, found in figures.items())
