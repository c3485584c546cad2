"""The desks in a real browser, by keyboard alone."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from annotation.labels.cases import open_cases
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.labels.office import Office

# The keys of a Russian layout: what each types, by its place on the keyboard.
RUSSIAN = {"Slash": ".", "KeyS": "ы", "KeyU": "г", "KeyN": "т"}


@pytest.fixture
def office(user, transactional_db):
    office = Office(user)
    office.set(auto_retrain=False)
    return office


def queue_up(office, *names):
    """In this order, each predicted to be a table, or else a cupboard."""
    office.names(*(name for place, name in enumerate(names) for _ in range(2 * (len(names) - place))))
    for name in names:
        office.predict(name, {"1.1": 0.5, "1.3": 0.3})


def open_desk(page, office, query=""):
    page.goto(f"/projects/{office.project.pk}/review/{query}")
    return page.locator("#name")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def type_russian(page, *keys):
    """Playwright knows only the US layout, so the events are sent as a Russian one would."""
    session = page.context.new_cdp_session(page)
    for key in keys:
        event = {"code": key, "key": RUSSIAN[key]} if key in RUSSIAN else {"code": "KeyQ", "key": key}
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": event["key"], **event})


def test_keyboard_only_review(page, office):
    queue_up(office, "Парта", "Сейф", "Комод", "Лэптоп", "Диван", "Итого", "Ваза")
    name = open_desk(page, office)
    expect(name).to_have_text("Парта")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    for keys, following in [(["Enter"], "Сейф"), (["2"], "Комод"), (["ArrowDown", "Enter"], "Лэптоп")]:
        press(page, *keys)
        expect(name).to_have_text(following)
    press(page, "/", "2", ".", "ArrowDown", "Enter")
    expect(name).to_have_text("Диван")
    press(page, "p", "n")
    expect(name).to_have_text("Ваза")
    press(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    press(page, "Escape", "c", *"ask 1", "Enter")
    expect(page.locator(".said")).to_contain_text("ask 1")
    press(page, "s")
    expect(page.get_by_text("Nothing is left for you to review")).to_be_visible()
    press(page, "b")
    expect(name).to_have_text("Ваза")
    codes = [office.standing(each)[1] for each in ("Парта", "Сейф", "Комод", "Лэптоп", "Диван", "Итого")]
    assert codes == ["1.1", "1.3", "1.3", "2.1", "1", None]


def test_no_key_is_lost_while_the_server_is_slow_even_on_a_russian_layout(page, office):
    queue_up(office, "Парта", "Лэптоп", "Итого", "Сейф", "Комод", "Ваза")
    name = open_desk(page, office)
    held = []
    page.route("**/answer/*", lambda route: held.append(route), times=1)
    press(page, "1")
    type_russian(page, "Slash", *"ноутбукк")
    press(page, "Backspace", "Enter")
    type_russian(page, "KeyN", "KeyN", "KeyU")
    press(page, "2")
    type_russian(page, "KeyS")
    expect(name).to_have_text("Парта")
    held[0].continue_()
    expect(name).to_have_text("Ваза")
    standings = [office.standing(each) for each in ("Парта", "Лэптоп", "Итого", "Сейф", "Комод")]
    assert [code for _, code in standings] == ["1.1", "2.1", None, "1.3", "1.1"]
    assert standings[-1][0] == "review"


def test_similar_names_are_settled_and_undone_together(page, office):
    queue_up(office, "Стул тип 1", "Стул тип 2", "Стул тип 3", "Стул тип 4", "Сейф")
    name = open_desk(page, office)
    press(page, "2", "g", "ArrowDown", "Space", "Enter")
    expect(page.locator(".news")).to_contain_text("Names settled together: 2")
    expect(name).to_have_text("Сейф")
    chairs = [f"Стул тип {number}" for number in range(1, 5)]
    assert [office.case(chair).state for chair in chairs] == ["decided", "decided", "review", "decided"]
    press(page, "u", "u")
    expect(name).to_have_text("Стул тип 1")
    assert [office.case(chair).state for chair in chairs] == ["review"] * 4


def test_one_name_that_means_two_things(page, office):
    upload = office.names("Мышь", "Мышь", "Мышь")
    office.predict("Мышь", {"2.1": 0.5, "1.3": 0.3})
    open_desk(page, office)
    press(page, "r", "ArrowDown", "Space", "Enter", "2", "1")
    expect(page.get_by_text("Nothing is left for you to review")).to_be_visible()
    assert [code for code, _ in office.answers(upload)] == ["2.1", "1.3", "2.1"]


def test_collisions(page, office):
    office.examples(*[("Тумба", "1.3")] * 3, ("Тумба", "1.1"), ("Пуф", "1.2"), ("Пуф", "1"), ("Пуф", "2"))
    page.goto(f"/projects/{office.project.pk}/collisions/")
    first = page.locator(".dispute").first
    expect(first).to_contain_text("The codes part under 1 Мебель")
    expect(first).to_contain_text("×3")
    press(page, "2", "Shift+Digit1", "Shift+Digit2", "Enter")
    expect(page.get_by_text("Nothing to settle here")).to_be_visible()
    assert office.lessons() == {("Тумба", "1.1"): 1, ("Пуф", "1.2"): 1, ("Пуф", "1"): 1}
    press(page, "u")
    expect(first).to_contain_text("Пуф")


def test_two_experts_on_one_case(page, browser, live_server, office, settings):
    queue_up(office, "Парта", "Сейф")
    client = Client()
    client.force_login(office.anna)
    with browser.new_context(base_url=live_server.url) as context:
        cookie = settings.SESSION_COOKIE_NAME
        context.add_cookies([{"name": cookie, "value": client.cookies[cookie].value, "url": live_server.url}])
        annas = context.new_page()
        expect(open_desk(page, office)).to_have_text("Парта")
        expect(open_desk(annas, office)).to_have_text("Сейф")
        open_desk(annas, office, f"?case={office.case('Парта').pk}")
        expect(annas.get_by_text("user has it open")).to_be_visible()
        press(annas, "2")
        expect(annas.locator("#name")).to_have_text("Сейф")
    press(page, "1")
    expect(page.locator(".news")).to_contain_text("newer answer")
    expect(page.locator(".said")).to_contain_text("anna")
    assert office.standing("Парта") == ("decided", "1.3")


def test_a_correction_changes_a_later_prediction(page, office):
    office.examples(("Стол письменный", "1.1"), ("Шкаф архивный", "1.3"), ("Принтер лазерный", "2.2"))
    office.names(*["Стол световой Гамма"] * 9, "Стол световой Гамма большой")
    bring_up_to_date(office.project)
    page.goto(f"/projects/{office.project.pk}/results/?q=большой")
    code = page.locator("td.answer")
    reload_until(page, code, "1.1")
    expect(open_desk(page, office)).to_have_text("Стол световой Гамма")
    press(page, "/", *"2.2", "Enter")
    expect(page.locator(".news")).to_contain_text("Принтеры")
    page.goto(f"/projects/{office.project.pk}/results/?q=большой")
    reload_until(page, code, "2.2")
    assert office.project.model_versions.count() == 1


def test_results_are_searched_recoded_in_bulk_and_restored(page, office):
    queue_up(office, "Стул мягкий", "Стул венский", "Сейф")
    page.goto(f"/projects/{office.project.pk}/results/")
    page.get_by_label("Search", exact=True).fill("стул")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Tick the whole page").check()
    page.get_by_role("button", name="Give a code…").click()
    page.get_by_role("dialog").get_by_role("button", name="Техника").click()
    expect(page.locator("td.answer")).to_have_text(["2 Техника"] * 2)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("td.answer")).to_have_text(["1.1 Столы"] * 2)


def test_ticked_rows_outlive_a_search_and_a_comment(page, office):
    upload = office.names("Мышь", "Мышь", "Мышь")
    for item, place in zip(upload.items.order_by("row"), ["office", "store", "lab"], strict=True):
        upload.items.filter(pk=item.pk).update(cells=[["Place", place]])
    office.predict("Мышь", {"2.1": 0.5, "1.3": 0.3})
    open_desk(page, office)
    press(page, "r", "Space", "/", *"lab", "ArrowDown", "Space", "Enter", "c", *"two", "Enter")
    expect(page.locator(".said")).to_contain_text("two")
    expect(page.locator("[data-chosen]")).to_contain_text("2")
    press(page, "2", "1")
    expect(page.get_by_text("Nothing is left for you to review")).to_be_visible()
    assert [code for code, _ in office.answers(upload)] == ["1.3", "2.1", "1.3"]


@pytest.mark.parametrize("state", ["collision", "known", "decided"])
def test_a_closed_name_stays_on_the_desk_for_its_other_rows(page, office, state):
    queue_up(office, "Сейф")
    upload = office.names("Мышь", "Мышь", "Мышь")
    office.examples(("Мышь", "2.1"), *[("Мышь", "2.2")] * (state == "collision"))
    if state == "decided":
        office.decide("Мышь", "2.1")
    name = open_desk(page, office, f"?case={office.case('Мышь').pk}")
    press(page, "r", "Space", "Enter", "/", *"1.3", "Enter", "/", *"1.2", "Enter")
    expect(name).to_have_text("Сейф")
    assert [code for code, _ in office.answers(upload)] == ["1.3", "1.2", "1.2"]
    assert office.standing("Сейф") == ("review", "1.1")
    open_desk(page, office, f"?case={office.case('Мышь').pk}")
    press(page, "a", "1")
    expect(name).to_have_text("Сейф")
    assert [code for code, _ in office.answers(upload)] == ["1.2"] * 3


def test_undo_takes_back_skips_and_answers_in_their_order(page, office):
    queue_up(office, "Парта", "Сейф", "Комод", "Ваза")
    name = open_desk(page, office)
    press(page, "1", "s", "s")
    expect(name).to_have_text("Ваза")
    for back in ("Комод", "Сейф", "Парта"):
        assert office.standing("Парта") == ("decided", "1.1")
        press(page, "u")
        expect(name).to_have_text(back)
    assert office.standing("Парта") == ("review", "1.1")


def test_an_answer_whose_reply_was_lost_is_not_called_unsaved(page, browser, live_server, office):
    queue_up(office, "Парта", "Сейф")
    # The browser logs the lost reply, and an error on `page` would fail the test.
    with browser.new_context(base_url=live_server.url, storage_state=page.context.storage_state()) as context:
        tab = context.new_page()
        open_desk(tab, office)
        tab.route("**/answer/*", lambda route: (route.fetch(), route.abort()), times=1)
        press(tab, "2")
        expect(tab.locator("#toasts")).to_contain_text("may or may not have been saved")
        press(tab, "2")
        expect(tab.locator("#name")).to_have_text("Сейф")
    assert (office.standing("Парта"), office.project.actions.count()) == (("decided", "1.3"), 1)


def test_filters_act_as_they_are_typed_and_a_bulk_action_asks_before_it_overwrites(page, office):
    office.names("Парта", "Сейф", "Лэптоп")
    office.predict("Парта", {"1.1": 0.3})
    office.predict("Лэптоп", {"2.1": 0.6})
    office.decide("Сейф", "1.3")
    page.goto(f"/projects/{office.project.pk}/results/")
    names = page.locator("td.name")
    page.get_by_label("Confidence from, %").fill("50")
    expect(names).to_have_text(["Сейф", "Лэптоп"])
    page.get_by_label("Branch").fill("1.")
    expect(page.locator("#table")).to_have_text("The code 1. is not in the rubricator.")
    page.get_by_label("Confidence from, %").fill("")
    page.get_by_role("button", name="Choose…").click()
    page.get_by_role("dialog").get_by_role("button", name="Мебель").click()
    expect(names).to_have_text(["Парта", "Сейф"])
    page.get_by_label("Tick the whole page").check()
    page.get_by_role("button", name="Give a code…").click()
    page.get_by_role("dialog").get_by_role("button", name="Мебель").click()
    expect(page.get_by_role("alert")).to_contain_text("decided otherwise: 1")
    page.get_by_role("button", name="Leave those").click()
    expect(page.locator("td.answer")).to_have_text(["1 Мебель", "1.3 Шкафы"])


def test_nothing_is_cut_off_in_russian_on_a_narrow_screen(page, office):
    queue_up(office, "Стол письменный двухтумбовый с приставкой", "Электроводонагреватель")
    office.predict("Электроводонагреватель", {"1.2": 0.99}, sure=True)
    office.names("Сейф").items.update(amount=123_456_789)
    open_cases(office.project, [office.case("Сейф").text_id])
    office.manager.language = "ru"
    office.manager.save()
    for address, selector in [("results", ".table"), ("review", ".counter")]:
        page.goto(f"/projects/{office.project.pk}/{address}/")
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        for width in (768, 981, 1024):
            page.set_viewport_size({"width": width, "height": 720})
            for part in (selector, "html"):
                assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth"), (
                    part,
                    width,
                )


def reload_until(page, cell, code):
    for _ in range(300):
        if cell.inner_text().startswith(code):
            return
        page.wait_for_timeout(200)
        page.reload()
    pytest.fail(f"The code stayed {cell.inner_text()}")


def test_results_fit_fifteen_rows_and_edit_a_code_in_place(page, office):
    names = [f"Стол письменный {'с выдвижными ящиками ' * 5}{number}" for number in range(20)]
    office.names(*names)
    office.predict(names[1], {"1.1": 0.5, "1.3": 0.3})
    page.set_viewport_size({"width": 1440, "height": 900})
    page.goto(f"/projects/{office.project.pk}/results/")
    rows = page.locator("tbody tr")
    expect(rows.nth(15)).to_be_in_viewport()
    rows.first.get_by_role("checkbox").check()
    for keys, title in [(["ArrowDown", "Enter"], "Шкафы"), ([*"2.1", "Enter"], "Ноутбуки")]:
        rows.nth(1).get_by_role("button").click()
        press(page, *keys)
        expect(rows.nth(1)).to_contain_text(title)
    expect(rows.first.get_by_role("checkbox")).to_be_checked()
    page.get_by_role("button", name="Undo").click()
    expect(rows.nth(1)).to_contain_text("Шкафы")
    assert [office.standing(name)[0] for name in names[:2]] == ["pending", "decided"]


def test_a_list_is_confirmed_with_one_key_but_not_by_a_key_meant_for_a_name(page, office):
    tables = [f"Стол {word}" for word in ("белый", "дубовый", "круглый", "низкий", "чёрный", "ясеневый")]
    office.names("Сейф", "Сейф", "Сейф", *tables)
    office.predict("Сейф", {"1.3": 0.5})
    for table in tables:
        office.predict(table, {"1.1": 0.8, "1.2": 0.1})
    open_desk(page, office)
    press(page, "Enter", "Enter")
    expect(page.locator("#list [type=checkbox]:checked")).to_have_count(6)
    page.wait_for_timeout(800)
    assert office.standing("Стол белый") == ("review", "1.1")
    press(page, "ArrowDown", "Space", "Enter")
    expect(page.locator("#name")).to_have_text("Стол дубовый")
    assert [office.standing(name) for name in tables[:2]] == [("decided", "1.1"), ("review", "1.2")]
    press(page, "u")
    expect(page.locator("#list [type=checkbox]:checked")).to_have_count(6)
    press(page, "s", "Enter")
    expect(page.locator("#name")).to_have_text("Стол дубовый")
    press(page, "v")
    expect(page.locator("#list [type=checkbox]:checked")).to_have_count(5)


def test_with_no_idea_the_search_opens_and_the_last_code_has_a_key(page, office):
    office.names("Лэптоп", "Лэптоп", "Нетбук")
    for each in ("Лэптоп", "Нетбук"):
        office.predict(each, {"1.1": 0.01})
    name = open_desk(page, office)
    expect(page.get_by_text("so the search is open")).to_be_visible()
    press(page, "/", *"2.1", "Enter")
    expect(name).to_have_text("Нетбук")
    press(page, "Escape", "Enter", "l")
    expect(page.get_by_text("Nothing is left for you to review")).to_be_visible()
    assert office.standing("Лэптоп") == office.standing("Нетбук") == ("decided", "2.1")


def test_the_order_is_chosen_by_keys_and_remembered(page, office):
    queue_up(office, "Парта", "Сейф")
    office.predict("Сейф", {"1.3": 0.9})
    name = open_desk(page, office)
    press(page, "o", "2")
    expect(name).to_have_text("Сейф")
    page.reload()
    expect(name).to_have_text("Сейф")


def test_enter_shows_the_rest_of_a_long_list_before_it_confirms(page, office):
    names = [f"Стол {number}" for number in range(12)]
    office.names(*names)
    for name in names:
        office.predict(name, {"1.1": 0.8})
    page.set_viewport_size({"width": 800, "height": 380})
    open_desk(page, office)
    page.wait_for_timeout(800)
    expect(page.get_by_role("button", name="Show the rest")).to_be_visible()
    press(page, "Enter")
    expect(page.get_by_role("button", name="Settle the ticked (12)")).to_be_visible()
    assert office.standing(names[0]) == ("review", "1.1")
    press(page, "Enter")
    expect(page.locator(".news")).to_contain_text("Names settled together: 12")
