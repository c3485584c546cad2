import gzip

import pytest

from classifier.dictionary import Entry, Kind, Polarity
from classifier.messages import InputError
from keta.commands.inspections.dictionary import inspect
from keta.commands.options import TableOptions
from tests.workbooks.samples import save_text, save_xlsx
from workbooks.dictionaries import read_dictionary, write_dictionary
from workbooks.dictionaries.reader import scan_dictionary
from workbooks.problems import RowProblems

LAPTOP = Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))
TWO = Entry(Kind.SYNONYM, "лэптоп", ("ноутбук", "портативный компьютер"))
WEAK = Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",), 0.8)
MFU = Entry(Kind.ABBREVIATION, "МФУ", ("многофункциональное устройство",))


@pytest.mark.parametrize(
    ("content", "entries"),
    [
        ("лэптоп = ноутбук", [LAPTOP]),
        ("# мой словарь\nлэптоп=ноутбук\n\nМФУ — многофункциональное устройство\n", [LAPTOP, MFU]),
        ("лэптоп = ноутбук, портативный компьютер", [TWO]),
        ("лэптоп = ноутбук,портативный компьютер", [TWO]),
        ("лэптоп = ноутбук 0,8", [WEAK]),
        ("лэптоп,ноутбук", [LAPTOP]),
        ("лэптоп\tноутбук", [LAPTOP]),
        ("лэптоп, ноутбук, портативный компьютер", [TWO]),
        ("лэптоп;ноутбук;0,8", [WEAK]),
        ("word,synonyms\nлэптоп,ноутбук|портативный компьютер", [TWO]),
        ('word,synonyms\nлэптоп,"ноутбук, портативный компьютер"', [TWO]),
        ("word,synonyms\nлэптоп,ноутбук,портативный компьютер", [TWO]),
        ("Мой словарь\nСлово;Синоним;Сила;Автор\nлэптоп;ноутбук;80%;я", [WEAK]),
        ("лэптоп, ноутбук 0.8", [WEAK]),
        ("word,synonyms,strength\nлэптоп,ноутбук,0,8\nword,synonyms,strength", [WEAK]),
        ("Автор;Иванова\nСлово;Замена\nлэптоп;ноутбук", [LAPTOP]),
        ("лэптоп,ноутбук\nтермин,слово", [LAPTOP, Entry(Kind.SYNONYM, "термин", ("слово",))]),
        ("вид,тип\nлэптоп,ноутбук", [Entry(Kind.SYNONYM, "вид", ("тип",)), LAPTOP]),
        ("word1,word2\nлэптоп,ноутбук", [LAPTOP]),
        ("Сокращение;Расшифровка\nМФУ;многофункциональное устройство", [MFU]),
        ("Стоп-слова\nшт\nб/у", [Entry(Kind.STOP_WORD, "шт"), Entry(Kind.STOP_WORD, "б/у")]),
        ("phrase\nблок питания", [Entry(Kind.PHRASE, "блок питания")]),
        ("word,polarity\nочень,усилитель", [Entry(Kind.SENTIMENT, "очень", polarity=Polarity.AMPLIFIER)]),
        (
            "word,definition,synonyms,hypernyms\nстул,сиденье со спинкой,,мебель",
            [Entry(Kind.EXPLANATORY, "стул", definition="сиденье со спинкой", broader=("мебель",))],
        ),
    ],
)
def test_dictionary_as_people_write_it(tmp_path, content, entries):
    assert list(read_dictionary(save_text(tmp_path / "words.csv", content)).entries) == entries


def test_bare_list_takes_its_kind_from_the_user_or_its_name(tmp_path):
    path = save_text(tmp_path / "words.txt", "шт\n")
    assert read_dictionary(path, kind=Kind.STOP_WORD).entries == (Entry(Kind.STOP_WORD, "шт"),)
    assert read_dictionary(path, "stopwords.txt").entries == (Entry(Kind.STOP_WORD, "шт"),)
    with pytest.raises(InputError, match="holds no entries"):
        read_dictionary(path)


def test_a_sheet_for_each_kind(tmp_path):
    path = save_xlsx(tmp_path / "words.xlsx", Синонимы=[["лэптоп", "ноутбук"]], Фразы=[["блок питания"]])
    assert read_dictionary(path).entries == (LAPTOP, Entry(Kind.PHRASE, "блок питания"))


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["UTF-8", "KOI8-R"])
def test_mythes(tmp_path, packed, encoding):
    lines = "\nлэптоп|3\n(синоним)|ноутбук\n(антоним)|сервер\n"
    lines += "(noun)|планшет (similar term)|техника (generic term)\n"
    (path := tmp_path / "th.dat.gz").write_bytes(packed((encoding + lines).encode(encoding)))
    assert read_dictionary(path).entries == (
        LAPTOP,
        Entry(Kind.SYNONYM, "лэптоп", ("планшет",), 0.5),
        Entry(Kind.EXPLANATORY, "лэптоп", broader=("техника",)),
    )


def test_cut_off_mythes(tmp_path):
    with pytest.raises(InputError, match="cut off"):
        read_dictionary(save_text(tmp_path / "th.dat", "UTF-8\nлэптоп|2\n(синоним)|ноутбук\n"))


