"""Tell the application how a request reached the proxy in front of it, and from where."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import SplitResult, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from grader.course.database import BadSetting

_LOOPBACK = "127.0.0.1, ::1"


def public_url(settings: Mapping[str, str]) -> SplitResult | None:
    """The address that users type, if it is set. Raises BadSetting."""
    if not (text := settings.get("GRADER_URL", "").strip()):
        return None
    with suppress(ValueError):
        url = urlsplit(text.lower().rstrip("/"))
        bare = not (url.path or url.query or url.fragment or url.username)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and bare:
            return url
    raise BadSetting("GRADER_URL looks like https://grader.example.edu, with no path.")


class BehindProxy:
    """Anyone can send forwarding headers, so only those of the stated proxies are believed."""

    def __init__(self, app: WSGIApplication, settings: Mapping[str, str]) -> None:
        self._app, self._url = app, public_url(settings)
        names = settings.get("GRADER_PROXIES", _LOOPBACK).replace(",", " ").split()
        try:
            self._proxies = [ip_network(name, strict=False) for name in names]
        except ValueError as error:
            raise BadSetting(f"GRADER_PROXIES lists addresses or networks: {error}.") from error

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if self._is_proxy(environ.get("REMOTE_ADDR", "")):
            self._take_headers(environ)
        if self._url:
            environ["wsgi.url_scheme"], environ["HTTP_HOST"] = self._url.scheme, self._url.netloc
        return self._app(environ, start)

    def _take_headers(self, environ: WSGIEnvironment) -> None:
        scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip().lower()
        if scheme in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme
        # Each proxy appends whom it heard from. What is left of the first stranger is their word.
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        with suppress(ValueError):
            while hops and self._is_proxy(environ["REMOTE_ADDR"]):
                environ["REMOTE_ADDR"] = str(ip_address(hops.pop().strip()))

    def _is_proxy(self, text: str) -> bool:
        try:
            address = ip_address(text)
        except ValueError:
            return False
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in self._proxies)
