"""How a module in `views` joins the site: through its `blueprint`, `NAV` and `PANELS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Flask
from markupsafe import Markup

from grader.course.discovery import modules_in
from grader.web.access import COURSE_ROLES, may_reach, rule_of


@dataclass(frozen=True)
class NavEntry:
    """Shown to those whom its endpoint lets in: as a tab of the course, or else in the top bar."""

    label: str
    endpoint: str
    order: int
    also: tuple[str, ...] = ()  # other blueprints on whose pages it is the current entry


@dataclass(frozen=True)
class Panel:
    """HTML that one feature adds to another's page, where that calls `panels(slot, ...)`."""

    slot: str
    render: Callable[..., str]  # takes the slot's keywords; returns a rendered template, or ""
    order: int = 50


def register_features(app: Flask) -> None:
    modules = modules_in("grader.web.views")
    for module in modules:
        app.register_blueprint(module.blueprint)

    def declared(name: str) -> list[Any]:
        found = [each for module in modules for each in getattr(module, name, ())]
        return sorted(found, key=lambda each: each.order)

    entries, all_panels = declared("NAV"), declared("PANELS")

    def navigation(*, in_course: bool) -> list[NavEntry]:
        return [
            entry
            for entry in entries
            if (rule_of(app, entry.endpoint) in COURSE_ROLES) == in_course
            and may_reach(entry.endpoint)
        ]

    def panels(slot: str, **values: Any) -> Markup:
        return Markup("".join(each.render(**values) for each in all_panels if each.slot == slot))

    app.jinja_env.globals.update(navigation=navigation, panels=panels)
