"""Whether a name reads as a kind of things, «Болты» or «Крепеж», and not as one thing, «Шайба»."""

import re

from classifier.text import ru
from workbooks.layouts.column_names import GOODS, mentions, words_of

COLLECTIVE = (
    r"\w*техника|\w*мебель|\w*инструмент|\w*оборудование|\w*инвентарь|\w*одежда|\w*обувь|\w*транспорт|\w*химия|"
    r"крепеж|посуда|канцелярия|электрика|электроника|автоматика|фурнитура|арматура|\w*прокат|текстиль|бакалея|"
    "выпечка|косметика|упаковка|тара|сырье|топливо|освещение|отопление|вентиляция|прочее|разное|"
    r"furniture|equipment|machinery|stationery|\w+ware|clothing|footwear|lighting|plumbing|food|other|misc\w*"
)
ENGLISH_PLURAL = re.compile(r"[a-z]+[^sui]s")


def names_a_kind(name: str) -> bool:
    if mentions(name, f"{COLLECTIVE}|{GOODS}"):
        return True
    words = words_of(name).split()
    if name.isascii():
        return bool(words and ENGLISH_PLURAL.fullmatch(words[-1]))
    # Of «Ножницы», which has no singular, the plural says nothing.
    readings = ru.readings(words[0]) if words else ()
    return any({"nomn", "plur"} <= r.grammemes and "Pltm" not in r.grammemes for r in readings) and not any(
        {"nomn", "sing"} <= r.grammemes and r.likelihood > 0.2 for r in readings
    )
