"""Have behaviours clustered in another process, without a page ever waiting for it."""

import logging
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import msgspec

# Distances take memory by the square. Rarer behaviours than these each stand alone.
MAX_BEHAVIOURS = 1000
_PROGRAM = (sys.executable, "-P", "-m", "grader.report.clustering")
_PATIENCE_SECONDS = 120

_log = logging.getLogger(__name__)


class Behaviour(NamedTuple):
    version: str  # of the exercise; another version has other probes
    tokens: tuple[str, ...]

    @classmethod
    def read(cls, version: str, stored: str) -> "Behaviour | None":
        """None unless it fails some probe."""
        tokens = msgspec.json.decode(stored, type=tuple[str, ...])
        return cls(version, tokens) if set(tokens) - {"", "?"} else None


_Labels = dict[Behaviour, Hashable]


class Clusterer:
    """Remembers which behaviours are alike, which no later submission or regrade makes untrue.

    Who shows each behaviour is never remembered. Safe to share between threads.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[Hashable, _Labels] = {}
        self._wanted: dict[Hashable, Sequence[Behaviour]] = {}
        self._running = False

    def labels(self, topic: Hashable, behaviours: Sequence[Behaviour]) -> tuple[_Labels, bool]:
        """The labels known so far, and whether more are on their way. Give the commonest first."""
        behaviours = behaviours[:MAX_BEHAVIOURS]
        with self._lock:
            known = self._known.get(topic, {})
            if len(behaviours) < 2 or known.keys() >= set(behaviours):
                return known, False
            self._wanted[topic] = behaviours
            if not self._running:
                self._running = True
                threading.Thread(target=self._work, daemon=True).start()
            return known, True

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._wanted:
                    self._running = False
                    return
                topic, behaviours = next(iter(self._wanted.items()))
            labels: _Labels = {each: each for each in behaviours}
            try:
                labels |= _clustered(behaviours)
            except (OSError, subprocess.SubprocessError, msgspec.DecodeError):
                _log.exception("Clustering failed, so only identical behaviours are grouped")
            with self._lock:
                self._known[topic] = labels
                if labels.keys() >= set(self._wanted[topic]):
                    del self._wanted[topic]


def _clustered(behaviours: Sequence[Behaviour]) -> _Labels:
    # The probes can be edited without a new version, which then shows in their number.
    by_probes: defaultdict[tuple[str, int], list[Behaviour]] = defaultdict(list)
    for each in behaviours:
        by_probes[each.version, len(each.tokens)].append(each)
    comparable = [group for group in by_probes.values() if len(group) > 1]
    tokens = msgspec.json.encode([[each.tokens for each in group] for group in comparable])
    answer = subprocess.check_output(_PROGRAM, input=tokens, timeout=_PATIENCE_SECONDS)
    return {
        behaviour: (place, label)
        for place, labels in enumerate(msgspec.json.decode(answer, type=list[list[int]]))
        for behaviour, label in zip(comparable[place], labels, strict=True)
    }
