"""Answer each generated question from its prompt alone, as a student must.

Nothing here uses the exercises or the quizzes' own code: the sums are scikit-learn's and SciPy's,
or done afresh. Each function has its question's name.
"""

import re
from fractions import Fraction
from itertools import pairwise
from math import comb, isqrt

import numpy as np
from scipy.spatial import distance
from scipy.stats import chi2_contingency, entropy
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

NUMBER = r"-?\d+(?:\.\d+)?"


class Prompt:
    def __init__(self, asked):
        self.text = asked["prompt"].replace("−", "-")
        self.rows, self.options = asked.get("rows"), asked.get("options")
        lines = [line for line in self.text.splitlines() if line.startswith("|")]
        cells = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]
        self.table = np.array(cells[:1] + cells[2:])
        prose = " ".join(line for line in self.text.splitlines() if line not in lines)
        self.numbers = [float(each) for each in re.findall(NUMBER, prose)]

    def values(self, name, kind=float):
        """The values under this heading, or beside it."""
        lines = self.table.T if name in self.table[0] else self.table
        return next(line[1:] for line in lines if line[0] == name).astype(kind)

    @property
    def counts(self):
        return self.table[1:, 1:].astype(float)

    @property
    def names(self):
        return self.table[1:, 0]

    @property
    def places(self):
        return np.column_stack([self.values("x"), self.values("y")])

    def letters(self, which):
        return self.values("point", str)[which].tolist()

    def leaves(self):
        """Each leaf of the tree's outline, with the tests on the way to it."""
        found, way = {}, []
        for line in self.text.split("```")[1].strip().splitlines():
            indent, edge, words = re.fullmatch(r"([│├└─ ]*)(?:(yes|no): )?(.*)", line).groups()
            way[len(indent) // 3 :] = [(edge, words)]
            if words.startswith("leaf"):
                found[words] = [
                    (test[0], float(test[4:]), answer == "yes")
                    for (_, test), (answer, _) in pairwise(way)
                ]
        return found


def impurity(counts):
    labels = np.repeat(np.arange(len(counts)), counts.astype(int))
    return DecisionTreeClassifier().fit(np.zeros((len(labels), 1)), labels).tree_.impurity[0]


def stump(X, y):
    return DecisionTreeClassifier(max_depth=1).fit(X, y).tree_


def reaches(tests, **row):
    return all((row[name] <= threshold) == yes for name, threshold, yes in tests)


def coefficients(formula, names):
    """Of a sum such as "2x - y + 3": the weight of each name, then the constant."""
    terms = re.findall(r"([-+]?)(\d*)([a-z][₁₂]?)?", formula.replace(" ", ""))
    found = {name: float(sign + (size or "1")) for sign, size, name in terms if size or name}
    return np.array([found[name] for name in names]), found.get("", 0.0)


def task_measure_experience(p):
    def role(words):
        if re.match(r"The (share|mean)", words):
            return "Performance measure"
        return "Task" if words.split()[0].endswith("ing") else "Experience"

    return {row: role(row) for row in p.rows}


def kinds_of_learning(p):
    def kind(words):
        if words.startswith("A "):
            return "Reinforcement"
        return "Supervised" if words.startswith("Learning to") else "Unsupervised"

    return {row: kind(row) for row in p.rows}


def which_are_regression(p):
    amounts = "temperature|sale price|minutes|yield|pressure|mass"
    return [option for option in p.options if re.search(amounts, option)]


def model_to_keep(p):
    return min(p.table[1:], key=lambda row: int(row[2].rstrip("%")))[0]


def linear_prediction(p):
    base, per_hour, per_miss, hours, missed = p.numbers
    return np.dot([base, per_hour, -per_miss], [1, hours, missed])


def gini_of_a_node(p):
    return impurity(p.table[1].astype(float))


def entropy_of_a_node(p):
    return entropy(p.table[1].astype(float), base=2)


def error_of_a_node(p):
    labels = np.repeat([0, 1, 2], p.table[1].astype(int))
    return min(metrics.zero_one_loss(labels, np.full_like(labels, each)) for each in range(3))


def purest_first(p):
    return p.names[np.argsort([impurity(counts) for counts in p.counts])].tolist()


def gain_of_a_split(p):
    return metrics.mutual_info_score(None, None, contingency=p.counts) / np.log(2)


def column_to_split_on(p):
    rows = p.table[1:]
    return p.table[0, stump(rows[:, :3] == rows[0, :3], rows[:, 3]).feature[0]]


def best_threshold(p):
    return f"mass ≤ {stump(p.values('mass')[:, None], p.values('fruit', str)).threshold[0]:g}"


def chi_square_of_a_split(p):
    return chi2_contingency(p.counts, correction=False).statistic


def variance_removed(p):
    left = len(re.findall(NUMBER, p.text.split("go left")[0]))
    tree = DecisionTreeRegressor().fit((np.arange(5) >= left)[:, None], p.numbers).tree_
    return tree.impurity[0] - np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])


def parts_of_a_tree(p):
    outline, leaves = p.text.split("```")[1], p.leaves()
    depth = len(leaves[p.rows[3].removeprefix("The depth of ")])
    counts = [len(leaves), outline.count("≤"), outline.count("─"), depth]
    return dict(zip(p.rows, map(str, counts), strict=True))


