"""A cookie that shows which accounts a browser has signed in to. It signs no one in.

It outlives signing out, and earns the browser its own allowance of wrong passwords.
"""

import secrets
from datetime import timedelta

from flask import Response, after_this_request, current_app, request
from itsdangerous import BadData, URLSafeSerializer

from grader.web.context import service

_LIFETIME = timedelta(days=365)
_MAX_ACCOUNTS = 10  # for a shared computer


def read() -> dict[str, str]:
    """This browser's id, by each sign-in token."""
    try:
        return dict(_signer().loads(request.cookies.get(_name(), "")))
    except BadData:
        return {}


def remember(sign_in_token: str) -> None:
    others = [each for each in read().items() if each[0] != sign_in_token]
    value = _signer().dumps([(sign_in_token, secrets.token_hex(8)), *others][:_MAX_ACCOUNTS])

    @after_this_request
    def set_cookie(response: Response) -> Response:
        secure = request.is_secure
        response.set_cookie(_name(), value, _LIFETIME, secure=secure, httponly=True, samesite="Lax")
        return response


def _name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}-browser"


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(service().secret_key, salt="known browser")
