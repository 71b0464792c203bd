"""Metrics, logs, and life behind a proxy."""

from datetime import timedelta

import pytest
from flask import request, url_for
from prometheus_client.parser import text_string_to_metric_families

from grader.course.database import BadSetting
from grader.course.models.base import utc_now
from grader.course.workers import Workers
from grader.web.access import Access, allow
from grader.web.app import create_app
from grader.web.context import arrived_at

FORWARDED = {
    "X-Forwarded-For": "192.0.2.66, 198.51.100.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "forged.example",
}


@pytest.fixture
def app_with(service, monkeypatch):
    """An application with these settings, which grades nothing."""

    def build(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"GRADER_{name.upper()}", value)
        app = create_app(service, Workers(service))

        @app.get("/seen")
        @allow(Access.ANYONE)
        def seen():
            return [request.remote_addr, url_for("seen", _external=True)]

        return app

    return build


@pytest.mark.parametrize(
    ("settings", "peer", "expected"),
    [
        ({}, "127.0.0.1", ["198.51.100.7", "https://localhost/seen"]),
        ({}, "::ffff:127.0.0.1", ["198.51.100.7", "https://localhost/seen"]),
        ({}, "203.0.113.9", ["203.0.113.9", "http://localhost/seen"]),
        ({"proxies": ""}, "127.0.0.1", ["127.0.0.1", "http://localhost/seen"]),
        ({"proxies": "10.0.0.0/8"}, "10.1.2.3", ["198.51.100.7", "https://localhost/seen"]),
        ({"proxies": "::1, 198.51.100.7"}, "::1", ["192.0.2.66", "https://localhost/seen"]),
        ({"url": "https://ML.example/"}, "203.0.113.9", ["203.0.113.9", "https://ml.example/seen"]),
    ],
)
def test_only_a_stated_proxy_is_believed(app_with, settings, peer, expected):
    client = app_with(**settings).test_client()
    reply = client.get("/seen", headers=FORWARDED, environ_base={"REMOTE_ADDR": peer})
    assert reply.json == expected


def test_cookies_are_secure_wherever_the_site_is(app_with):
    plain = app_with().test_client().get("/sign-in")
    assert "Secure" not in plain.headers["Set-Cookie"]
    proxied = app_with().test_client().get("/sign-in", headers=FORWARDED)
    assert "Secure" in proxied.headers["Set-Cookie"]
    stated = app_with(url="https://ml.example").test_client().get("/sign-in")
    assert "Secure" in stated.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in stated.headers


@pytest.mark.parametrize(
    "settings", [{"url": "ml.example"}, {"url": "https://ml.example/a"}, {"proxies": "nginx"}]
)
def test_a_bad_setting_is_named(app_with, settings):
    with pytest.raises(BadSetting, match=f"GRADER_{next(iter(settings)).upper()}"):
        app_with(**settings)


def test_metrics_are_for_the_bearer_of_the_token(app_with):
    for token in ("", "secret"):
        client = app_with(metrics_token=token).test_client()
        for given in ("", "Bearer ", "Bearer wrong", "Bearer sécret"):
            assert client.get("/metrics", headers={"Authorization": given}).status_code == 404


def test_metrics_give_depth_and_latency(app_with, world):
    world.submit(now=utc_now() - timedelta(hours=1))
    world.grade_all()
    world.submit(now=utc_now() - timedelta(hours=2))
    client = app_with(metrics_token="secret").test_client()
    text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    values = {
        (sample.name, *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert values["grader_queue_jobs", "quick", "score"] == 1
    assert values["grader_queue_jobs", "score", "slow"] == 0
    assert values["grader_queue_oldest_seconds", "quick"] // 3600 == 2
    assert values["grader_score_latency_seconds", "0.95"] // 3600 == 1
    assert values["grader_failed_submissions",] == 0


def test_a_failure_is_logged_without_the_secret_in_its_address(app_with, caplog):
    app = app_with()
    app.add_url_rule("/broken/<token>", "broken", allow(Access.ANYONE)(lambda token: 1 / 0))
    assert app.test_client().get("/broken/hunter2").status_code == 500
    assert "GET /broken/<token> failed" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_nul_in_a_form_is_no_error_on_any_database(client):
    reply = client.send("/sign-in", email="a\0@example.edu", password="correct horse")
    assert reply.status_code == 422


def test_a_request_has_arrived_before_it_stands_in_line(app_with):
    app, moments = app_with(), []
    app.before_request_funcs[None].insert(0, lambda: moments.append(utc_now()))
    app.before_request(lambda: moments.append(arrived_at()))
    app.test_client().get("/seen")
    admitted, arrived = moments
    assert arrived < admitted