def trace_a_row(p):
    x, y = p.numbers[:2]
    (leaf,) = [leaf for leaf, tests in p.leaves().items() if reaches(tests, x=x, y=y)]
    return leaf


def region_of_a_leaf(p):
    tests = p.leaves()[re.search(r"belongs to (leaf \w)", p.text)[1]]
    return sum(reaches(tests, x=x + 0.5, y=y + 0.5) for x in range(10) for y in range(10))


def where_growth_stops(p):
    (deepest, fewest), (depth, apples, lemons) = p.numbers, p.counts.T
    splits = (apples * lemons > 0) & (depth < deepest) & (apples + lemons >= fewest)
    return p.names[~splits].tolist()


def errors_after_pruning(p):
    sides, labels = np.array([[0], [0], [1], [1]]), [0, 1, 0, 1]
    training, validation = p.counts[:2].ravel(), p.counts[2:].ravel()

    def errors(X):
        predicted = DecisionTreeClassifier().fit(X, labels, sample_weight=training).predict(X)
        return validation[predicted != labels].sum()

    return errors(0 * sides) - errors(sides)


def chance_of_a_feature(p):
    features, splits = map(int, p.numbers)
    offered = isqrt(features)
    return float(Fraction(comb(features - 1, offered), comb(features, offered)) ** splits)


def distance_between_rows(p):
    return distance.euclidean(p.numbers[:3], p.numbers[3:])


def nearest_by_manhattan(p):
    return p.letters(np.argsort(distance.cdist([p.numbers], p.places, "cityblock")[0]))


def vote_for_the_star(p):
    # Forwards and backwards, which would settle a tie in distance differently.
    places, labels = p.places, p.values("class", str)
    (label,) = {
        KNeighborsClassifier(3).fit(places[::way], labels[::way]).predict([p.numbers[1:3]])[0]
        for way in (1, -1)
    }
    return label


def weighted_vote(p):
    model = KNeighborsClassifier(5, weights="distance")
    return model.fit(p.values("distance")[:, None], p.values("class", str)).predict([[0]])[0]


def mean_of_neighbours(p):
    model = KNeighborsRegressor(3).fit(p.places[::-1], p.values("target")[::-1])
    return model.predict([p.numbers[1:3]])[0]


def nearest_after_scaling(p):
    scaler = MinMaxScaler().fit(p.counts)
    model = KNeighborsClassifier(1).fit(scaler.transform(p.counts), p.names)
    return model.predict(scaler.transform([p.numbers[-2:]]))[0]


def side_of_a_hyperplane(p):
    return p.letters(p.places @ p.numbers[:2] + p.numbers[2] > 0)


def margin_of_a_hyperplane(p):
    w, b = coefficients(re.search(r"line (.*) = 0", p.text)[1], "xy")
    return min(p.values("class") * (p.places @ w + b)) / np.hypot(*w)


def support_vectors(p):
    model = SVC(kernel="linear", C=1e6, tol=1e-6).fit(p.places, p.values("class"))
    w, b = coefficients(re.search(r"line (.*) = 0", p.text)[1], "xy")
    trained, stated = np.append(model.coef_[0], model.intercept_), np.append(w, b)
    assert np.allclose(trained / np.hypot(*trained[:2]), stated / np.hypot(*w), atol=1e-3)
    return p.letters(model.support_)


def polynomial_kernel(p):
    constant, *rows = p.numbers
    degree = 2 if "²" in p.text else 3
    return metrics.pairwise.polynomial_kernel([rows[:3]], [rows[3:]], degree, 1, constant)[0, 0]


def rbf_kernel(p):
    gamma, *rows = p.numbers
    return metrics.pairwise.rbf_kernel([rows[:2]], [rows[2:]], gamma)[0, 0]


def forward_pass(p):
    formulas = [each.removeprefix("ReLU") for each in p.table[1:, 1]]
    layers = [
        [coefficients(each, [f"{name}₁", f"{name}₂"]) for each in units]
        for name, units in (("x", formulas[:2]), ("h", formulas[2:]))
    ]
    model = MLPClassifier()
    model.coefs_ = [np.column_stack([w for w, _ in layer]) for layer in layers]
    model.intercepts_ = [np.array([b for _, b in layer]) for layer in layers]
    model.n_layers_, model.n_outputs_, model.out_activation_ = 3, 2, "softmax"
    return model.predict_proba([p.numbers[-2:]])[0, 0]


def accuracy_of_predictions(p):
    return metrics.accuracy_score(p.table[1:, 1], p.table[1:, 2])


def precision_of_a_test(p):
    return metrics.precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=p.counts.ravel())


def recall_at_a_threshold(p):
    return metrics.recall_score(p.values("spam", str) == "yes", p.values("score") >= p.numbers[0])


def mean_absolute_error(p):
    return metrics.mean_absolute_error(p.values("actual"), p.values("predicted"))


def root_mean_squared_error(p):
    return metrics.root_mean_squared_error(p.values("actual"), p.values("predicted"))


def models_by_squared_error(p):
    errors = [metrics.mean_squared_error([0, 0, 0], each) for each in p.counts]
    return p.names[np.argsort(errors)].tolist()
