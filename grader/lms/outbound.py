"""HTTP to an LMS or a sign-in provider: bounded in time and size, and never redirected."""

import ipaddress
import time
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter

from grader.course.errors import Refused
from grader.course.turnstile import aside

TIMEOUT_SECONDS = 10
MAX_REPLY_BYTES = 16 * 1024 * 1024  # Moodle may put a whole roster in one reply


class RemoteFault(Refused):
    """The other side did not do as asked. The message is fit to show to staff."""


class Unavailable(RemoteFault):
    """The fault is not this request's, so others would fail too."""


def is_safe_url(url: str) -> bool:
    """HTTPS, or HTTP that never leaves this host."""
    try:
        parts = urlsplit(url)
        plain = url.isprintable() and not {" ", "\\"} & set(url) and parts.port != 0
    except ValueError:
        return False
    if not plain or not parts.hostname or "@" in parts.netloc:
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback(url))


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def same_origin(one: str, other: str) -> bool:
    return is_safe_url(one) and urlsplit(one)[:2] == urlsplit(other)[:2]


def with_query(url: str, /, **values: str) -> str:
    parts = urlsplit(url)
    return parts._replace(query="&".join(filter(None, [parts.query, urlencode(values)]))).geturl()


def confine(session: requests.Session) -> None:
    """From now on, what the session cannot fetch within the bounds raises RemoteFault."""
    session.headers["User-Agent"] = "grader"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Bounded())


def new_session() -> requests.Session:
    confine(session := requests.Session())
    return session


class _Bounded(HTTPAdapter):
    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        if not is_safe_url(url := request.url or ""):
            raise RemoteFault("An address that is not HTTPS was not followed.")
        host, deadline = urlsplit(url).netloc, time.monotonic() + TIMEOUT_SECONDS
        body, options["timeout"] = bytearray(), TIMEOUT_SECONDS
        try:
            with (
                aside(),
                super().send(request, **options) as response,
            ):
                if response.is_redirect:
                    raise RemoteFault(f"{host} answered with a redirect, which is never followed.")
                while chunk := response.raw.read1(1 << 16, decode_content=True):
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise RemoteFault(f"{host} sent over {MAX_REPLY_BYTES >> 20} MB.")
                    if time.monotonic() > deadline:
                        raise Unavailable(f"{host} took too long to answer.")
        except requests.exceptions.SSLError as error:
            raise Unavailable(f"The certificate of {host} could not be verified.") from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise Unavailable(f"{host} could not be reached, or did not answer in time.") from error
        response._content = bytes(body)
        return response
