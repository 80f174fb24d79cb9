from collections import Counter

from games import fairness

SEED = bytes(range(32))


def test_the_hash_is_sha_256():
    assert fairness.seed_hash(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_results_are_even():
    counts = Counter(fairness.result(SEED, n, 36) for n in range(36_000))
    chi_squared = sum((counts[outcome] - 1000) ** 2 / 1000 for outcome in range(36))
    # The 0.1% and 99.9% points for 35 degrees of freedom.
    assert 14.7 < chi_squared < 66.6
