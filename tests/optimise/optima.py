#!/usr/bin/env python3
"""otimize finds the optimum that theory gives, on seeded random problems of several kinds."""
import os
import random
import unittest

import problems
from product import ScratchTest  # problems has put it on the path

ROUNDS = int(os.environ.get("OPTIMISE_ROUNDS", "1"))


class Optima(ScratchTest):
    def assert_solves(self, kind, most_regret, *arguments):
        for seed in range(ROUNDS):
            problem = kind(random.Random(seed), *arguments)
            design = problem.solve(self.folder, "--seed", str(seed + 1))
            self.assertLessEqual(problem.regret(design), most_regret + 1e-9, f"{problem.body}\n{design}")

    def test_servers_for_the_least_cost(self):
        """Two designs may cost all but the same."""
        self.assert_solves(problems.series_cost, 0.001)

    def test_profit_under_several_requirements(self):
        self.assert_solves(problems.loss_system, 0)

    def test_roster_by_period(self):
        self.assert_solves(problems.roster, 0)

    def test_overlapping_shifts(self):
        self.assert_solves(problems.shifts, 0)

    def test_shifts_of_two_lengths_and_prices(self):
        self.assert_solves(problems.shifts, 0, 8, (2, 4), (4, 7))

    def test_buffers_of_a_saturated_line(self):
        self.assert_solves(problems.buffers, 0.002, 4, 9)

    def test_real_rates(self):
        """The optimum is on the requirement's bound, so the answer shares that estimate's error."""
        self.assert_solves(problems.speeds, 0.01)


if __name__ == "__main__":
    unittest.main()
