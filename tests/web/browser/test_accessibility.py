"""Follows the demo's links, so a new page is covered as soon as something links to it."""

from collections import deque
from urllib.parse import urldefrag, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from grader.course import courses
from grader.course.demo.build import build_demo
from grader.course.models.people import User

# Each of these shows an author's own text, so all are visited. Other pages are seen twice, which
# is enough to meet most both with and without work on them.
AUTHORED = {"student": ("exercise.show", "quiz.show"), "instructor": ("quiz_results.overview",)}
OF_EACH_KIND = 2
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
LINKS = "[...document.links].filter(a => a.origin === location.origin).map(a => a.href)"
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def crawl(page, app, starts, authored):
    """Opens each page in turn, and yields its endpoint."""
    routes = app.url_map.bind("")
    waiting, seen = deque(starts), {}
    while waiting:
        address = urldefrag(waiting.popleft()).url
        path = urlsplit(address).path
        endpoint = routes.match(path)[0]
        paths = seen.setdefault(endpoint, set())
        if path in paths or (len(paths) >= OF_EACH_KIND and endpoint not in authored):
            continue
        paths.add(path)
        reply = page.request.get(address)
        assert reply.ok, f"{address} answered {reply.status}"
        if "text/html" in reply.headers["content-type"]:
            page.goto(address)
            waiting.extend(page.evaluate(LINKS))
            yield endpoint


def faults_of(page):
    """Light at a desktop's width, and dark at a phone's."""
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for scheme, viewport in [("light", DESKTOP), ("dark", PHONE)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(viewport)
        where = f"{urlsplit(page.url).path} ({scheme})"
        if page.evaluate(TOO_WIDE):
            yield f"{where}: the page scrolls sideways"
        for violation in Axe().run(page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                yield f"{where}: {violation['id']} at {violation['nodes'][0]['html'][:160]}"


@pytest.mark.parametrize("role", ["student", "instructor"])
def test_axe_finds_nothing_serious_on_any_page_of_the_demo(service, app, page_of, role):
    build_demo(service)
    with service.session() as db:
        user = db.query(User).filter_by(email=f"{role}@example.edu").one()
        page = page_of(courses.enrolments_of(db, user)[0])
    visited, faults = set(), []
    for endpoint in crawl(page, app, ["/c/demo/"], AUTHORED[role]):
        visited.add(endpoint)
        faults += faults_of(page)
    assert not faults, "\n".join(faults)
    assert visited >= {"home.index", "submissions.show", *AUTHORED[role]}


def test_axe_finds_nothing_serious_before_signing_in(world, app, page_of):
    page = page_of(None)
    assert [each for _ in crawl(page, app, ["/sign-in"], ()) for each in faults_of(page)] == []


def test_all_the_staffs_tabs_are_in_view_on_a_phone(world, page_of):
    page = page_of(world.instructor, viewport=PHONE)
    page.goto("/c/ml/dashboard")
    boxes = [tab.bounding_box() for tab in page.locator(".tabs a").all()]
    assert len(boxes) >= 6
    assert all(box["x"] + box["width"] <= PHONE["width"] for box in boxes)
