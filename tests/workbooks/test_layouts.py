"""Tables as accountants lay them out. In each drawing, the items are the names that end in `*`."""

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.workbooks.samples import grid, save_csv, save_xlsx, texts_of
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_items

# name: (header row, text column, code column, drawing)
TABLES = {
    "titles and a preamble of pairs": (6, "B", "C", """
        Инвентарная ведомость
        Наименование организации: | ООО Ромашка
        Дата | 01.02.2024
        Подразделение | Бухгалтерия
        .
        № п/п | Наименование | Код ОКОФ | Стоимость
        1 | Стол* | 330.31.01.1 | 100
        2 | Стул* | 330.31.01.11 | 50
        | Итого: | | 150
        .
        | Главный бухгалтер | __________ | Иванова
        """),
    "preamble touching the header": (2, "A", None, """
        Склад: | Основной
        Товар | Кол-во | Цена
        Гвозди* | 5 | 10
        Шурупы* | 7 | 12
        """),
    "printed form with numbered columns": (2, "B", None, """
        Счет на оплату № 15 от 3 марта 2024 г.
        № | Товары (работы, услуги) | Кол-во | Ед. | Цена | Сумма
        1 | 2 | 3 | 4 | 5 | 6
        1 | Бумага А4* | 10 | пач | 300 | 3000
        2 | Ручка шариковая* | 5 | шт | 20 | 100
        | | | | Итого: | 3100
        | | | | В том числе НДС: | 516.67
        Всего наименований 2, на сумму 3 100,00 руб.
        Руководитель | __________ | | Бухгалтер | __________
        """),
    "two-row header": (1, "B", "D", """
        № | Наименование объекта | Код | | Стоимость |
        | | инвентарный | ОКОФ | первоначальная | остаточная
        1 | Станок* | 000123 | 330.28.41 | 900 | 100
        2 | Пресс* | 000124 | 330.28.41.3 | 700 | 0
        """),
    "name in the lower row of the header": (2, "A", "B", """
        Товар | | Остаток |
        Наименование | ОКПД2 | Количество | Сумма
        Кабель* | 27.32.13 | 4 | 400
        Провод* | 27.32.11 | 2 | 90
        """),
    "years as column names": (1, "A", None, """
        Наименование | 2022 | 2023 | 2024
        Бензин АИ-92* | 10 | 20 | 30
        Дизельное топливо* | 5 | 6 | 7
        """),
    "header again on each page": (1, "B", None, """
        № | Наименование | Сумма
        1 | Стол* | 10
        2 | Стул* | 20
        | Итого по странице | 30
        № | Наименование | Сумма
        3 | Шкаф* | 45
        | Всего | 75
        """),
    "groups with the same columns as their items": (1, "A", None, """
        Номенклатура | Количество | Сумма
        Основной склад | 6 | 600
        Стол* | 1 | 100
        Стул* | 2 | 150
        Шкаф* | 3 | 350
        Цех | 3 | 90
        Тиски* | 1 | 40
        Молоток* | 2 | 50
        Итого | 9 | 690
        """),
    "a group of one item": (1, "A", None, """
        Номенклатура | Количество | Сумма
        Основной склад | 3 | 250
        Стол* | 1 | 100
        Стул* | 2 | 150
        Цех | 1 | 40
        Тиски* | 1 | 40
        Итого | 4 | 290
        """),
    "groups without a total": (1, "A", None, """
        Наименование | Инв. номер | Стоимость
        Мебель | | 250
        Стол* | 001 | 100
        Стул* | 002 | 150
        Техника | | 900
        Принтер* | 003 | 400
        Сканер* | 004 | 500
        """),
    "sums that match by chance": (1, "A", None, """
        Наименование | Количество | Сумма
        Шкаф* | 1 | 300
        Стол* | 1 | 200
        Стул левый* | 1 | 50
        Стул правый* | 1 | 50
        """),
    "sums that match by chance, with a total": (1, "A", None, """
        Наименование | Цена | Сумма
        Шкаф* | | 200
        Стол* | 100 | 100
        Стул* | 100 | 100
        Полка* | 50 | 0
        Итого | | 400
        """),
    "subtotals under their groups": (1, "B", None, """
        Отдел | Наименование | Сумма
        Склад | Тележка* | 10
        Склад | Стеллаж* | 20
        Склад Итог | | 30
        Офис | Кресло* | 7
        Офис Итог | | 7
        Общий итог | | 37
        """),
    "sections and footnotes": (1, "B", None, """
        Артикул | Наименование | Цена
        | Крепеж
        A-1 | Болт М6* | 2
        A-2 | Гайка М6* | 1
        | Инструмент
        B-1 | Ключ рожковый* | 90
        .
        | Цены указаны с НДС
        """),
    "items that have only a name": (1, "A", None, """
        Наименование | Количество | Цена
        Стол* | 1 | 100
        Стул без цены*
        Шкаф* | 2 | 300
        Тумба* | 1 | 80
        Полка новая*
        .
        Зеркало*
        """),
    "names that begin like totals": (1, "A", None, """
        Name | Qty | Amount
        Total Quartz 9000 oil* | 2 | 40
        Итоговый протокол, бланк* | 1 | 5
        Всего понемногу, набор конфет* | 1 | 9
        Total | 4 | 54
        """),
    "job titles that also sign documents": (1, "A", None, """
        Должность | Оклад
        Директор* | 100
        Главный бухгалтер* | 90
        Руководитель отдела* | 80
        """),
    "other people's names beside the item's": (1, "C", None, """
        Наименование поставщика | ИНН | Предмет закупки | Наименование единицы измерения | Цена
        ООО Торговый дом Северная звезда | 7701234567 | Мел* | штука | 4
        АО Первая мебельная фабрика | 7707654321 | Парта* | штука | 90
        """),
    "a code's title beside the name": (1, "A", "B", """
        Наименование товара | Код ОКПД2 | Наименование ОКПД2
        Мел* | 32.99.15 | Карандаши, мелки и пастели
        Парта* | 31.01.12 | Мебель деревянная для офисов
        """),
    "record numbers called a code": (1, "B", None, """
        Код | Наименование | Ед. изм.
        00-00000012 | Мел* | шт
        00-00000013 | Парта* | шт
        """),
    "English ledger": (3, "C", "E", """
        Fixed asset register
        As of 31 December 2024
        Asset ID | Vendor Name | Asset Description | Acquired | UNSPSC | Cost
        FA-001 | Northwind Traders | Forklift* | 2020-01-05 | 24101603 | $12,500.00
        FA-002 | Contoso | Laptop, 14 inch* | 2021-03-09 | 43211503 | $980.50
        Grand Total | | | | | $13,480.50
        """),
    "Turkish": (1, "B", "C", """
        Sıra No | Ürün Adı | Kod | Tutar
        1 | Çalışma masası* | 31.01.12 | 100
        2 | Işıklı pano* | 27.40.24 | 70
        | Toplam | | 170
        """),
    "unknown column names": (1, "B", None, """
        Pos | Artikelbezeichnung | Menge
        1 | Schreibtisch Eiche* | 4
        2 | Bürostuhl* | 9
        """),
    "a column without a name": (1, "B", None, """
        Артикул | | Цена
        A-1 | Болт М6* | 2
        A-2 | Гайка М6* | 1
        """),
    "no header": (None, "A", "B", """
        Стол письменный* | 31.01.12
        Стул* | 31.01.11
        Шкаф* | 31.01.12
        """),
    "no header, and a word among the numbers": (None, "B", None, """
        1 | Стол письменный* | 100
        2 | Стул* | 50
        3 | Шкаф* | договорная
        4 | Полка* | 20
        """),
    "trial balance with two rows an item": (3, "A", None, """
        Оборотно-сальдовая ведомость по счету 21
        Счет | Показатели | Сальдо на начало периода | | Сальдо на конец периода |
        Основные средства | | Дебет | Кредит | Дебет | Кредит
        21.34 | Сумма | 300 | | 300
        | Кол. | 3 | | 3
        Чайник* | Сумма | 100 | | 100
        | Кол. | 1 | | 1
        Лампа* | Сумма | 100 | | 100
        | Кол. | 1 | | 1
        Лампа* | Сумма | 100 | | 100
        | Кол. | 1 | | 1
        21.36 | Сумма | 70 | | 70
        | Кол. | 1 | | 1
        Вешалка* | Сумма | 70 | | 70
        | Кол. | 1 | | 1
        Итого | Сумма | 370 | | 370
        """),
    "a merged name over groups and items": (1, "B", None, """
        Наименование | | Количество
        Мебель
        | Стол* | 1
        | Стул* | 2
        | Шкаф* | 1
        | Полка* | 4
        """),
    "sections in capitals": (1, "A", None, """
        Наименование | Ед. | Цена
        Доставка* | рейс | 5
        КРЕПЕЖ
        Болт М6* | шт | 2
        Гайка М6* | шт | 1
        ИНСТРУМЕНТ
        Ключ рожковый* | шт | 90
        """),
    "a unit's name under a merged header": (2, "B", None, """
        Номер по порядку | Товар | Единица измерения | | Количество
        | наименование, сорт, артикул товара | наименование | код по ОКЕИ
        1 | Бумага А4* | пач | 728 | 2
        2 | Ручка синяя* | шт | 796 | 5
        """),
    "the name is one part of a merged header": (2, "C", "B", """
        Порядковый номер | Код по ОКПД2 | Условия договора | | | Способ закупки
        | | Предмет договора | Необходимые требования | Сведения о цене
        1 | 17.12.14.110 | Поставка бумаги* | По техническому заданию | 1000 | Аукцион
        2 | 35.11.10.110 | Электроснабжение* | По техническому заданию | 2000 | Конкурс
        """),
    "Chinese": (1, "B", None, """
        序号 | 资产名称 | 规格型号 | 数量 | 金额
        1 | 办公桌* | 1.4米 | 2 | 800
        2 | 电脑* | X1 | 1 | 5000
        合计 | | | 3 | 5800
        """),
    "a list with a header": (1, "A", None, """
        Наименование товара
        Стол, дуб*
        Стул, бук*
        Товар*
        """),
    "a list under a title": (3, "A", None, """
        Что купить
        .
        Наименование
        Стол*
        Стул*
        """),
    "a list of titles that begin like totals": (1, "A", None, """
        text
        Всего за пять минут*
        Итог: смотреть стоит ________ всем*
        Total*
        """),
    "first items that read like a header": (1, "A", "B", """
        text | code
        Оборудование* | C
        Стол*
        Склад*
        Стул* | 31.01
        Шкаф* | 31.02
        """),
    "a bare list": (None, "A", None, """
        Товар 1*
        Материал укрывной*
        Описание изобретения*
        """),
    "a bare list that opens with a word for goods": (None, "A", None, """
        Оборудование*
        Стол*
        Стул*
        """),
    "a bare list with a header word in it": (None, "A", None, """
        Материалы и оборудование*
        Название улицы на табличке*
        Стол*
        Текст*
        Стул*
        """),
    "no header, and a word for goods in an early row": (None, "A", None, """
        Стол письменный дубовый* | Офис
        Оборудование* | Цех
        Тиски слесарные большие* | Цех
        """),
    "no header, and kinds that read like one": (None, "A", None, """
        Доставка до склада* | Услуга
        Стол письменный* | Товар
        Шкаф для одежды* | Товар
        """),
    "no header, and a column's name in the second row": (None, "A", None, """
        Стол письменный дубовый* | Офис
        Стул венский гнутый* | Отдел
        Шкаф для одежды* | Офис
        """),
    "a word for goods over figures": (1, "A", None, """
        Оборудование | Штук всего
        Пресс* | 2
        Станок* | 3
        """),
    "short bare items among plain headings": (1, "A", None, """
        Наименование | Ед. | Цена
        Метизы
        Болт М6* | шт | 2
        Шайба*
        Гайка М6* | шт | 1
        Электроинструмент
        Дрель ударная* | шт | 90
        Ножницы*
        Кабель
        Кабель ВВГ 3х2* | м | 5
        Кабель ПВС 2х1* | м | 4
        Лакокрасочные изделия
        Эмаль ПФ-115* | кг | 7
        """),
    "the same in English": (1, "A", None, """
        Item | Unit | Price
        Fasteners
        Bolt M6* | box | 2
        Washer*
        Nut M6* | box | 1
        Office furniture
        Oak desk 120* | each | 90
        """),
    "short bare items, the first among them": (1, "A", None, """
        Наименование | Ед. | Цена
        Шайба*
        Болт М6* | шт | 2
        Гровер*
        Гайка М6* | шт | 1
        """),
    "away from the corner": (3, "C", "D", """
        .
        .
        | | text | code
        | | Oak desk* | 337211
        | | Steel chair* | 337214
        """),
    "a kind column that reads like a header": (1, "B", None, """
        Вид | Название | Статус
        Товар | Мел* | Новый
        Услуга | Доставка* | Новый
        Товар | Материал* | Новый
        Товар | Парта* | Старый
        """),
    "the first item has no figures": (1, "A", None, """
        Наименование | Ед. изм. | Количество
        Материал укрывной* | рулон | нет
        Пленка* | м | 4
        Сетка* | м | 6
        """),
    "bare items among headings in capitals": (1, "A", None, """
        Наименование | Цена
        КРЕПЕЖ
        Болт М6* | 2
        Шайба*
        Гайка М6* | 1
        ИНСТРУМЕНТ
        Ключ рожковый* | 90
        """),
    "bare items among numbered headings": (1, "A", None, """
        Наименование | Ед. | Цена
        1. Крепеж
        Болт М6* | шт | 2
        Шайба*
        Гайка М6* | шт | 1
        2. Инструмент
        Ключ рожковый* | шт | 90
        """),
    "bare items among spaced headings": (1, "A", None, """
        Item | Unit | Price
        Fasteners
        Bolt* | box | 2
        Washer*
        Nut* | box | 1
        .
        Hand tools
        Spanner* | set | 90
        """),
    "a bare item with a size among plain headings": (1, "B", None, """
        Артикул | Наименование | Цена
        | Крепеж
        A-1 | Болт М6* | 2
        | Шайба М6 оцинкованная*
        A-2 | Гайка М6* | 1
        | Инструмент
        B-1 | Ключ рожковый* | 90
        """),
    "the first item is one of several without a price": (1, "A", None, """
        Наименование | Кол-во | Цена
        Стол письменный*
        Стул офисный* | 2 | 50
        Шкаф для одежды*
        Полка* | 1 | 20
        Тумба* | 1 | 30
        """),
    "last items that begin like notes": (1, "A", None, """
        Name | Qty | Price
        Desk* | 1 | 10
        Chair* | 2 | 50
        .
        Notebook Lenovo*
        """),
    "small counts that add up by chance": (1, "A", None, """
        Наименование | Кол-во
        Стол* | 3
        Шкаф* | 1
        Лампа* | 1
        Стул* | 1
        Полка* | 2
        Тумба* | 1
        Кресло* | 1
        """),
    "a blank form on sale": (1, "A", None, """
        Наименование | Кол-во | Цена
        Бланк ________ А4* | 1 | 5
        Стол* | 1 | 9
        """),
    "subtotals named after their groups": (1, "A", None, """
        Description | Qty | Cost
        Desk* | 1 | 10
        Chair* | 2 | 20
        Total Furniture | 3 | 30
        Laptop* | 1 | 100
        Mouse* | 1 | 5
        IT Total | 2 | 105
        Total station* | 1 | 900
        """),
    "tax under an invoice": (1, "A", None, """
        Description | Qty | Unit price | Amount
        Desk* | 1 | 10 | 10
        Chair* | 2 | 20 | 40
        Subtotal | | | 50
        VAT 20% | | | 10
        Total | | | 60
        """),
    "a ruled line under the header": (1, "A", "B", """
        name | code
        ---- | ----
        Desk* | 01
        Chair* | 02
        """),
    "a person's name beside a job": (1, "B", "C", """
        Name | Occupation | SOC
        John Smith | Driver* | 53-3032
        Ann Lee | Nurse* | 29-1141
        """),
    "a category beside an id": (1, "B", "C", """
        id | title | category
        7 | Oak desk* | Furniture
        9 | Laptop* | IT
        """),
    "a first item made of header words": (1, "A", None, """
        Наименование | Вид | Статус
        Услуги* | Услуга | Новый
        Стол* | Товар | Старый
        """),
    "no header, and a short first item": (None, "A", None, """
        Мел* | шт
        Бумага офисная А4* | пачка
        Ручка шариковая синяя* | упаковка
        """),
    "no header, and header words in the first item": (None, "A", None, """
        Материал укрывной белый* | Склад 1
        Пленка парниковая* | Склад 2
        Сетка садовая зеленая* | Склад 1
        """),
    "abbreviations without a price": (1, "A", None, """
        Наименование | Цена
        Стол* | 5
        МФУ*
        Стул* | 6
        ИБП*
        Шкаф* | 7
        """),
    "votes that add up by chance": (1, "A", "B", """
        text | code | votes
        Desk* | 01 | 60
        Chair* | 02 | 20
        Sofa* | 02 | 20
        Bed* | 03 | 20
        Lamp* | 04 | 30
        Rug* | 05 | 10
        Mat* | 05 | 20
        """),
    "a thing's name beside a job": (1, "A", None, """
        Name | Job title | Cost
        Oak desk* | Clerk | 5
        Chair* | Clerk | 6
        """),
    "a code of any name that repeats": (1, "A", "B", """
        sentence | gold_code
        Oak desk* | 337211
        Pine desk* | 337211
        Steel chair* | 337214
        """),
}  # fmt: skip

