"""Our signing key, and the platforms' public keys."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from joserfc import jws, jwt
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.course.models.lti import ToolKey
from grader.lms import outbound

_SIGNED_SECONDS = 300
_KEEP_SECONDS = 3600  # after which a key that was withdrawn is no longer accepted
_PAUSE_SECONDS = 10  # after a fruitless fetch, so that made-up key ids cannot flood a platform


def tool_key(db: Session) -> RSAKey:
    """Made, and committed, when it is first needed."""
    if db.get(ToolKey, 1) is None:
        db.add(ToolKey(id=1, private_pem=RSAKey.generate_key(2048).as_pem(private=True).decode()))
        try:
            db.commit()
        except IntegrityError:  # another process was first
            db.rollback()
    return _loaded(db.get_one(ToolKey, 1).private_pem)


def public_key_set(db: Session) -> dict[str, Any]:
    return {"keys": [tool_key(db).as_dict(private=False)]}


def sign(key: RSAKey, claims: dict[str, Any]) -> str:
    now = int(time.time())
    fresh = {"iat": now, "exp": now + _SIGNED_SECONDS, "jti": secrets.token_urlsafe(16)}
    return jwt.encode({"alg": "RS256", "kid": key.kid}, claims | fresh, key)


def verified_claims(token: str, keys_url: str) -> dict[str, Any]:
    """Checks the signature alone. Raises JoseError, ValueError or RemoteFault."""
    registry = jws.JWSRegistry(algorithms=["RS256"], strict_check_header=False)
    header = jws.extract_compact(token.encode(), registry=registry).headers()
    match header:
        case {"alg": "RS256", "kid": str(key_id)}:
            return jwt.decode(token, _key_set(keys_url).find(key_id), registry=registry).claims
    raise ValueError("not RS256 with a key id")


@dataclass
class _KeySet:
    url: str
    keys: dict[str, RSAKey] = field(default_factory=dict)
    stale_at: float = 0
    paused_until: float = 0
    fetching: threading.Lock = field(default_factory=threading.Lock)

    def find(self, key_id: str) -> RSAKey:
        if not self._has(key_id):
            with self.fetching:
                if not self._has(key_id) and time.monotonic() >= self.paused_until:
                    self._fetch(key_id)
        if not self._has(key_id):
            raise ValueError("unknown key")
        return self.keys[key_id]

    def _has(self, key_id: str) -> bool:
        return key_id in self.keys and time.monotonic() < self.stale_at

    def _fetch(self, wanted: str) -> None:
        try:
            with outbound.new_session() as http:
                listed = http.get(self.url).json()["keys"]
            usable = (each for each in listed if each.get("kty") == "RSA" and "kid" in each)
            self.keys = {each["kid"]: RSAKey.import_key(each) for each in usable}
            self.stale_at = time.monotonic() + _KEEP_SECONDS
        except (JoseError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise outbound.RemoteFault("The registered key set URL gave no keys.") from error
        finally:
            if not self._has(wanted):
                self.paused_until = time.monotonic() + _PAUSE_SECONDS


_key_set = cache(_KeySet)


@cache
def _loaded(pem: str) -> RSAKey:
    key = RSAKey.import_key(pem, {"alg": "RS256", "use": "sig"})
    key.ensure_kid()
    return key
