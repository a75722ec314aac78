import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract_scoring.comparison.reach import Reach, Trail

NODES = st.integers(0, 7)


@given(st.lists(st.tuples(NODES, NODES)), st.sets(NODES), st.lists(NODES))
def test_earlier_walks_do_not_change_what_a_start_reaches(edges, marked, starts):
    def reach():
        return Reach(
            lambda node: [
                (Trail(1, (n,), str(to), ""), to) for n, (at, to) in enumerate(edges) if at == node
            ],
            marked.__contains__,
        )

    shared = reach()
    for start in starts:
        assert shared.marks(start) == reach().marks(start)


@pytest.mark.parametrize(("many_starts", "many_marks"), [(True, False), (False, True)])
def test_steps_grow_with_the_size_of_a_web(many_starts, many_marks):
    def steps(size):
        asked = []

        def edges(node):
            asked.append(node)
            return [(Trail(1, (gap,), ".a", ""), (node + gap) % size) for gap in (1, 7)]

        reach = Reach(edges, lambda node: many_marks or node == 0)
        assert all(reach.marks(start) for start in range(size if many_starts else 1))
        return len(asked)

    assert steps(1000) <= 12 * steps(100)
