"""The estimates and statistics of algsim-fit are SciPy's, and its p-values are calibrated."""
import os
import sys
import unittest

try:
    import numpy as np
    from scipy import optimize, stats
except ImportError:
    # Debian's SciPy serves Debian's Python, which may not be the first on the PATH.
    if sys.executable == "/usr/bin/python3":
        raise
    os.execv("/usr/bin/python3", ["/usr/bin/python3", *sys.argv])

from fitting import FitTest

np.seterr(divide="ignore", invalid="ignore")


class Hyperexponential:
    def __init__(self, mean, deviation):
        square = (deviation / mean) ** 2
        p = (1 - np.sqrt((square - 1) / (square + 1))) / 2
        self.phases = [(share, stats.expon(scale=mean / (2 * share))) for share in (p, 1 - p)]

    def cdf(self, x):
        return sum(share * phase.cdf(x) for share, phase in self.phases)

    def logpdf(self, x):
        return np.log(sum(share * phase.pdf(x) for share, phase in self.phases))

    def rvs(self, size, random_state):
        (share, slow), (_, fast) = self.phases
        return np.where(random_state.random(size) < share, slow.mean(), fast.mean()) * random_state.exponential(size=size)


def lognormal(mean, deviation):
    spread = 1 + (deviation / mean) ** 2
    return stats.lognorm(np.sqrt(np.log(spread)), scale=mean / np.sqrt(spread))


# From the language's arguments to SciPy's.
LAWS = {
    "exponencial": lambda mean: stats.expon(scale=mean),
    "gama": lambda mean, deviation: stats.gamma((mean / deviation) ** 2, scale=deviation ** 2 / mean),
    "erlang": lambda phases, mean: stats.gamma(phases, scale=mean / phases),
    "lognormal": lognormal,
    "weibull": lambda shape, scale: stats.weibull_min(shape, scale=scale),
    "normal": stats.norm,
    "normal_truncada": lambda m, s, low, high: stats.truncnorm((low - m) / s, (high - m) / s, m, s),
    "hiperexponencial": Hyperexponential,
    "pareto": lambda shape, least: stats.pareto(shape, scale=least),
    "uniforme": lambda low, high: stats.uniform(low, high - low),
    "triangular": lambda low, mode, high: stats.triang((mode - low) / (high - low), low, high - low),
    "pert": lambda low, mode, high: stats.beta(1 + 4 * (mode - low) / (high - low),
                                               1 + 4 * (high - mode) / (high - low), low, high - low),
    "beta": lambda a, b, low, high: stats.beta(a, b, low, high - low),
}
PARAMETERS = {"exponencial": 1, "triangular": 3, "pert": 3, "beta": 4}
TRUTH = {"exponencial": [4], "gama": [4, 2.5], "lognormal": [4, 3], "weibull": [2.5, 7], "normal": [50, 4],
         "normal_truncada": [2, 2, 0, np.inf], "hiperexponencial": [2, 5], "pareto": [2.5, 3],
         "uniforme": [2, 9], "triangular": [1, 2, 9], "pert": [1, 3, 9], "beta": [2.5, 1.5, 3, 8]}
# SciPy's own estimators, where it has the family.
ESTIMATORS = {"exponencial": (stats.expon, {"floc": 0}), "gama": (stats.gamma, {"floc": 0}),
              "lognormal": (stats.lognorm, {"floc": 0}), "weibull": (stats.weibull_min, {"floc": 0}),
              "normal": (stats.norm, {}), "pareto": (stats.pareto, {"floc": 0}),
              "uniforme": (stats.uniform, {}), "beta": (stats.beta, {})}


def arguments(row):
    return [float(row[f"argumento_{i}"]) for i in range(1, 5) if row[f"argumento_{i}"]]


def anderson_darling(law, values):
    u, n = law.cdf(np.sort(values)), len(values)
    return -n - np.mean((2 * np.arange(1, n + 1) - 1) * (np.log(u) + np.log1p(-u[::-1])))


def draw(word, size, seed=1):
    return LAWS[word](*TRUTH[word]).rvs(size=size, random_state=np.random.default_rng(seed))


