"""The nearest of many starts, and the distances between many starts and many exits."""

import pickle

import numpy as np
import pytest

from solve import Maze

OPEN = np.ones((2, 5), bool)
ENDS = np.array([[1, 0, 0, 0, 1], [0] * 5], bool)


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        ([(0, 4), (0, 0)], [1, 1, 0, 0, 0]),
        (np.array([[0, 0], [0, 4]]), [0, 0, 0, 1, 1]),
        ((0, 3), [0] * 5),
        (ENDS, [0, 0, 0, 1, 1]),
        (np.s_[0, 1:4], [0, 0, 1, 2, 2]),
        ([np.s_[:, 3:], (0, 0)], [1, 1, 0, 0, 0]),
        ([np.s_[:, 2], ENDS], [1, 0, 0, 0, 1]),
    ],
)
def test_starts_are_numbered_as_they_are_given(starts, expected):
    labels, distances = Maze(OPEN).nearest(starts)
    assert labels.dtype == np.int32
    assert labels[0].tolist() == expected
    assert np.array_equal(distances, Maze(OPEN).field(starts))


def test_beyond_a_limit_no_start_is_nearest():
    labels, distances = Maze.parse("..S#\n....\n").nearest(limit=1)
    assert labels.tolist() == [[-1, 0, 0, -1], [-1, -1, 0, -1]]
    assert np.array_equal(labels < 0, distances < 0)


@pytest.mark.parametrize(
    ("starts", "cause"),
    [(None, "no start"), ([], "no floor cell"), ([(0, 0), (0, 1)], r"starts\[1\].*wall")],
)
def test_bad_starts_are_refused(starts, cause):
    with pytest.raises(ValueError, match=cause):
        Maze([[1, 0, 1]]).nearest(starts)


def test_the_picture_of_the_nearest_starts_numbers_them_and_pickles():
    figure = Maze(OPEN).figure([(0, 4), (0, 0)], nearest=True)
    assert b">1</text>" in figure.image("svg")
    assert pickle.loads(pickle.dumps(figure)).image("svg") == figure.image("svg")


@pytest.mark.parametrize("rules", [{}, {"neighbours": 8}, {"any_angle": True}])
@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.parametrize("counts", [(3, 8), (8, 3), (0, 2), (2, 0)])
def test_a_matrix_holds_the_distance_of_each_pair(rules, has_costs, counts, random):
    costs = random.integers(0, 5, (25, 31))
    maze = Maze.from_costs(costs, wall=0, **rules) if has_costs else Maze(costs, **rules)
    starts, exits = (random.choice(np.argwhere(costs), count) for count in counts)
    expected = [[maze.distance(start, exit) for exit in exits] for start in starts]
    table = maze.matrix(starts, exits)
    assert (table.dtype, table.shape) == (np.float64, counts)
    is_estimate = has_costs and "any_angle" in rules
    np.testing.assert_allclose(table, np.reshape(expected, counts), 1e-2 if is_estimate else 1e-12)
    assert np.array_equal(table, maze.matrix(starts, exits, threads=1))
    if not is_estimate:
        near = maze.matrix(starts, exits, limit=20.5)
        assert np.array_equal(near, np.where(table <= 20.5, table, np.inf))
