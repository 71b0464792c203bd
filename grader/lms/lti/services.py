"""Call a platform's services, with the access tokens that it grants us."""

import threading
import time
from collections.abc import Iterator
from typing import Any, Self, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests
from joserfc.jwk import RSAKey

from grader.course.models.lti import Platform
from grader.lms import outbound
from grader.lms.lti import keys
from grader.lms.lti.claims import SCORE_SCOPE, tidy
from grader.lms.outbound import RemoteFault, Unavailable

MAX_PAGES = 1000
_BUSY = (429, 502, 503, 504)

_Page = TypeVar("_Page")


class _Grant(msgspec.Struct):
    access_token: str
    expires_in: float = 3600


class Services:
    """Of one platform. Safe to share between threads. Every call may raise RemoteFault."""

    def __init__(self, platform: Platform, key: RSAKey) -> None:
        self._platform, self._key = platform, key
        self._http = outbound.new_session()
        self._tokens: dict[str, tuple[str, float]] = {}
        self._asking = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def post_score(self, column_url: str, score: dict[str, Any]) -> None:
        parts = urlsplit(column_url)
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
        headers = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
        self._call("POST", url, SCORE_SCOPE, headers, msgspec.json.encode(score))

    def pages(self, first: str, scope: str, media_type: str, shape: type[_Page]) -> Iterator[_Page]:
        url, seen = first, set[str]()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            reply = self._call("GET", url, scope, {"Accept": media_type})
            yield _decoded(reply, shape)
            if "next" not in reply.links:
                return
            if not outbound.same_origin(url := urljoin(url, reply.links["next"]["url"]), first):
                raise RemoteFault("The LMS's next page is on another site, and was not fetched.")
        raise RemoteFault("The LMS's pages never come to an end.")

    def token(self, scope: str) -> str:
        with self._asking:
            token, good_until = self._tokens.get(scope, ("", 0))
            if time.monotonic() >= good_until:
                try:
                    grant = self._ask_for(scope)
                except RemoteFault as fault:
                    raise Unavailable(f"The LMS granted no access. {fault}") from fault
                token = grant.access_token
                self._tokens[scope] = token, time.monotonic() + grant.expires_in * 0.9
            return token

    def _ask_for(self, scope: str) -> _Grant:
        platform = self._platform
        audience = platform.token_audience or platform.token_url
        claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": audience}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": keys.sign(self._key, claims),
            "scope": scope,
        }
        return _decoded(_checked(self._http.post(platform.token_url, form)), _Grant)

    def _call(
        self, method: str, url: str, scope: str, headers: dict[str, str], body: bytes | None = None
    ) -> requests.Response:
        bearer = {"Authorization": f"Bearer {self.token(scope)}"}
        reply = self._http.request(method, url, data=body, headers=headers | bearer)
        if reply.status_code == 401:  # the token may have been revoked
            self._tokens.pop(scope, None)
        return _checked(reply)


def _checked(reply: requests.Response) -> requests.Response:
    if reply.status_code < 300:
        return reply
    is_page = "html" in reply.headers.get("Content-Type", "")
    said = "" if is_page else reply.content[:200].decode(errors="replace")
    fault = Unavailable if reply.status_code in _BUSY else RemoteFault
    raise fault(f"The LMS answered {reply.status_code}: {tidy(said or reply.reason or '')}")


def _decoded(reply: requests.Response, shape: type[_Page]) -> _Page:
    try:
        return msgspec.json.decode(reply.content, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RemoteFault(f"The LMS's answer could not be read: {error}") from error
