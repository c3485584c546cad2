"""What people call their columns, in Russian, English, Turkish and Chinese.

A rank says how surely a name means a role; 0 is "not at all". Patterns match a name's words, in lower case.
"""

import re
from functools import lru_cache

from workbooks.coded.wording import column_named

NAME = (
    "наименовани[ея]|наим|наимен|названи[ея]|найменування|назва|номенклатура|основное средство|текст|"
    r"names?|titles?|texts?|adı|ad|isim|metin|bezeichnung|\w*名称|品名|文本"
)
CAPTION = (
    "описание|товар|продукт|объект|предмет|позиция|тмц|тру|ос|нма|актив|должность|профессия|диагноз|отзыв|"
    "содержание|назначение платежа|description|descr?|items?|products?|assets?|job|occupation|profession|"
    r"position|diagnosis|review|content|sentence|açıklama(?:sı)?|ürün|tanım|\w*描述|内容|评论"
)
# These head columns too, but may just as well be an item.
GOODS = (
    "товары|продукция|материалы?|запчасть|услуг[аи]|работ[аы]|имущество|оборудование|изделие|"
    "основные средства|материальные ценности|goods|material|malzeme"
)
THING = f"{CAPTION}|{GOODS}"
CLASSIFIER = (
    r"окоф|окпд|окп|оквэд|окдп|окз|окпдтр|тн ?вэд|тнвед|ктру|мкб|уктзед|"
    "okof|okpd|okp|okved|naics|nace|cpa|cpv|unspsc|icd|isco|soc|sic|hs|hts|gtip"
)
CODE = r"коды?|шифр|codes?|kodu?|\w*[编代]码"
LABEL = "метка|класс|рубрика|label|class|target|etiket|sınıf|标签"
CATEGORY = (
    "категория|группа|тема|автор|тональность|category|group|topic|author|sentiment|kategori|yazar|类别|分类"
)
IDENTIFIER = (
    r"инв|инвентарный|номенклатурный|артикул|id|ид|uid|guid|uuid|sku|идентификатор|inventory|tag|"
    r"part (?:number|no)|(?:asset|item) (?:number|no)|\w*编号"
)
SUM = "сумма|стоимость|вартість|сума|amount|total|cost|value|sum|spend|tutarı?|金额"
PRICE = "цена|ціна|price|srp|msrp|rrp|ррц|ddp|fob|exw|опт|розница|fiyatı?|单价|价格"
SERIAL = r"№|#|n|no|nr|(?:№|n|номер) ?(?:п ?п|по порядку|строки)|п ?п|row|line|sıra(?: no)?|序号"
LEVEL = (
    "уровень|раздел|подраздел|класс|подкласс|группа|подгруппа|вид|подвид|категория|подкатегория|глава|"
    "level|l|lvl|section|sector|subsector|division|segment|family|group|subgroup|class|subclass|category|"
    "subcategory|commodity|chapter"
)
PARENT = r"родител\w+|вышестоящ\w+|предок|parent|parentid|parentcode|pid|üst"
PATH = "путь|иерархия|path|breadcrumbs?|hierarchy"
# Whose name a column holds, when it is not the item's.
OTHER_OWNER = (
    r"(?:поставщик|контрагент|организаци|учреждени|заказчик|покупател|производител|изготовител|подразделени|"
    r"сотрудник|получател|плательщик|документ|категори|бренд|файл|валют)\w*|склада?|отдела?|стран[аы]|единиц[аы]|ед|"
    "счета?|групп[аы]|мол|цмо|фио|vendor|supplier|customer|buyer|company|manufacturer|brand|country|unit|category|"
    "group|class|commodity|segment|family|file|department|agency|user|first|last|employee|account|owner|location|city"
)
# A name with one of these words is about the item, and is not its name: «Вид товара», "Item type".
PROPERTY = (
    r"вид|тип|номер|дата|количество|кол|колво|состояние|статус|срок|вес|примечани[ея]|комментари[йи]|изм|измерения|"
    "штрих|штрихкод|место|адрес|ответственный|type|number|no|date|quantity|qty|count|status|weight|notes?|"
    "comments?|uom|barcode|ean|url|miktar|birim|tarih|数量|单位|日期|备注"
)
FILLER = (
    "№|и|в|на|по|с|за|без|или|п|руб|ндс|во|of|and|or|per|in|товар(?:а|ов)|работ|услуг|объекта|продукции|материал(?:а|ов)|"
    "основн(?:ого|ых)|средства?|актива|имущества|оборудования|позиции|закупки|номенклатуры|должности|группировки|полное|"
    "краткое|балансовая|остаточная|первоначальная|остаток|оборот|дебет|кредит|приход|расход|начало|конец|всего|хранения|"
    "кфо|кпс|показатели|сальдо|обороты|периода?|субконто|партия|движения|характеристика|уровня|старый|новый|full|short|long|net|gross|debit|credit|old|new|words?|synonyms?|слово|синонимы?|votes|keta"
)

# What stands in an item's row for a unit or a missing figure, and seldom heads a column.
STOCK_VALUE = "шт|штук[аи]?|уп|упак|компл|pcs?|ea|each|договорная|по запросу|нет|n a|tbd|on request"
# What people and their programs write in a cell that has no value.
NOTHING = {"", "-", "—", "–", "null", "none", "nan", "n/a", "\\n", "нет"}
# Beside one of these, "Name" is a person's.
ABOUT_A_PERSON = "должность|профессия|диагноз|job title|occupation|profession|diagnosis"

