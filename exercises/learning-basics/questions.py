from grader.quiz.author import (
    Mistake,
    matching,
    multiple,
    number,
    ranked,
    require,
    single,
    table,
)

from ..shared.quiz_parts import LETTERS, listed, one, some, total

ROLES = {
    "Task": "what the program has to do",
    "Performance measure": "the number that says how well it does it",
    "Experience": "the data or practice that it learns from",
}
PROGRAMS = {
    "a spam filter": (
        "Sorting new messages into spam and not spam",
        "The share of new messages sorted rightly",
        "Last year's messages, as their readers marked them",
    ),
    "a draughts player": (
        "Choosing moves in a game",
        "The share of tournament games won",
        "A million practice games against itself",
    ),
    "a house valuer": (
        "Estimating what a house will sell for",
        "The mean gap between estimate and price",
        "The records of past sales",
    ),
    "a postcode reader": (
        "Recognising handwritten digits",
        "The share of digits misread",
        "Scanned envelopes with their true postcodes",
    ),
    "a rain forecaster": (
        "Saying whether it will rain tomorrow",
        "The share of forecasts that come true",
        "Thirty years of weather records",
    ),
}
KINDS = {
    "Supervised": (
        "each training example comes with its right answer",
        "Learning to name a fruit from photos that are labelled with their fruit",
        "Learning to price a flat from past sales and their prices",
        "Learning to spot a fracture from X-rays with known diagnoses",
        "Learning to predict a final mark from past students' marks and attendance",
    ),
    "Unsupervised": (
        "there are no right answers to learn from, only structure to find",
        "Finding groups of similar shoppers, with no groups given in advance",
        "Compressing 200 unlabelled measurements into the 2 that vary most",
        "Discovering the topics in a pile of untagged articles",
        "Finding which products tend to share a basket",
    ),
    "Reinforcement": (
        "the learner acts, and learns from the rewards that follow",
        "A robot learning to walk by trying, and scoring the distance that it covers",
        "A program learning a game by playing, told only whether it won",
        "A lift learning where to wait by trial and error, penalised for each delay",
        "A drone learning to hover by trying, and losing points for drifting",
    ),
}
QUANTITIES = [
    "Tomorrow's highest temperature",
    "A house's sale price",
    "The minutes until a bus arrives",
    "A field's yield in tonnes",
    "A patient's blood pressure",
    "A fruit's mass",
]
CATEGORIES = {
    "Whether a message is spam": "Yes and no are two classes.",
    "Which digit, 0 to 9, a picture shows": "The digits are names here: a 7 is not nearly an 8.",
    "A letter's postcode": "A postcode names a place. It is not an amount, even if it has digits.",
    "A flower's species": "Species are classes.",
    "The shirt number of the player in a photo": "The number only names the player.",
    "Whether a price will rise or fall": "Rise and fall are two classes, though a price is not.",
}


def task_measure_experience(rng, exercise):
    program = one(rng, list(PROGRAMS))
    parts = dict(some(rng, zip(PROGRAMS[program], ROLES, strict=True), 3))
    return matching(
        "A program learns if its performance at a task improves with experience. Say what each "
        f"of these is for {program}.",
        parts,
        [
            Mistake((part, other), f"{role} → {other}", f"The {other.lower()} is {ROLES[other]}.")
            for part, role in parts.items()
            for other in ROLES
            if other != role
        ],
        solution="\n".join(
            f"- {part}: the {role.lower()}, {ROLES[role]}." for part, role in parts.items()
        ),
    )


def kinds_of_learning(rng, exercise):
    examples = [(example, kind) for kind in KINDS for example in KINDS[kind][1:]]
    chosen = dict(some(rng, examples, 4))
    require(len(set(chosen.values())) == 3)
    return matching(
        "What kind of learning is each of these?",
        chosen,
        [
            Mistake(
                (example, other),
                f"{kind} → {other}",
                f"In {other.lower()} learning, {KINDS[other][0]}.",
            )
            for example, kind in chosen.items()
            for other in KINDS
            if other != kind
        ],
        solution="\n".join(
            f"- {example}: {kind.lower()}, since {KINDS[kind][0]}."
            for example, kind in chosen.items()
        ),
    )


def which_are_regression(rng, exercise):
    count = rng.integers(1, 5)
    quantities = some(rng, QUANTITIES, count)
    return multiple(
        "Each of these is something to predict. Which are regression tasks?",
        quantities,
        dict(some(rng, CATEGORIES.items(), 5 - count)),
        solution="Regression predicts an amount, where a near miss is better than a far one: "
        f"here, {listed(each.lower() for each in quantities)}. Classification predicts one of a "
        "set of classes, even if they are written as numbers.",
    )


def model_to_keep(rng, exercise):
    # Each model is more flexible than the last: its training error falls and its gap widens.
    training = sorted(some(rng, range(1, 30), 4), reverse=True)
    gaps = sorted(some(rng, range(1, 25), 4))
    names = some(rng, [f"Model {letter}" for letter in LETTERS[:4]], 4)
    validation = {name: training[at] + gaps[at] for at, name in enumerate(names)}
    (best,) = ranked(validation, gap=1, top=1)
    rows = sorted(
        [name, f"{training[at]}%", f"{validation[name]}%"] for at, name in enumerate(names)
    )
    return single(
        "Four models were fitted to the same training rows, and tried on a large validation set."
        + table(["model", "training error", "validation error"], rows)
        + "Which would you expect to make the fewest errors on new rows?",
        best,
        [
            *(name for name in names if name != best),
            Mistake(
                names[-1],
                "least-training-error",
                "That model has the least training error, which it can reach by memorising.",
            ),
            Mistake(
                names[0],
                "least-gap",
                "That model's two errors are closest, but another model beats it on both.",
            ),
        ],
        solution="Only rows that a model was not fitted to show how it generalises. "
        f"{best} has the least validation error, {validation[best]}%. {names[-1]} overfits: its "
        f"{training[-1]}% on the training rows becomes {validation[names[-1]]}%.",
    )


def linear_prediction(rng, exercise):
    base, per_hour, per_miss, hours, missed = rng.integers([30, 2, 2, 3, 1], [55, 6, 5, 9, 6])
    gained, lost = per_hour * hours, per_miss * missed
    mark = base + gained - lost
    return number(
        f"A linear model predicts an exam mark as {base} + {per_hour} × hours of revision − "
        f"{per_miss} × lectures missed. What does it predict for a student who revised for "
        f"{hours} hours and missed {missed} of the lectures?",
        mark,
        [
            Mistake(mark - base, "missing-bias", f"You leave out the constant term, {base}."),
            Mistake(mark + 2 * lost, "weight-sign", "A lecture missed has a negative weight."),
            Mistake(
                base + per_hour * missed - per_miss * hours,
                "swapped-features",
                "You multiply each weight by the other feature.",
            ),
        ],
        solution=f"Multiply each feature by its weight, and add: {base} + {per_hour} × {hours} − "
        f"{per_miss} × {missed} = {total([base, gained, -lost])} = {mark}.",
    )
