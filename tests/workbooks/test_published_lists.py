"""Code lists in their publishers' layouts. A tree is written as `code<parent`, in the file's order."""

import json

import pytest

from classifier.messages import InputError
from classifier.methods.default.descriptions import included_in
from tests.workbooks.samples import CASES, grid, save_text, save_xlsx
from workbooks.codes import split_code
from workbooks.formats.opener import open_book
from workbooks.list_drafts import ListChoices
from workbooks.rubricators import draft_rubricator
from workbooks.transitions import draft_key


def tree_of(nodes):
    return " ".join(f"{node.code}<{node.parent}" if node.parent else node.code for node in nodes)


def drafted(tmp_path, text, name="list.csv", **choices):
    lines = "\n".join(line.removeprefix(" " * 8) for line in text.strip("\n").splitlines())
    return draft_rubricator(save_text(tmp_path / name, lines), choices=ListChoices(**choices))


KEPT = {
    "check-digit-codes.csv": ("Pans", "61000000-4 61100000-5<61000000-4 61110000-8<61100000-5 "
        "61111000-2<61110000-8 61120000-1<61100000-5 61200000-6<61000000-4 61210000-9<61200000-6 "
        "62000000-7 62100000-3<62000000-7"),
    "id-then-level-columns-no-header.csv": ("Frying pans",
        "4 512<4 47<512 5120<512 9<4 471<9 51 93<51 930<93"),
    "level-words-ignored.csv": ("Apple growers", "71-0000 71-1000<71-0000 71-1010<71-1000 71-1011<71-1010 "
        "71-1019<71-1010 71-1021<71-1010 71-1040<71-1000 71-1041<71-1040"),
    "level-code-columns-one-title.csv": ("Baking of pies",
        "A 01<A 01.1<01 01.2<01 02<A 02.1<02 B 05<B 05.1<05"),
    "level-code-columns-unnamed-title.xlsx": ("Pie makers", "71-0000 71-1000<71-0000 71-1010<71-1000 "
        "71-1011<71-1010 71-1012<71-1010 71-1020<71-1000 71-1021<71-1020 73-0000 73-1000<73-0000 "
        "73-1010<73-1000 73-1011<73-1010"),
    "section-rows-without-code.csv": ("Выпечка пирогов", "A 01<A 01.1<01 01.2<01 02<A B 05<B 05.1<05"),
    "root-is-own-parent.csv": ("All goods", "01<ALL 0101<01 02<ALL 0201<02 ALL"),
    "two-code-columns.csv": ("Пятнистость белая", "I X00-X09<I X00<X00-X09 X00.1<X00 X00.2<X00"),
    "zero-padded-number-format.xlsx": ("Bread", "01 0101<01 0102<01 10 1001<10"),
    "code-colon-title.txt": ("Pie makers", "71 711<71 712<71 73 731<73"),
    "uri-tab-label.tsv": ("laptops", " ".join(f"http://example.org/c/{n}" for n in (1, 2, 3))),
    "superscript-footnote-mark.xlsx": ("Lawn care", "71 711<71 712<71"),
    "skos-turtle.ttl": ("Chairs", "1 11<1"),
}  # fmt: skip


@pytest.mark.parametrize("name", KEPT)
def test_kept_file(name):
    nodes = draft_rubricator(CASES / f"rub-{name}").hierarchy().nodes
    assert (nodes[-1].title, tree_of(nodes)) == KEPT[name]


REAL_LISTS = ["soc2018.xlsx", "okved2.csv", "nace2.csv", "google.csv", "naics2022.xlsx"]


def expected_of(shared, name):
    return json.loads((shared / "data/lists/expected.json").read_text(encoding="utf-8"))[name]


@pytest.mark.parametrize("name", REAL_LISTS)
def test_real_list(shared, name):
    expected = expected_of(shared, name)
    found = draft_rubricator(shared / "data/lists" / name).hierarchy()
    assert (len(found), sum(not node.parent for node in found)) == (expected["codes"], expected["roots"])
    assert {code: [found[code].parent, found[code].title] for code in expected["some"]} == expected["some"]


