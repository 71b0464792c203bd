"""Name the mistakes that explain how a submission behaved on the probes.

First come the wrong implementations, alone and in pairs: the one that leaves least unexplained
wins, if the student's answers follow it nearly everywhere that it is wrong. Failures that remain
are then laid to the fewest mistakes declared by region. Where two accounts are as good, only what
they share is named.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from grader.judge.cases import Trial
from grader.judge.feedback.aids import Aids
from grader.judge.feedback.behaviour import Behaviour, Fit, Hypothesis
from grader.judge.misconceptions import Misconception

Observations = Mapping[Trial, Behaviour]

# A wrong implementation must account for three probes that nothing simpler does.
_COST_OF_A_MISTAKE = 2.5
_COSTS = {Fit.CONTRADICTS: 1, Fit.UNEXPLAINED: 1, Fit.POSSIBLE: 0.5}
# Rounding and ties can go against a true account now and then.
_SUPPORT_PER_CONTRADICTION = 10
_MOST_CONTRADICTIONS = 3
_SUPPORT_PER_STRAY = 3
_SHARE_OF_REGION = 0.8
_STRAYS_BESIDE_A_REGION = 0.1  # as a share of all probes


class Finding(NamedTuple):
    misconception: Misconception
    evidence: list[Trial]
    hypothesis: Hypothesis  # the wrong implementations that the student's code behaves like


class _Account(NamedTuple):
    cost: float
    hypothesis: Hypothesis
    fits: dict[Trial, Fit]
    by_region: list[Finding]


def diagnose(aids: Aids, seen: Observations) -> list[Finding]:
    return _diagnostician(aids).diagnose(seen)


def shows(aids: Aids, finding: Finding, trial: Trial, behaviour: Behaviour) -> bool:
    """Whether this failure, on any case, is down to the mistake found."""
    mistake, hypothesis = finding.misconception, finding.hypothesis
    fit = hypothesis.fit(trial, behaviour)
    if mistake not in hypothesis.misconceptions:
        return fit <= Fit.UNEXPLAINED and aids.fails(mistake, trial) is True
    rest = hypothesis.without(mistake)
    return fit is Fit.SUPPORTS and rest.fit(trial, behaviour) is not Fit.SUPPORTS


class _Diagnostician:
    """Remembers each hypothesis's predictions, which are the same for every student."""

    def __init__(self, aids: Aids) -> None:
        self._aids = aids
        parts = [(each, wrong) for each in aids.misconceptions for wrong in each.replacements]
        pairs = [pair for pair in combinations(parts, 2) if pair[0][0] is not pair[1][0]]
        chosen = [(), *[(part,) for part in parts], *pairs]
        self._hypotheses = {each: Hypothesis(aids, each) for each in chosen}
        self._regions = {
            each: {trial: aids.fails(each, trial) for trial in aids.probes}
            for each in aids.misconceptions
            if each.region
        }
        self._ordinary = {
            trial
            for trial in aids.probes
            if all(region[trial] is False for region in self._regions.values())
        }

    def diagnose(self, seen: Observations) -> list[Finding]:
        # Ordinary probes that the student failed rule most hypotheses out soonest.
        order = sorted(seen, key=lambda each: (each not in self._ordinary, not seen[each].wrong))
        accounts: list[_Account] = []
        least = float("inf")
        for hypothesis in self._hypotheses.values():
            if account := self._weigh(hypothesis, seen, order, least + 1):
                accounts.append(account)
                least = min(least, account.cost)
        best = sorted((each for each in accounts if each.cost < least + 1), key=lambda a: a.cost)
        findings = [self._findings(account, seen) for account in best]
        return _agreed(findings)

    def _weigh(
        self, hypothesis: Hypothesis, seen: Observations, order: Sequence[Trial], bound: float
    ) -> _Account | None:
        cost = _COST_OF_A_MISTAKE * len(hypothesis.parts)
        most_strays = sum(each.wrong for each in seen.values()) / (_SUPPORT_PER_STRAY + 1)
        fits: dict[Trial, Fit] = {}
        contradictions = strays = 0
        for trial in order:
            if cost >= bound or contradictions > _MOST_CONTRADICTIONS or strays > most_strays:
                return None
            fit = fits[trial] = hypothesis.fit(trial, seen[trial], remember=True)
            cost += _COSTS.get(fit, 0)
            if hypothesis.parts and trial in self._ordinary:
                contradictions += fit is Fit.CONTRADICTS
                strays += fit is Fit.UNEXPLAINED and not seen[trial].crashed

        by_region, left = self._lay_to_regions(hypothesis, seen, fits)
        support = [trial for trial, fit in fits.items() if fit is Fit.SUPPORTS]
        against = sum(fits[trial] is Fit.CONTRADICTS for trial in left)
        if against * _SUPPORT_PER_CONTRADICTION > len(support):
            return None
        # A hypothesis that ties nearly everywhere would otherwise explain anything.
        loose = sum(fit is Fit.POSSIBLE for fit in fits.values()) + _strays(support, left, seen)
        if hypothesis.parts and loose * _SUPPORT_PER_STRAY > len(support):
            return None
        return _Account(cost, hypothesis, fits, by_region)

    def _lay_to_regions(
        self, hypothesis: Hypothesis, seen: Observations, fits: dict[Trial, Fit]
    ) -> tuple[list[Finding], set[Trial]]:
        """The mistakes that cover what the hypothesis does not, and the probes left over."""
        misfits = {trial for trial, fit in fits.items() if fit <= Fit.UNEXPLAINED}
        candidates = []
        for mistake, region in self._regions.items():
            inside = [trial for trial in seen if region[trial]]
            failed = [trial for trial in inside if trial in misfits and seen[trial].wrong]
            if failed and len(failed) >= _SHARE_OF_REGION * len(inside):
                candidates.append(Finding(mistake, failed, hypothesis))

        def left_by(findings: Sequence[Finding]) -> set[Trial]:
            regions = [self._regions[finding.misconception] for finding in findings]
            return {trial for trial in misfits if all(each[trial] is False for each in regions)}

        left = left_by(candidates)
        for count in range(len(candidates) + 1):
            if covers := [
                each for each in combinations(candidates, count) if left_by(each) == left
            ]:
                break
        allowed = _STRAYS_BESIDE_A_REGION * len(seen)
        named = [each for each in _agreed(covers) if _strays(each.evidence, left, seen) <= allowed]
        return named, left if len(named) == len(covers[0]) else left_by(named)

    def _findings(self, account: _Account, seen: Observations) -> list[Finding]:
        hypothesis = account.hypothesis
        support = [trial for trial in seen if account.fits[trial] is Fit.SUPPORTS]
        findings = []
        for part in hypothesis.parts:
            rest = self._hypotheses[tuple(each for each in hypothesis.parts if each is not part)]
            own = [t for t in support if rest.fit(t, seen[t], remember=True) is not Fit.SUPPORTS]
            if len(own) > _COST_OF_A_MISTAKE:
                findings.append(Finding(part[0], own, hypothesis))
        named = hypothesis.misconceptions
        return findings + [each for each in account.by_region if each.misconception not in named]


@cache
def _diagnostician(aids: Aids) -> _Diagnostician:
    return _Diagnostician(aids)


def _strays(evidence: Sequence[Trial], left: set[Trial], seen: Observations) -> int:
    """Unexplained failures of the evidence's own sort, which suggest some wider cause."""
    crashes = all(seen[trial].crashed for trial in evidence)
    return sum(seen[trial].crashed == crashes for trial in left)


def _agreed(accounts: Sequence[Sequence[Finding]]) -> list[Finding]:
    named = [{finding.misconception for finding in account} for account in accounts]
    return [each for each in accounts[0] if all(each.misconception in ids for ids in named)]
