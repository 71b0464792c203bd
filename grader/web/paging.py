"""Cut a long list into pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar
from urllib.parse import urlencode

from flask import request

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Page:
    """The page that the address asks for."""

    total: int
    size: int = 50

    @property
    def last(self) -> int:
        return max(ceil(self.total / self.size), 1)

    @property
    def number(self) -> int:
        return min(max(request.args.get("page", 1, type=int), 1), self.last)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    def of(self, rows: Sequence[_Row]) -> Sequence[_Row]:
        """This page's part of a list that is already in memory."""
        return rows[self.offset : self.offset + self.size]

    def url(self, number: int) -> str:
        return "?" + urlencode(request.args.to_dict() | {"page": str(number)})
