"""What algsim-fit recommends and notes, its rates by period, and its command line."""
import itertools
import math
import random
import shutil
import unittest
import xml.etree.ElementTree as xml
from datetime import datetime, timedelta

from fitting import FitTest, numbers

MONDAY = datetime(2024, 3, 11)


def arrivals(generator, hourly, days, opening=0):
    """Poisson arrivals, to the second, at these rates per hour."""
    for day in days:
        for hour, rate in enumerate(hourly, opening):
            time = generator.expovariate(rate)
            while time < 1:
                yield MONDAY + timedelta(days=day, hours=hour, seconds=int(3600 * time))
                time += generator.expovariate(rate)


class Advice(FitTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def draws(self, count, mean=4):
        return [self.random.expovariate(1 / mean) for _ in range(count)]

    def assert_mean(self, expression, mean, tolerance):
        output = self.run_program(f"source f {{ interval 1000; }} station c {{ service {expression}; }} route f -> c;\n"
                                  "set total_customers 200000; simulate; print(c.mean_service);")
        self.assertAlmostEqual(float(output), mean, delta=tolerance * mean)

    def test_the_simplest_family_is_nearly_always_kept_and_gets_no_note(self):
        found = [self.best(self.draws(400)) for _ in range(40)]
        self.assertGreaterEqual(sum(text.startswith("exponential(") for text, _ in found), 35)
        self.assertLessEqual(sum(notes != "" for _, notes in found), 1)

    def test_the_data_themselves_where_nothing_fits(self):
        values = [self.random.gauss(self.random.choice([5, 20]), 1) for _ in range(500)]
        expression, _ = self.best(values)
        self.assertEqual(expression, 'empirical("d.csv", "x")')
        self.assertEqual(self.call("d.csv", "1", "--best").stdout, 'empirical("d.csv", 1)\n')
        self.assertEqual(self.call("d.csv", "--best").stdout, 'empirical("d.csv")\n')
        self.write(values, heading='"a ""b"" \\c"')
        self.assert_mean(self.call("d.csv", 'a "b" \\c', "--best").stdout, sum(values) / 500, 0.01)
        self.write([f"{i},{i + value}" for i, value in enumerate(values)], heading="a,b")
        expression = self.call("d.csv", "b", "--minus", "a", "--best").stdout
        self.assertTrue(expression.startswith("discrete("))
        self.assert_mean(expression, sum(values) / 500, 0.01)

    def test_dates_saved_as_numbers_are_not_subtracted(self):
        self.write([f"{45364 + i / 97:.6f},{45364 + i / 97 + 7 / 1440:.6f}" for i in range(50)], heading="a,b")
        self.assertIn("dates stored as numbers", self.call("d.csv", "b", "--minus", "a", status=1).stderr)

    def test_clock_times_across_midnight(self):
        def clock(minutes):
            return f"{minutes // 60 % 24}:{minutes % 60:02}:00"
        self.write([f"{clock(start)},{clock(start + 7)}" for start in range(1300, 1600, 3)], heading="inicio,fim")
        self.assertEqual(self.call("d.csv", "fim", "--minus", "inicio", "--best").stdout, "constant(7)\n")
        self.assertEqual(self.call("d.csv", "inicio", "--best").stdout, "constant(3)\n")

    def test_few_different_values(self):
        self.assertEqual(self.best([2.5] * 40)[0], "constant(2.5)")
        self.assertEqual(self.best([0] * 40)[0], "constant(0)")
        self.assertEqual(self.best([0, 1, 1] * 20)[0], 'empirical("d.csv", "x")')

    def test_counts(self):
        self.assertEqual(self.best(self.random.choices(range(1, 7), k=600))[0], "random_integer(1, 6)")
        poisson = self.random.choices(range(20), [3 ** k / math.factorial(k) for k in range(20)], k=2000)
        for word, values in ("poisson", poisson), ("geometric", [math.ceil(x) for x in self.draws(2000, 2)]):
            expression, _ = self.best(values)
            self.assertTrue(expression.startswith(word), expression)
            self.assertAlmostEqual(numbers(expression)[0], sum(values) / 2000, 2)

    def test_zeros_that_rounding_does_not_explain_are_drawn_apart(self):
        for digits in 9, 0:
            values = [round(self.random.gammavariate(3, 10), digits) * (self.random.random() > 0.2) for _ in range(3000)]
            expression, notes = self.best(values)
            self.assertRegex(expression, r"^discrete\(\[0, 1\], .* \* gamma\(")
            self.assertIn(f"zeros: {values.count(0)} of 3000", notes)
            self.assert_mean(expression, sum(values) / 3000, 0.01)

    def test_whole_seconds_in_any_spelling(self):
        seconds = [round(x) for x in self.draws(5000, 6)]
        for cells, options, mean in [([timedelta(seconds=s) for s in seconds], [], 0.1),
                                     ([timedelta(seconds=s) for s in seconds], ["--unit", "s"], 6),
                                     ([f"{s / 60:.4f}" for s in seconds], [], 0.1)]:
            expression, _ = self.best(cells, *options)
            self.assertTrue(expression.startswith("exponential("), expression)
            self.assertAlmostEqual(numbers(expression)[0], mean, delta=0.05 * mean)

    def test_autocorrelation_drift_and_order(self):
        level, alike = 0, []
        for _ in range(2000):
            level = 0.6 * level + self.random.gauss(0, 0.4)
            alike.append(math.exp(level))
        growing = [x * (1 + i / 1000) for i, x in enumerate(self.draws(2000))]
        for values, expected in (alike, "autocorrelation ("), (growing, "data drift"), (sorted(alike), "are sorted"):
            notes = self.best(values)[1].splitlines()
            self.assertEqual([expected in note for note in notes], [True])

    def test_gaps_between_timestamps_leave_out_the_nights(self):
        log = list(arrivals(self.random, [120] * 8, range(5), opening=9))
        self.random.shuffle(log)
        expression, notes = self.best(log)
        self.assertTrue(expression.startswith("exponential("), expression)
        self.assertAlmostEqual(numbers(expression)[0], 0.5, delta=0.025)
        self.assertIn("next: 4.", notes)

    def test_a_night_shift_rests_by_day(self):
        expression, notes = self.best(list(arrivals(self.random, [120] * 8, range(5), opening=22)))
        self.assertAlmostEqual(numbers(expression)[0], 0.5, delta=0.025)
        self.assertIn("next: 4.", notes)

    def test_events_that_are_days_apart_lose_no_gap(self):
        gaps = self.draws(500, mean=10 * 1440)
        log = [MONDAY + timedelta(minutes=round(time)) for time in itertools.accumulate(gaps, initial=0)]
        expression, notes = self.best(log)
        self.assertAlmostEqual(numbers(expression)[0], sum(gaps) / 500, delta=15)
        self.assertNotIn("left out", notes)

    def test_an_english_table(self):
        self.write(self.draws(100))
        table = self.call("d.csv", "x", "--format", "csv").stdout
        self.assertRegex(table, r"^distribution,expression,(.*\n)+exponential,exponential\(")
        rates = self.call("d.csv", "x", "--period", "5", "--cycle", "10", "--format", "csv").stdout
        self.assertTrue(rates.startswith("period,start,end,arrivals,rate\n"), rates)

    def test_a_value_far_above_the_rest(self):
        self.assertIn("The largest value, 9999, alone makes 7", self.best([*self.draws(999), 9999])[1])

    def test_bounds_gain_nothing_from_a_small_sample(self):
        def uniform_picks(draw, size):
            return sum(self.best([draw() for _ in range(size)])[0].startswith("uniform") for _ in range(20))
        self.assertLessEqual(uniform_picks(lambda: self.random.gammavariate(3, 1), 20), 6)
        self.assertGreaterEqual(uniform_picks(lambda: self.random.uniform(1, 3), 60), 18)

    def test_gaps_in_a_log_kept_to_the_minute(self):
        for hourly in 15, 60, 240:
            log = list(arrivals(self.random, [hourly] * 24, range(5)))
            expression, notes = self.best([f"{time:%Y-%m-%d %H:%M}" for time in log])
            self.assertTrue(expression.startswith("exponential("), expression)
            self.assertAlmostEqual(numbers(expression)[0] * len(log), 5 * 1440, delta=0.005 * 5 * 1440)
            self.assertIn("instants coincide", notes)
        expression, notes = self.best(list(arrivals(self.random, [20] * 24, range(2))) * 2)
        self.assertTrue(expression.startswith("discrete([0, 1]"), expression)
        self.assertIn("use batch", notes)

    def test_rates_are_counts_over_the_working_days(self):
        log = list(arrivals(self.random, [60, 180, 90], [0, 1, 2, 3, 4, 7, 8], opening=8))
        expression, notes = self.best([f"{time:%d/%m/%Y %H:%M:%S}" for time in log], "--period", "60")
        expected = [sum(time.hour == hour for time in log) / 7 / 60 for hour in (8, 9, 10)]
        self.assertEqual(numbers(expression), [60, *(float(f"{rate:.4g}") for rate in expected)])
        self.assertIn("set start_hour 8;", notes)
        customers = self.run_program(f"source f {{ rate {expression}; }} station c {{ service 0; }} route f -> c;\n"
                                     "set simulation_time 180; set replications 2000; simulate; print(c.customers);")
        self.assertAlmostEqual(float(customers), len(log) / 7, delta=2)
        for options, empty_before, count in (["--start-hour", "7"], 1, 4), (["--cycle", "1440"], 8, 24):
            rates = numbers(self.best(log, "--period", "60", *options)[0])[1:]
            self.assertEqual((rates[:empty_before + 1], len(rates)), ([0] * empty_before + numbers(expression)[1:2], count))

    def test_rates_of_plain_numbers(self):
        self.assertEqual(self.best([1, 2, 12, 21, 22, 23, 24], "--period", "10", "--cycle", "20")[0],
                         "per_period(10, [0.3, 0.05])")

    def test_a_partial_day_counts_for_what_it_covers(self):
        start = MONDAY + timedelta(hours=13)
        log = [time for time in arrivals(self.random, [400] * 24, range(3)) if start <= time < start + timedelta(days=2)]
        expression, notes = self.best(log, "--period", "1", "--unit", "h")
        self.assertEqual(len(numbers(expression)), 25)
        for rate in numbers(expression)[1:]:
            self.assertAlmostEqual(rate, 400, delta=60)
        self.assertIn("does not cover", notes)

    def test_days_that_differ(self):
        log = [*arrivals(self.random, [100] * 3, [0, 1, 3]), *arrivals(self.random, [200] * 3, [2])]
        self.assertIn("days differ", self.best(log, "--period", "60")[1])

    @unittest.skipUnless(shutil.which("gnuplot"), "needs gnuplot")
    def test_plots_keep_the_heading_as_text(self):
        heading = "t `touch ran` @x"
        for values, options, words in [(self.draws(300), [], "Q-Q plot"), ([5] * 9, [], "Density"),
                                       (self.draws(300), ["--period", "2"], "Arrivals per min")]:
            self.write(values, heading)
            self.call("d.csv", heading, "--plot", "p.svg", *options)
            text = "".join(xml.parse(self.folder / "p.svg").getroot().itertext())
            self.assertIn(words, text)
            self.assertIn(heading, text)
        self.assertFalse((self.folder / "ran").exists())

    def test_any_small_sample_gets_an_expression_that_compiles(self):
        expressions = []
        for _ in range(60):
            scale, shift = 10 ** self.random.randint(-7, 9), self.random.choice([0, 0, 1, 1e4, -3])
            digits, power = self.random.choice([0, 1, 12]), self.random.choice([0.2, 1, 4])
            values = [(round(x ** power, digits) + shift) * scale for x in self.draws(self.random.randint(3, 40), 1)]
            expressions.append(self.best([f"{value:.15e}" for value in values])[0].replace("d.csv", "1.csv"))
        (self.folder / "1.csv").write_text("x\n1\n")
        output = self.run_program("\n".join(f"print({expression});" for expression in expressions))
        self.assertTrue(all(math.isfinite(float(line)) for line in output.split()))

    def test_messages(self):
        self.write([1, 2])
        for arguments, status, cause in [
                ("", 2, "file is missing"), ("d.csv x y", 2, "'y'"), ("d.csv --melhor", 2, "'--melhor'"),
                ("d.csv --period", 2, "needs a value"), ("d.csv --period 1,5", 2, "'1,5'"),
                ("d.csv --period 7", 2, "whole number of periods"), ("d.csv --cycle 7", 2, "--period"),
                ("d.csv --plot p.gif", 2, ".svg"), ("d.csv --period 60 --gaps", 2, "does not go"),
                ("--melhor --lang pt", 2, "não existe"), ("d.csv x", 1, "at least 3"),
                ("d.csv y", 1, "the header has 'x'"), ("e.csv x", 1, "cannot read")]:
            with self.subTest(arguments=arguments):
                done = self.call(*arguments.split(), status=status)
                self.assertEqual(done.stdout, "")
                self.assertIn(cause, done.stderr)

    def test_both_languages(self):
        self.write(self.draws(100))
        self.assertIn("Recommended", self.call("d.csv", "x").stdout)
        self.assertIn("Recomendada", self.call("d.csv", "x", "--lang", "pt").stdout)


if __name__ == "__main__":
    unittest.main()
