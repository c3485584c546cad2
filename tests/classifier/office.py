"""A small rubricator of office things, and generated names whose right codes are known by construction."""

import random

from classifier import Example, Hierarchy, Node

OFFICE = Hierarchy(
    [
        Node("1", "Мебель"),
        Node("1.1", "Столы", "1"),
        Node(
            "1.2", "Мебель для сидения", "1", notes="Включает:\n- табуреты\nНе включает:\n- сканеры, см. 2.3"
        ),
        Node("1.3", "Шкафы", "1"),
        Node("1.4", "Пюпитры", "1", retired=True),
        Node("2", "Вычислительная техника"),
        Node("2.1", "Компьютеры портативные", "2"),
        Node("2.2", "Принтеры", "2"),
        Node("2.3", "Устройства ввода", "2"),
        Node("3", "Кондиционеры"),
        Node("3.1", "Кондиционеры", "3"),
    ]
)
THINGS = {
    "1.1": ["Стол", "Парта"],
    "1.2": ["Стул", "Кресло"],
    "1.3": ["Шкаф"],
    "2.1": ["Ноутбук"],
    "2.2": ["Принтер"],
}
QUALITIES = [
    "черный",
    "серый",
    "белый",
    "офисный",
    "новый",
    "большой",
    "малый",
    "складной",
    "учебный",
    "резервный",
]
MAKERS = ["Альфа", "Вектор", "Гранд", "Nord", "Optima", "Prime", "Сигма", "Union"]


def names(count, seed=0):
    generator = random.Random(seed)
    codes = [list(THINGS)[number % len(THINGS)] for number in range(count)]
    pick = generator.choice
    return [
        Example(f"{pick(THINGS[code])} {pick(QUALITIES)} {pick(MAKERS)} {generator.randrange(10_000)}", code)
        for code in codes
    ]


SUPPLIERS = {
    "1.1": "Столяр",
    "1.2": "Мягкий дом",
    "1.3": "Сейфы и шкафы",
    "2.1": "Компьютер-центр",
    "2.2": "Печать",
}
VAGUE = ["Изделие", "Оборудование", "Комплект", "Имущество"]


def purchases(count, seed=0):
    """A third of the names say nothing, and only the supplier tells the code. The room never does."""
    generator = random.Random(seed)
    made = []
    for example in names(count, seed):
        is_vague = generator.random() < 1 / 3
        code = example.code if is_vague or generator.random() < 0.7 else generator.choice(list(SUPPLIERS))
        context = {"Поставщик": SUPPLIERS[code], "Комната": str(generator.randrange(1000))}
        made.append(
            example._replace(text=generator.choice(VAGUE) if is_vague else example.text, context=context)
        )
    return made


def as_csv(examples, coded=True):
    columns = list(examples[0].context)
    rows = [[each.text, *[each.code] * coded, *each.context.values()] for each in examples]
    return "\n".join(",".join(row) for row in [["name", *["code"] * coded, *columns], *rows])


def strangers(count):
    """Names from another trade, which no code fits."""
    things = ["Якорь", "Трос", "Бочка", "Лебедка", "Невод", "Весло", "Буй", "Багор"]
    return [f"{things[number % len(things)]} судовой {number}" for number in range(count)]


def vague_furniture(count, seed=0):
    """Names that are surely furniture, and as often a table as a chair."""
    generator = random.Random(seed)
    return [
        Example(f"Гарнитур {each.text.partition(' ')[2]}", generator.choice(["1.1", "1.2"]))
        for each in names(count, seed + 100)
    ]
