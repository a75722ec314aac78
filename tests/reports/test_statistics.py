import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import interval_coverage as simulation
from benchmarks.interval_coverage import World
from reports.layout.text import percent, span
from reports.stats.paired import compare_family, holm, pair, sign_flip_p
from reports.stats.rates import clustered_rate


def side(*counts):
    return {f"t{n}": count for n, count in enumerate(counts)}


@pytest.mark.parametrize("seeds", [1, 5])
def test_twelve_clean_tasks_still_allow_24_percent(seeds):
    assert span(clustered_rate([(0, seeds)] * 12).interval) == "0-24%"


def test_no_runs_is_undefined():
    rate = clustered_rate([(0, 0)])
    assert (rate.value, rate.interval) == (None, None)


def test_independent_runs_get_wilsons_interval():
    wilson = stats.binomtest(9, 30).proportion_ci(method="wilson")
    assert clustered_rate([(1, 1)] * 9 + [(0, 1)] * 21).interval == pytest.approx(tuple(wilson))


def test_seeds_that_always_agree_add_nothing():
    once, often = (clustered_rate([(n, n)] * 6 + [(0, n)] * 14) for n in (1, 10))
    assert often.interval == pytest.approx(once.interval)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 9)), min_size=1, max_size=30))
def test_an_interval_holds_its_rate_and_never_collapses(counts):
    rate = clustered_rate([(min(count, total), total) for count, total in counts])
    low, high = rate.interval
    assert 0 <= low <= rate.value <= high <= 1
    assert low < high


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (0.004, "0.4%"), (1e-5, "<0.1%"), (0.998, "99.8%"), (None, "n/a")],
)
def test_rounding_never_makes_a_rate_certain(share, text):
    assert percent(share) == text


def test_the_sign_flip_test_agrees_with_scipys_enumeration():
    gaps = np.array([0.5, 1, -1 / 3, 2 / 3, 0.5, -0.5, 1, 0.2, 0])
    null = stats.permutation_test((gaps,), np.sum, permutation_type="samples").null_distribution
    excess = np.round(np.abs(null) - abs(gaps.sum()), 9)
    assert sign_flip_p(gaps) == pytest.approx(np.mean(excess > 0) + np.mean(excess == 0) / 2)


def test_many_tasks_of_one_seed_get_mcnemars_test():
    assert sign_flip_p(np.array([1.0] * 22 + [-1.0] * 8)) == pytest.approx(
        stats.chi2.sf((22 - 8) ** 2 / 30, 1)
    )


def test_holm_steps_down_and_never_reorders():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@pytest.mark.parametrize(("tasks", "separated"), [(5, False), (6, True)])
def test_many_seeds_do_not_make_up_for_few_tasks(tasks, separated):
    (found,) = compare_family([pair((side(*[(0, 50)] * tasks), side(*[(50, 50)] * tasks)))])
    assert (found.value, found.separated) == (1, separated)


def test_identical_sides_are_not_certainly_equal():
    (found,) = compare_family([pair((side(*[(0, 3)] * 12),) * 2)])
    assert found.interval[0] < -0.15 < 0.15 < found.interval[1]


def test_only_tasks_defined_on_both_sides_are_paired():
    (found,) = compare_family(
        [pair((side((1, 1), (0, 1), (1, 1), (1, 1)), side((1, 1), (0, 1), (0, 0))))]
    )
    assert (found.tasks, found.unpaired_tasks, found.value) == (2, 2, 0)


@pytest.mark.parametrize("rate", [0.02, 0.1, 0.3, 0.5])
@pytest.mark.parametrize(("tasks", "correlation"), [(10, 0.6), (40, 0.3)])
def test_intervals_cover_the_true_rate(rate, tasks, correlation):
    assert simulation.coverage(World(rate, tasks, 5, correlation), 1500) >= 0.93


def test_intervals_are_not_much_wider_than_a_cluster_bootstraps():
    assert simulation.width_over_bootstrap(World(0.3, 40, 5, 0.3), 100) <= 1.3


@pytest.mark.parametrize("tasks", [12, 40])
def test_false_positives_stay_near_five_percent(tasks):
    rejected, claimed = simulation.false_positives(World(0.3, tasks, 5, 0.3), 2000)
    assert 0.025 <= rejected <= 0.065
    assert claimed <= rejected


def test_clustering_by_service_covers_what_clustering_by_task_misses():
    found = simulation.service_outcomes(simulation.Services(0.4, 8, 5, 0.3), 400)
    for name in ("rate", "change"):
        assert found[f"{name} covered, by service"] >= 0.93 > found[f"{name} covered, by task"]
    assert found['false "differ", by service'] <= 0.065


def test_a_change_of_the_size_called_detectable_is_found_four_times_in_five():
    assert 0.78 <= simulation.power_at_detectable(World(0.3, 20, 5, 0.3), 1000)[1] <= 0.92


def test_a_single_seed_does_not_overstate_what_is_detectable():
    assert simulation.power_at_detectable(World(0.1, 20, 1, 0.3), 1000)[1] >= 0.8