KNOWN = "|".join(
    [
        NAME,
        THING,
        CLASSIFIER,
        CODE,
        LABEL,
        CATEGORY,
        IDENTIFIER,
        SUM,
        PRICE,
        SERIAL,
        LEVEL,
        PARENT,
        PATH,
        OTHER_OWNER,
        PROPERTY,
        FILLER,
    ]
)
LONGEST_NAME = 150

# «Итого по складу» and "Total:" are totals; "Total Quartz 9000" is an oil.
TOTAL = re.compile(
    r"(и ?т ?о ?г ?о|всего|итог|общий итог|подытог|разом|усього|всього)"
    r"(\s*$|\s*[:,(\d]|\s+(по|за|на|в|со?|без|к|для|наименований|позиций|записей|руб|ндс|оборот\w*|сумма)\b)|"
    r"((grand|sub) ?-?)?totals?(\s*$|\s*:|\s+(for|amount|due|cost|price|value|items|rows)\b)|"
    r"(genel |ara )?toplam\W*$|[合总小]计\W*$",
    re.I,
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> str:
    """`Part_Number:` and «Единица изме-⏎рения» as `part number` and «единица измерения»."""
    name = re.sub(r"^(data|fields|attributes|properties|meta|_source)\.(?=\w)", "", name)  # JSON's wrappers
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", re.sub(r"-\s*\n", "", name))
    return " ".join(re.findall(r"[^\W\d_]+|\d+|[№#]", spaced.replace("İ", "i").casefold().replace("ё", "е")))


def mentions(name: str, pattern: str) -> bool:
    return bool(re.search(rf"(?<!\S)(?:{pattern})(?!\S)", words_of(name)))


def means(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, words_of(name)))


def is_column_name(text: str) -> bool:
    """Whether it is made only of words that headers use."""
    if len(text) > LONGEST_NAME or not words_of(text):
        return False
    rest = re.sub(rf"(?<!\S)(?:{KNOWN})(?!\S)", "", words_of(text))
    numbered = mentions(text, f"{CLASSIFIER}|уровень|уровня|level|l|lvl")
    return not rest.strip("0123456789 " if numbered else " ") or bool(column_named(text))


def may_be_item(text: str) -> bool:
    """Whether a column's name, such as «Оборудование» or «Склад», is an ordinary value too."""
    return means(text, "склад") or (
        mentions(text, GOODS) and text_rank(text) == 2 and not mentions(text, CAPTION)
    )


def resembles_column_name(text: str) -> bool:
    words = words_of(text).split() if len(text) <= LONGEST_NAME else []
    return bool(words) and (means(words[0], KNOWN) or means(words[-1], KNOWN))


def text_rank(name: str) -> int:
    if means(name, "text|текст"):
        return 5
    if mentions(name, NAME):
        if mentions(name, f"{OTHER_OWNER}|{CLASSIFIER}") and not mentions(name, THING + "|товар(?:а|ов)"):
            return 1
        return 4 if means(name, NAME) else 3
    is_other = mentions(name, f"{PROPERTY}|{CODE}|{IDENTIFIER}|{SUM}|{PRICE}|{OTHER_OWNER}|{CLASSIFIER}")
    return 2 if mentions(name, THING) and not is_other else 0


def is_named_otherwise(name: str) -> bool:
    """Whether the name says that the column holds something other than the items' names."""
    other = f"{PROPERTY}|{CODE}|{LABEL}|{CATEGORY}|{IDENTIFIER}|{SUM}|{PRICE}|{OTHER_OWNER}|{CLASSIFIER}"
    return not text_rank(name) and mentions(name, other)


def code_rank(name: str) -> int:
    if mentions(name, NAME) and not mentions(name, CODE):
        return 0
    if mentions(name, CLASSIFIER) or (
        mentions(name, CODE) and mentions(name, r"классиф\w+|рубрик\w+|class\w*")
    ):
        return 3
    if means(name, f"{CODE}|{LABEL}") or (
        mentions(name, f"{CODE}|id") and mentions(name, CATEGORY + "|категории")
    ):
        return 2
    return 1 if means(name, CATEGORY) or mentions(name, f"{CODE}|{LABEL}") else 0


def id_rank(name: str) -> int:
    if mentions(name, IDENTIFIER) and not mentions(name, f"{OTHER_OWNER}|артикул"):
        return 3
    if mentions(name, f"{CODE}|артикул|article") and not mentions(
        name, f"штрих|bar|{OTHER_OWNER}|{CLASSIFIER}"
    ):
        return 2
    return 0


def amount_rank(name: str) -> int:
    if mentions(name, r"амортизаци\w+|износа?|depreciation|кол|количество|qty|quantity"):
        return 0
    if mentions(name, "сальдо") and mentions(name, "конец") and not mentions(name, "кредит|сумма"):
        return 2
    if mentions(name, SUM):
        return 2 if mentions(name, "ндс|vat|tax|остаточная|unit|единицы") else 3
    return 1 if mentions(name, PRICE) else 0