LAYOUTS = {  # in each, the last code is titled Spades
    "CPV": ("30000000-9 30100000-0<30000000-9 31000000-6 31100000-7<31000000-6", """
        CODE;DE;EN;FR
        30000000-9;Küche;Kitchen;Cuisine
        30100000-0;Pfannen;Pans;Poêles
        31000000-6;Garten;Garden;Jardin
        31100000-7;Spaten;Spades;Bêches"""),
    "HS": ("01 0101<01 010121<0101", """
        section,hscode,description,parent,level
        I,01,Garden goods,TOTAL,2
        I,0101,Hand tools,01,4
        I,010121,Spades,0101,6"""),
    "a tariff": ("01 0101<01 0101.10<0101 0101.10.10<0101.10 0101.20<0101 0101.30<0101 0101.35<0101.30", """
        Код;Наименование;Ед. изм.
        01;Garden goods;
        0101;Hand tools;
        0101.10;- Rakes;
        0101.10.10;- - Other;шт
        0101.20;- Hoes;шт
        0101.30;- Other;
        0101.35;- - Spades;шт"""),
    "ICD": ("I A00-A09<I A00<A00-A09 II I00-I09<II I01<I00-I09 I01.1<I01", """
        code;title
        I;Kitchen
        A00-A09;Cookware
        A00;Pans
        II;Garden
        I00-I09;Tools
        I01;Hand tools
        I01.1;Spades"""),
    "ISCO": ("1 11<1 111<11 1111<111 1112<111", """
        ISCO_version,major,major_label,sub_major,sub_major_label,minor,minor_label,unit,description
        ISCO-08,1,Garden,11,Tools,111,Hand tools,1111,Rakes
        ISCO-08,1,Garden,11,Tools,111,Hand tools,1112,Spades"""),
    "ISIC": ("A 01<A 011<01 B 05<B 051<05", """
        Code,Description
        A,Kitchen
        01,Cookware
        011,Pans
        B,Garden
        05,Tools
        051,Spades"""),
    "UNSPSC by levels": ("10000000 10100000<10000000 10101500<10100000 "
        "10101501<10101500 10101502<10101500", """
        Segment,Segment Title,Family,Family Title,Class,Class Title,Commodity,Commodity Title,Synonym
        10000000,Garden,10100000,Tools,10101500,Hand tools,10101501,Rakes,
        10000000,Garden,10100000,Tools,10101500,Hand tools,10101502,Spades,Shovels"""),
    "UNSPSC by codes": ("10000000 10100000<10000000 10101500<10100000 10101510<10101500 10101511<10101500 "
        "10110000<10000000 11000000", """
        Code,Title
        10000000,Kitchen
        10100000,Cookware
        10101500,Pans
        10101510,Woks
        10101511,Skillets
        10110000,Knives
        11000000,Spades"""),
    "KldB": ("1 11<1 111<11", """
        Klassifikation der Berufe;;;
        Schlüssel KldB 2010;Ebene;Titel;Kurztitel
        1;1;Garten und Hof;Garten
        11;2;Werkzeuge aller Art;Werkzeug
        111;3;Spades;Spaten"""),
    "ESCO": ("2654.1.7<2654.1 2654.1", """
        conceptType,conceptUri,iscoGroup,preferredLabel,altLabels,status,description,code
        Occupation,http://example.org/a,2654,Rakes,hay rakes,released,They gather leaves.,2654.1.7
        Occupation,http://example.org/b,2654,Spades,shovels,released,They dig the soil.,2654.1"""),
    "ОКПД2": ("A 01<A 01.1<01", """
        Код;Наименование
        A;Сад
        01;Инструменты
        ;Эта группировка включает:
        ;- грабли
        01.1;Spades"""),
    "levels out of order": ("A 01<A 01.1<01 02<A", """
        Group,Activity,Section,Division
        ,Garden,A,
        ,Rakes,,01
        01.1,Hay rakes,,
        ,Spades,,02"""),
    "fenced": ("A 01<A", "```csv\nSection,Division,Activity\nA,,Garden\n,01,Spades\n```"),
    "a parent in small letters": ("ALL 01<ALL", "code,title,parent\nALL,Garden,all\n01,Spades,all"),
    "retyped headings": ("4 5<4 9<4 7<4",
        "4,Hand tools,\n5,Hand tools,Hoes\n9,Hand\xa0tools,Rakes\n7,Ｈａｎｄ tools,Spades"),
    "a stray phrase": ("4 9<4 7<4", "4,Tools,\nYearly report,,\n9,Tools,Rakes\n7,Tools,Spades"),
    "floats": ("70 701<70", "code,title,parent\n70.0,Tools,\n701.0,Spades,70.0"),
    "full-width digits": ("01 011<01", "code,title\n０１,Tools\n０１１,Spades"),
    "a caption": ("Tools Tools / Rakes<Tools Tools / Spades<Tools", "Our goods\n\nTools\n  Rakes\n  Spades"),
}  # fmt: skip


@pytest.mark.parametrize("kind", LAYOUTS)
def test_layout(tmp_path, kind):
    nodes = drafted(tmp_path, LAYOUTS[kind][1]).hierarchy().nodes
    assert (tree_of(nodes), nodes[-1].title) == (LAYOUTS[kind][0], "Spades")


