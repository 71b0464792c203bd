"""Were a forest's rows and candidate features drawn at random?

Each test counts something whose chance is known, and objects only when Chernoff's bound puts the
count beyond e^−25, about 1 in 70 billion. No test depends on the generator or the order of draws.
"""

import math
from collections import Counter

from grader.author import Wrong

from ..shared.trees import is_leaf, nodes

EVIDENCE = 25


class Unlawful(Wrong):
    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


def beyond_chance(count, trials, expected):
    if not 0 < expected < trials:
        return False
    outcomes = ((count, expected), (trials - count, trials - expected))
    return sum(seen * math.log(seen / mean) for seen, mean in outcomes if seen) > EVIDENCE


def repeats(groups, chance_of):
    """How many draws equal an earlier one of their group, of how many, and a bound on the mean."""
    count = trials = expected = 0
    for draws in groups:
        earlier = set()
        for draw in draws:
            if earlier:
                count, trials = count + (draw in earlier), trials + 1
                expected += min(1, sum(map(chance_of, earlier)))
            earlier.add(draw)
    return count, trials, expected


def check_samples(samples, rows):
    trees = len(samples)
    likeliest = math.prod(row / rows for row in range(1, rows + 1))  # every row exactly once
    whole = sum(len(set(sample)) == rows for sample in samples)
    if beyond_chance(whole, trees, trees * likeliest):
        raise Unlawful(
            "whole",
            f"In {whole} of your {trees} samples every row appears exactly once. Drawn with "
            "replacement, some rows repeat and about a third are left out.",
        )
    count, trials, expected = repeats([map(tuple, map(sorted, samples))], lambda _: likeliest)
    if count > expected and beyond_chance(count, trials, expected):
        raise Unlawful("same", f"{count} of your {trees} trees have an earlier tree's sample.")
    draws = Counter(row for sample in samples for row in sample)
    for row in range(rows):
        if beyond_chance(draws[row], trees * rows, trees):
            raise Unlawful(
                "uneven rows",
                f"Row {row} is drawn {draws[row]} times in all. By chance it would be about "
                f"{trees}.",
            )
    distinct, share = sum(len(set(sample)) for sample in samples), 1 - (1 - 1 / rows) ** rows
    if beyond_chance(distinct, trees * rows, trees * rows * share):
        raise Unlawful(
            "distinct",
            f"Your samples hold {distinct / trees:.3g} different rows on average. By chance it "
            f"would be about {rows * share:.3g}.",
        )


def check_fresh_candidates(trees, features):
    draws = [
        [frozenset(node["candidates"]) for _, node in nodes(tree) if not is_leaf(node)]
        for tree in trees
    ]
    count, trials, expected = repeats(draws, lambda draw: 1 / math.comb(features, len(draw)))
    if count > expected and beyond_chance(count, trials, expected):
        raise Unlawful(
            "stale",
            f"Of your {trials} splits below a root, {count} have the same candidates as another "
            "split of their tree. Each split needs a draw of its own.",
        )


def check_fair_candidates(growth, features):
    """No feature is favoured: not by its index, nor for being best, nor for being used above."""
    splits = {
        (at.number, at.path): (at.node, gains)
        for at, gains in zip(growth.choices, growth.best_gains, strict=True)
        if not is_leaf(at.node)
    }
    watched = {f"Feature {f}": [(node, f) for node, _ in splits.values()] for f in range(features)}
    watched["The feature that would split a node best"] = [
        (node, gains.index(max(gains))) for node, gains in splits.values()
    ]
    watched["The feature that a node's parent used"] = [
        (node, splits[number, path[:-1]][0]["feature"])
        for (number, path), (node, _) in splits.items()
        if path
    ]
    for name, pairs in watched.items():
        count = sum(feature in node["candidates"] for node, feature in pairs)
        expected = sum(len(node["candidates"]) for node, _ in pairs) / features
        if beyond_chance(count, len(pairs), expected):
            raise Unlawful(
                "unfair",
                f"{name} is a candidate at {count} of {len(pairs)} splits. By chance it would "
                f"be about {expected:.0f}.",
            )
