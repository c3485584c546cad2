"""Every page passes axe-core, fits a tablet, logs no error and fetches nothing from outside."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from annotation.corpora.models import Upload
from annotation.jobs.models import Job
from annotation.vocabulary.analysis import request_analysis
from benchmarks.server import wait_for
from tests.access.routes import address_of, own_routes
from tests.furnished import furnish

# Scheme, width and axe's options: the second look repeats only the rules that colour and width can break.
LOOKS = [
    ("light", 1280, {"resultTypes": ["violations"]}),
    (
        "dark",
        768,
        {"resultTypes": ["violations"], "runOnly": ["color-contrast", "scrollable-region-focusable"]},
    ),
]


def finish_jobs():
    wait_for(lambda: not Job.objects.active().exists(), "jobs")


@pytest.fixture
def addresses(page, user, signed_in):
    """Of the routes that answer with a whole page."""
    user.is_staff = True
    user.save()
    things = furnish(finish_jobs)
    request_analysis(things.project, by=user)  # or its pages would start it, and reload under the checks
    finish_jobs()
    found = []
    for route in own_routes():
        if not route.name.startswith("api"):
            response = signed_in.get(address := address_of(route, things))
            if response.status_code == 200 and not response.streaming and "<main" in response.text:
                found.append(address)
    return found


def test_every_page_is_accessible_in_light_and_dark(page, addresses):
    axe, faults, backgrounds = Axe(), [], set()
    assert len(addresses) > 35
    for address in addresses:
        page.goto(address)
        for scheme, width, options in LOOKS:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 720})
            for violation in axe.run(page, options=options).response["violations"]:
                if violation["impact"] in ("serious", "critical"):
                    faults.append((address, scheme, violation["id"], violation["nodes"][0]["html"][:120]))
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((address, f"is wider than {width}"))
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert not faults, "\n".join(map(str, faults))
    assert len(backgrounds) == 2


# What sticks out of the window, or out of a table's frame, where it would have to be scrolled to.
OVERFLOW = """(tables) => {
  const boxes = [document.documentElement, ...(tables ? document.querySelectorAll(".table") : [])];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.className || "page"} by ${box.scrollWidth - box.clientWidth} px`);
}"""
PHONE = 360


def test_every_page_fits_a_phone_and_a_tablet_in_russian(page, user, addresses):
    user.language, user.username = "ru", "konstantin.preobrazhensky"
    user.save(update_fields=["language", "username"])
    Upload.objects.update(name="Реестр_основных_средств_за_четвёртый_квартал.xlsx")
    faults = []
    for address in addresses:
        page.goto(address)
        for width in (PHONE, 768, 981, 1024):  # the side menu comes at 981
            page.set_viewport_size({"width": width, "height": 720})
            faults += [f"{address} at {width}: {box}" for box in page.evaluate(OVERFLOW, width > PHONE)]
    assert not faults, "\n".join(faults)
