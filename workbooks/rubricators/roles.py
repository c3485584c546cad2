"""The shapes of a rubricator's file, the roles of its columns, and what publishers call those columns."""

import re

from classifier.messages import gettext_noop
from workbooks.layouts.column_names import CLASSIFIER, CODE, LEVEL, NAME, PARENT, means, mentions, words_of

SHAPES = {
    "parents": gettext_noop("A column names each code's parent"),
    "codes": gettext_noop("The codes show the tree"),
    "indents": gettext_noop("Indents or a column of levels show the tree"),
    "levels": gettext_noop("A column for each level"),
    "paths": gettext_noop("A column of whole paths"),
    "flat": gettext_noop("A flat list"),
}
ROLES = {
    "code": gettext_noop("Code"),
    "title": gettext_noop("Title"),
    "parent": gettext_noop("Parent"),
    "id": gettext_noop("Id that parents refer to"),
    "level": gettext_noop("Number or name of the level"),
    "level-code": gettext_noop("Codes of one level"),
    "level-title": gettext_noop("Titles of one level"),
    "path": gettext_noop("Whole path"),
    "notes": gettext_noop("Notes"),
    "examples": gettext_noop("Examples or other names"),
    "exclusions": gettext_noop("What the code excludes"),
    "retired": gettext_noop("Whether it is retired"),
    "current": gettext_noop("Whether it is current"),
    "attribute": gettext_noop("Attribute"),
    "ignore": gettext_noop("Not used"),
}
ONE_COLUMN_ROLES = ("code", "title", "parent", "id", "level", "path", "retired", "current")

SCHEME = (
    rf"{CLASSIFIER}|mkb|isic|coicop|kldb|esco|anzsco|anzsic|noc|cn|cpc|sitc|wz|naf|atc|gics|окато|октмо|оксо"
)
CODE_WORD = rf"{CODE}|kod|notation|schlüssel|codigo|código|codice|[a-z]{{2,6}}(?<!bar)(?<!post)(?<!zip)code"
TITLE_WORD = (
    rf"{NAME}|titel|libell[ée]|intitul[ée]|nombre|nome|título|benennung|pref(?:erred)? ?(?:label|term)"
)
WEAK_TITLE = r"labels?|descriptions?|descr?|term|caption|heading|описание|расшифровка|açıklama|tanım|描述"
SUBJECT = "activity|occupation|product|diagnosis|вид деятельности|профессия|диагноз"
SHORT = r"short|abbr\w*|кратк\w+|сокращ\w+|kurz\w*|alt|alternative|hidden|old|прежнее|старое"
SIDE_CODE = r"sort|rec|order|old|prev\w*|addl|ref\w*|стар\w+|прежн\w+|штрих|bar"
KEY = "id|ид|key|uid|guid|uuid|uri|url|идентификатор"
ABOVE = rf"{PARENT}|broader|übergeordnete?\w*|parentkey|上级\w*|父\w*"
DEPTH = r"(?:\w+ )?(?:level|lvl|depth|indent|ebene|niveau|nivel)|уровень(?: \w+)?|глубина|层级|级别"
LEVEL_WORD = (
    rf"{LEVEL}|уровня|(?:под)?(?:раздел|класс|вид)а|(?:под)?групп[ыи]|(?:под)?категории|позиция|субпозиция|"
    "блок|major|minor|broad|detailed|unit|block|heading|subheading|industry|tier|cat|brick"
)
LEVEL_FILLER = re.compile(rf"\b(?:{CODE_WORD}|{TITLE_WORD}|{WEAK_TITLE}|{KEY}|{SCHEME}|товаров|occupation)\b")
LEVEL_NAME = re.compile(rf"(?:\s*\b(?:{LEVEL_WORD}|sub|го|й|\d+)\b)+\s*")
EXTRAS = {
    "exclusions": r"exclu\w+|не включ\w+|исключения|исключает|umfasst nicht|nicht einzubeziehende",
    "examples": (
        r"examples?|synonyms?|alt(?:ernative)? ?(?:labels?|names?|titles?|terms?)|hidden ?labels?|aliases|"
        r"keywords|index (?:entries|items?|terms?|item description)|includes|included|inclusions?|umfasst|"
        r"beispiele|синонимы?|примеры?|ключевые слова|включает|включения|указатель|示例"
    ),
    "notes": (
        r"notes?|comments?|descriptions?|definition|intro|tasks|rulings|bemerkungen|erläuterung(?:en)?|"
        r"nomdescr|пояснени[ея]|примечани[ея]|комментари[йи]|описание|определение|açıklama|说明"
    ),
    "retired": "retired|withdrawn|obsolete|deprecated|отменен|исключен|аннулирован|утратил силу",
    "current": "actual|active|current|valid|актуальность|актуален|действует",
}
LANGUAGE_NAMES = {
    "en": "en|eng|english",
    "ru": "ru|rus|russian|рус|русском",
    "tr": "tr|turkish",
    "zh": "zh|中文",
}


def code_rank(name: str) -> float:
    """How surely the name means the rubricator's own codes. From 1 it says so; 0 is "not at all"."""
    if mentions(name, f"{ABOVE}|{TITLE_WORD}|{WEAK_TITLE}") and not means(name, "label"):
        return 0
    if means(name, CODE_WORD):
        return 3
    if mentions(name, f"{SCHEME}|{CODE_WORD}"):
        if mentions(name, f"{SIDE_CODE}|{KEY}"):
            return 0.8
        return 2 if mentions(name, SCHEME) else 1
    return 0.9 if means(name, "label") else 0.5 * mentions(name, KEY)


def title_rank(name: str, language: str | None) -> float:
    """A column may be called by its language alone, as in CPV."""
    if mentions(name, ABOVE) or extra_role(name) in ("examples", "exclusions"):
        return 0
    spoken = (
        LANGUAGE_NAMES.get(language, re.escape(language)) if language else "|".join(LANGUAGE_NAMES.values())
    )
    rank = 3 if means(name, TITLE_WORD) else 2 if mentions(name, TITLE_WORD) else mentions(name, WEAK_TITLE)
    rank = rank or means(name, SUBJECT)
    if mentions(name, spoken) and (rank or means(name, spoken)):
        rank += 2 if language else 1
    return rank - 0.9 * (rank > 0 and mentions(name, SHORT))


def extra_role(name: str) -> str | None:
    if mentions(name, "tasks"):  # "Tasks include" describes the work, and lists no names
        return "notes"
    return next((role for role, pattern in EXTRAS.items() if mentions(name, pattern)), None)


def names_a_level(name: str) -> bool:
    """«Код группы», "Segment name", "Level 2"."""
    rest = LEVEL_FILLER.sub("", words_of(name))
    return bool(LEVEL_NAME.fullmatch(rest)) and mentions(rest, LEVEL_WORD) and not means(rest.strip(), "unit")
