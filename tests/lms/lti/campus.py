"""An installation and an LMS that know each other, and people who go between them."""

import html
import re
import time
from urllib.parse import urlsplit

import requests

from grader.lms.lti import platforms
from tests.lms.lti.stand_in import INSTRUCTOR


def fields(page):
    pairs = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page)
    return {name: html.unescape(value) for name, value in pairs}


def eventually(condition):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 40
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Visit(requests.Session):
    """A browser without scripts."""

    def __init__(self, site, cookie=None):
        super().__init__()
        self.site = site
        if cookie:
            self.cookies.set(cookie.key, cookie.value, domain=urlsplit(site).hostname)

    def signed_launch(self, login_url):
        """The form that the LMS answers a login with."""
        return fields(self.get(login_url).text)

    def post_launch(self, form):
        return self.post(f"{self.site}/lti/launch", form)

    def launch(self, login_url):
        return self.post_launch(self.signed_launch(login_url))

    def answer(self, page, url=None, **typed):
        return self.post(url or page.url, fields(page.text) | typed)


class Campus:
    def __init__(self, world, site, lms, cookie_of):
        self.world, self.site, self.lms, self._cookie_of = world, site, lms, cookie_of
        self.platform = platforms.save(world.db, lms.registration)
        world.db.commit()
        self.teacher = lms.add("Ida Instructor", [INSTRUCTOR])

    def visit(self, enrolment=None):
        return Visit(self.site, enrolment and self._cookie_of(enrolment))

    def open(self, person, link=None, **options):
        """The page on which a launch in a new browser ends."""
        page = self.visit().launch(self.lms.login_url(person, link, **options))
        self.world.db.expire_all()
        return page

    def open_as(self, person, enrolment, link=None):
        """Launch while signed in here, and say that the account is one's own."""
        visit = self.visit(enrolment)
        page = visit.launch(self.lms.login_url(person, link))
        return visit, visit.answer(page, account=enrolment.user_id)

    def connect(self):
        visit, page = self.open_as(self.teacher, self.world.instructor)
        assert visit.answer(page, course="ml").url == f"{self.site}/c/ml/"
        return self

    def choose(self, assignment):
        visit = self.visit()
        page = visit.launch(self.lms.login_url(self.teacher, choosing=True))
        page = visit.answer(page, f"{self.site}/lti/choose", link=assignment.id)
        assert visit.answer(page, f"{self.lms.url}/chosen").ok
        return self.lms.links[-1]