class Estimates(FitTest):
    def test_estimates_are_scipys(self):
        """The larger samples are fitted in groups of values."""
        for word, (family, fixed) in ESTIMATORS.items():
            for size in 500, 20000:
                with self.subTest(word=word, size=size):
                    values = draw(word, size)
                    ours, theirs = LAWS[word](*arguments(self.fits(values)[word])), family(*family.fit(values, **fixed))
                    places = [0.01, 0.25, 0.5, 0.75, 0.99]
                    np.testing.assert_allclose(ours.ppf(places), theirs.ppf(places), rtol=1e-3)

    def test_no_search_from_the_truth_finds_a_likelier_member(self):
        for word in "normal_truncada", "hiperexponencial", "triangular", "pert":
            with self.subTest(word=word):
                values, free = draw(word, 1000), PARAMETERS.get(word, 2)

                def cost(point):
                    return -np.sum(LAWS[word](*point, *TRUTH[word][free:]).logpdf(values))

                least = optimize.minimize(cost, TRUTH[word][:free], method="Nelder-Mead").fun
                self.assertLess(cost(arguments(self.fits(values)[word])[:free]), least + 0.05)

    def test_statistics_are_scipys(self):
        for source, size in ("gama", 300), ("hiperexponencial", 300), ("normal", 300), ("lognormal", 20000):
            values = draw(source, size)
            rows = self.fits(values)
            criteria = [float(row["aic"]) for row in rows.values()]
            self.assertTrue(all(a <= b + 0.01 for a, b in zip(criteria, criteria[1:])))
            # A bound of these two is a value of the data, where ten digits may fall on either side.
            for word in rows.keys() - {"uniforme", "pareto"}:
                with self.subTest(source=source, word=word):
                    row, law = rows[word], LAWS[word](*arguments(rows[word]))
                    aic = 2 * PARAMETERS.get(word, 2) - 2 * np.sum(law.logpdf(values))
                    self.assertAlmostEqual(float(row["aic"]), aic, delta=0.05)
                    self.assertAlmostEqual(float(row["ks"]), stats.kstest(values, law.cdf).statistic, delta=1e-5)
                    if np.isfinite(statistic := anderson_darling(law, values)):
                        self.assertAlmostEqual(float(row["ad"]), statistic, delta=0.01 * statistic)

    def test_rounded_values_get_the_likelihood_of_their_intervals(self):
        for word in "exponencial", "gama", "lognormal", "weibull":
            with self.subTest(word=word):
                values = np.round(draw(word, 5000))
                cells, counts = np.unique(values, return_counts=True)

                def cost(point):
                    law = LAWS[word](*point)
                    return -np.sum(counts * np.log(law.cdf(cells + 0.5) - law.cdf(cells - 0.5)))

                theirs = optimize.minimize(cost, TRUTH[word], method="Nelder-Mead").x
                np.testing.assert_allclose(arguments(self.fits(values)[word]), theirs, rtol=1e-3)
                self.assertTrue(self.best(values, "--lang", "pt")[0].startswith(word + "("))

    def test_each_family_is_recognised_and_its_expression_draws_the_same_values(self):
        for word in TRUTH:
            with self.subTest(word=word):
                values = draw(word, 20000)
                expression, _ = self.best(values, "--lang", "pt")
                self.assertTrue(expression.startswith(word + "("), expression)
                expression, _ = self.best(values)
                drawn = self.run_program(f"for i from 1 to 2000 do print({expression}); endfor")
                self.assertGreater(stats.ks_2samp(values, list(map(float, drawn.split()))).pvalue, 1e-4)

    def test_p_values_are_uniform(self):
        """With tables for known parameters, under 1% of them would be below 0.2."""
        for digits in 9, 0:
            found = []
            for seed in range(100):
                row = self.fits(np.round(draw("exponencial", 100, seed), digits))["exponencial"]
                found += [float(row["valor_p"])] if row["valor_p"] else []
            self.assertGreater(len(found), 80)
            self.assertGreater(stats.binomtest(sum(p <= 0.2 for p in found), len(found), 0.2).pvalue, 1e-3)


if __name__ == "__main__":
    unittest.main()