def test_examples_and_an_index_teach_and_exclusions_do_not(tmp_path):
    path = save_xlsx(
        tmp_path / "a.xlsx",
        Index=grid("Name|Code\ntrowel|11\ndibber|11\nwok|2"),
        Structure=grid("Code|Title|Excluded|Examples\n1|Garden\n11|Tools|hoses|spade; rake\n2|Kitchen"),
    )
    tools = draft_rubricator(path).hierarchy()["11"]
    assert list(included_in(tools.notes)) == ["spade", "rake", "trowel", "dibber"]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("code;title\n01;\n02;\n03;Tools", "no title"),
        ("Name\nOak desk with two drawers\nSteel chair with a back", "whole phrases"),
        ("Code;Name;Price\n17;Desk;100\n25;Chair;50", "list of goods"),
        ("A1;X7;Desk\nA2;X8;Chair\nB1;X9;Lamp", "several ways"),
        ("code;title\n1;Garden\n101;Spades\n2;Kitchen\n10;Food\n1001;Bread", "leading zeros"),
    ],
)
def test_keta_asks_and_each_answer_settles_it(tmp_path, text, asked):
    question = drafted(tmp_path, text).question
    assert asked in str(question.message)
    assert question.options
    assert not any(drafted(tmp_path, text, **vars(option.choices)).question for option in question.options)


def test_the_user_overrules_columns_and_shape():
    path = CASES / "rub-two-code-columns.csv"
    found = draft_rubricator(path, choices=ListChoices(shape="flat", columns={"SORT_CODE": "code"}))
    assert tree_of(found.hierarchy()) == "01 0101 0101X00 0101X001 0101X002"


RDF = """<?xml version="1.0"?><!DOCTYPE r [<!ENTITY outside SYSTEM "%s">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="#a"><notation>1</notation><narrower rdf:resource="#b"/>
<prefLabel xml:lang="en">Tools&outside;</prefLabel><prefLabel xml:lang="ru">Орудия</prefLabel></Concept>
<Concept rdf:about="#b"><notation>7</notation><altLabel xml:lang="en">shovels</altLabel>
<prefLabel xml:lang="en">Spades</prefLabel><prefLabel xml:lang="ru">Лопаты</prefLabel></Concept></rdf:RDF>"""


def test_skos_asks_for_a_language_and_reads_nothing_outside(tmp_path):
    text = RDF % save_text(tmp_path / "other.txt", "outside").as_uri()
    assert [o.choices.language for o in drafted(tmp_path, text).question.options] == ["en", "ru"]
    tools, spades = drafted(tmp_path, text, language="en").hierarchy()
    assert (tools.title, spades.parent, list(included_in(spades.notes))) == ("Tools", "1", ["shovels"])
    with pytest.raises(InputError, match="not valid Turtle"):
        drafted(tmp_path, text[:-20])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("01.1 Bread", ("01.1", "Bread")),
        ("71: Gardeners", ("71", "Gardeners")),
        ("16 3612254 - Столы", ("16 3612254", "Столы")),
        ("1. 3D printers", ("1", "3D printers")),
        ("Раздел A. Сад", ("Раздел A", "Сад")),
        ("A la carte", None),
        ("2-комнатная квартира", None),
        ("16 100", None),
    ],
)
def test_a_code_is_parted_from_its_title(text, expected):
    assert split_code(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "ISIC31code,partialISIC31,ISIC4code,partialISIC4\n0111,1,0112,0\n0111,1,0113,1",
        "2022 NAICS Code,2017 NAICS Code\n0112,0111\n0113,0111",
        "HS 2017,HS 2022\nex 0111,0112*\n0111,ex0113\nTotal,225",
    ],
)
def test_correspondence_table(tmp_path, text):
    draft = draft_key(open_book(save_text(tmp_path / "key.csv", text)), ListChoices())
    assert (draft.pairs, draft.question) == ([("0111", "0112"), ("0111", "0113")], None)


@pytest.mark.parametrize("name", ["stock-1c.xlsx", "assets-1c.xlsx", "goods-cp1251.csv"])
def test_names_are_taken_for_neither_list(shared, name):
    assert draft_key(open_book(shared / "data/files" / name), ListChoices()).question
    assert draft_rubricator(shared / "data/files" / name).question


def test_a_sheet_of_notes_is_no_rival(tmp_path):
    notes = [["Exported from the register"], ["Exported on Monday"]]
    path = save_xlsx(tmp_path / "a.xlsx", About=notes, List=grid("code|title\n01|Desks\n02|Lamps"))
    assert tree_of(draft_rubricator(path).hierarchy()) == "01 02"


def test_a_level_spelt_in_another_way_is_the_same_level(tmp_path):
    text = (
        (CASES / "rub-level-words-ignored.csv")
        .read_text(encoding="utf-8")
        .replace("Detailed", "Detailed.", 1)
    )
    assert tree_of(drafted(tmp_path, text).hierarchy()) == KEPT["level-words-ignored.csv"][1]


def test_comments_above_a_list_without_a_header_are_no_codes(tmp_path):
    text = "# Exported: 2015-11-07\n# Source: the register\nA\tChairs\nB\tDesks\nC\tLaptops"
    assert tree_of(drafted(tmp_path, text).hierarchy()) == "A B C"