SAVERS = {
    "xlsx": lambda folder, rows: save_xlsx(folder / "table.xlsx", rows),
    "commas": lambda folder, rows: save_csv(folder / "table.csv", rows),
    "semicolons": lambda folder, rows: save_csv(folder / "table.csv", rows, ";", "utf-8-sig"),
    "tabs": lambda folder, rows: save_csv(folder / "table.txt", rows, "\t", "utf-16"),
}


@pytest.mark.parametrize("saved_as", SAVERS)
@pytest.mark.parametrize("name", TABLES)
def test_table_is_read_right(tmp_path, name, saved_as):
    *expected, drawing = TABLES[name]
    items = [
        (number, cell.removesuffix("*"))
        for number, row in enumerate(grid(drawing), 1)
        for cell in row
        if str(cell).endswith("*")
    ]
    with open_book(SAVERS[saved_as](tmp_path, grid(drawing.replace("*", "")))) as book:
        (layout,) = guess_layouts(book)
        assert [layout.header_row, *layout.text_columns, layout.code_column] == expected
        assert not layout.questions
        assert [(item.row, item.text) for item in read_items(book, [layout])] == items


def test_a_bare_name_styled_like_the_items_is_an_item(tmp_path):
    rows = [["Item", "Price"], ["Fasteners"], ["Washer"], ["Bolt", 2], ["Hand tools"], ["Spanner", 90]]
    path = save_xlsx(tmp_path / "a.xlsx", rows)
    workbook = openpyxl.load_workbook(path)
    workbook.active["A2"].font = workbook.active["A5"].font = Font(bold=True)
    workbook.save(path)
    assert texts_of(path) == ["Washer", "Bolt", "Spanner"]