def test_faults_are_reported_by_row(tmp_path):
    content = "kind,word,synonyms,strength\nsynonym,a,b,7\nverb,a,b,\nsynonym,,b,\nsynonym,a,b,1\n"
    with pytest.raises(RowProblems, match=r"Row 2: A strength .* Row 3: .* Row 4: The row has no word\.$"):
        read_dictionary(save_text(tmp_path / "words.csv", content))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_export_reads_back(tmp_path, format):
    entries = (
        WEAK,
        MFU,
        Entry(Kind.SYNONYM, "-ав", ("ни рыба, ни мясо",)),
        Entry(
            Kind.EXPLANATORY,
            "стул",
            definition="сиденье,\nсо спинкой",
            broader=("мебель",),
            topics=("дом", "офис"),
        ),
        Entry(Kind.STOP_WORD, "шт"),
        Entry(Kind.SENTIMENT, "не", strength=0.25, polarity=Polarity.NEGATION),
    )
    with (tmp_path / f"words.{format}").open("wb") as out:
        write_dictionary(out, entries, format)
    assert read_dictionary(out.name).entries == entries


@pytest.mark.parametrize("text", ["стол: парта, бюро\nПК: ЭВМ\n", "Слово;Замена\nстол;парта, бюро\nПК;ЭВМ\n"])
def test_colons_and_replacements(tmp_path, text):
    path = tmp_path / "a.txt"
    path.write_text(text, encoding="utf-8")
    entries = read_dictionary(path).entries
    assert [(entry.word, entry.synonyms) for entry in entries] == [
        ("стол", ("парта", "бюро")),
        ("ПК", ("ЭВМ",)),
    ]


def test_counts_are_no_synonyms(tmp_path):
    path = save_text(
        tmp_path / "a.csv", "Word,Uses,Long_form\nhgv,41,heavy goods vehicle\nups,9,backup supply\n"
    )
    assert read_dictionary(path).entries == (
        Entry(Kind.ABBREVIATION, "hgv", ("heavy goods vehicle",)),
        Entry(Kind.ABBREVIATION, "ups", ("backup supply",)),
    )


@pytest.mark.parametrize(
    "content",
    [
        "Было;Стало\nлэптоп;ноутбук\nтумба;комод",
        "word,translation\nлэптоп,ноутбук\nтумба,комод",
        "src,n,dst\nлэптоп,41,ноутбук\nтумба,7,комод",
        "лэптоп,41,ноутбук\nтумба,7,комод",
        "Название;Синонимы;Вес\nлэптоп;ноутбук;1\nтумба;комод;1",
    ],
)
def test_a_doubtful_table_is_asked_about_with_a_sound_guess(tmp_path, content):
    path = save_text(tmp_path / "a.csv", content)
    with pytest.raises(InputError, match="several ways"):
        read_dictionary(path)
    assert scan_dictionary(path).entries == (LAPTOP, Entry(Kind.SYNONYM, "тумба", ("комод",)))


@pytest.mark.parametrize(
    "content",
    ["Стол;4500\nСтул;1200", "стул — предмет мебели для одного человека", "шт\nуп\nкг\nстол = парта"],
)
def test_what_yields_no_synonyms_is_never_taken_unasked(tmp_path, content):
    with pytest.raises(InputError):
        read_dictionary(save_text(tmp_path / "a.csv", content))


@pytest.mark.parametrize(
    ("content", "kind", "entries"),
    [
        ("1;лэптоп;ноутбук\n2;лэптоп;ноутбук", None, (LAPTOP, LAPTOP)),
        ("Синонимы\nСлово;Синонимы\nлэптоп;ноутбук", None, (LAPTOP,)),
        ("шт, уп", Kind.STOP_WORD, (Entry(Kind.STOP_WORD, "шт"), Entry(Kind.STOP_WORD, "уп"))),
        (
            "стул — сиденье, со спинкой",
            Kind.EXPLANATORY,
            (Entry(Kind.EXPLANATORY, "стул", definition="сиденье, со спинкой"),),
        ),
    ],
)
def test_clear_files_need_no_question(tmp_path, content, kind, entries):
    assert read_dictionary(save_text(tmp_path / "a.txt", content), kind=kind).entries == entries


def test_every_line_that_gives_no_entry_is_listed(tmp_path):
    content = "Мой словарь\nword,synonyms,strength\nлэптоп,ноутбук,\nтумба,,\nстол,парта,7\n"
    scanned = scan_dictionary(save_text(tmp_path / "a.csv", content))
    assert scanned.entries == (LAPTOP,)
    assert [(line.row, line.is_fault) for line in scanned.unread] == [(1, False), (4, False), (5, True)]


def test_the_command_prints_the_preview(tmp_path):
    path = save_text(tmp_path / "a.csv", "Было;Стало\nлэптоп;ноутбук\nстол;парта\nтумба;\n")
    text = inspect(path, TableOptions()).text
    for said in ("B Стало: synonyms", "лэптоп = ноутбук", "row 4: тумба", "Question Is row 1 a header"):
        assert said in text
    assert inspect(path, TableOptions(header_row=0)).data["entries"] == 3
