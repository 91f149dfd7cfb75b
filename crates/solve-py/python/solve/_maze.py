"""What can be asked of a maze."""

import math
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve import _native
from solve._answers import Closest, Crossing, Notation, Route, Verdict, claim
from solve._arguments import File, Source, amount, flag, real_array, source, text, whole
from solve._ends import End, to_cells, to_end, to_numbered
from solve._figure import Figure
from solve._making import MazeBase
from solve._version import Version

_End = tuple[int, ...] | _native.Region | None


def _limit(limit: object) -> float | None:
    return None if limit is None else amount("limit", limit)


class Maze(MazeBase):
    """A 2D or 3D grid of floor and rock, with the rules of its moves.

    >>> import numpy as np
    >>> maze = Maze(np.ones((3, 4), bool), neighbours=8)
    >>> maze.route((0, 0), (2, 3))
    Route(length=3.828427125, from (0, 0) to (2, 3), 4 cells)
    >>> maze.distance(np.s_[0, :], np.s_[-1, :])
    2.0

    An end is a cell, an array of cells, a boolean mask, an index such as `numpy.s_[0, :, :]`, or
    a list of these. An end that is left out is the maze's own, if it was read with one.

    A maze keeps no reference to its array, and changes only through `set`. It remembers what it
    works out, so later calls get faster. Threads can share one, and it pickles. `threads` limits a
    call's threads; the default is every core.

    Args:
        floor: An array or nested lists, in which True, or any number but 0, is floor.
        wall: The values that are rock, in place of 0: `1`, `[85, 170]` or `range(90, 256)`.
        neighbours: 4 or 6 (the default) for moves that change one coordinate, 18 for up to two,
            and 8 or 26 for any. Also spelt `neighbors` and `connectivity`.
        cut_corners: A diagonal move needs only its two ends to be floor, as in dijkstra3d and
            scikit-image. By default all of its bounding box must be.
        spacing: A cell's size along each axis.
        unit_moves: Every move has length 1, as a king's does.
        radius: For a round body: only cells further than this from all rock are floor.
        any_angle: A route may run in any direction. Its length is exact on a flat map without
            costs. In a volume, with costs and in a field, it is an estimate.
    """

    __slots__ = ()

    def route(
        self,
        start: End | None = None,
        exit: End | None = None,
        *,
        limit: float | None = None,
        fewest_turns: bool = False,
        threads: int | None = None,
    ) -> Route | None:
        """A shortest route from any cell of `start` to any of `exit`, or None if there is none.

        With `limit`, the search looks no further than that, and a longer route counts as none.
        With `fewest_turns`, the route is one of the shortest that change direction least often.

        >>> Maze.parse("S.#\\n#.E").route().cells.tolist()
        [[0, 0], [0, 1], [1, 1], [1, 2]]
        """
        # A game calls this thousands of times a second, so two plain cells skip all other checks.
        version = self._version() or Version(self)
        if (
            type(start) is not tuple
            or type(exit) is not tuple
            or limit is not None
            or fewest_turns is not False
            or (way := self._core.route_between(start, exit, True, threads)) is False
        ):
            wanted = True, flag("fewest_turns", fewest_turns), _limit(limit)
            way = self._core.route(self._ends(start, exit), wanted, threads)
        if way is None:
            return None
        return Route(version, int(way[0]) if self._counts_moves else way[0], way[1], way[2], way[3])

    def distance(
        self,
        start: End | None = None,
        exit: End | None = None,
        *,
        limit: float | None = None,
        threads: int | None = None,
    ) -> float:
        """The length of `route`, which is faster to find alone. Infinite if there is no route.

        >>> Maze.parse("S#E").distance()
        inf
        """
        if (
            type(start) is not tuple
            or type(exit) is not tuple
            or limit is not None
            or (way := self._core.route_between(start, exit, False, threads)) is False
        ):
            way = self._core.route(self._ends(start, exit), (False, False, _limit(limit)), threads)
        return self._length(way[0]) if way else math.inf

    def set(self, cells: End, *, floor: bool | None = None, cost: float | None = None) -> None:
        """Changes some cells in place. Routes and figures from before keep the maze as it was.

        >>> maze = Maze(np.ones((2, 3), bool))
        >>> maze.set((0, 1), floor=False)
        >>> maze.distance((0, 0), (0, 2))
        4
        >>> maze.set(np.s_[1, :], cost=3)
        >>> maze.distance((0, 0), (0, 2))
        10.0

        Args:
            cells: In any form that an end takes. They may be rock, or none at all.
            floor: Whether they are to be floor. Floor that is closed keeps its cost.
            cost: Their cost, which by itself opens no rock. Infinity makes them rock. In a maze
                without costs, all other cells then cost 1.
        """
        if floor is None and cost is None:
            raise TypeError("give floor, cost or both")
        floor = None if floor is None else flag("floor", floor)
        cost = None if cost is None else amount("cost", cost)
        region = to_end(self._core, "cells", cells, may_be_rock=True, may_be_empty=True)
        if version := self._version():
            version.part()
        self._core.set(region, floor, cost)
        if cost is not None and self._cost_rule is None and self._core.has_costs():
            self._cost_rule, self._counts_moves = "enter", False

    def within(
        self, start: End | None, limit: float, *, threads: int | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The cells no further than `limit` from `start`, and their distances, nearest first.

        The time follows the number of cells, and not the size of the maze.

        >>> cells, distances = Maze([[1, 1, 1, 1]]).within((0, 1), 1)
        >>> cells.tolist(), distances.tolist()
        ([[0, 1], [0, 0], [0, 2]], [0.0, 1.0, 1.0])
        """
        return self._core.within(self._end("start", start), amount("limit", limit), threads)

    def distances(
        self,
        starts: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        *,
        queries: File | None = None,
        limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """The distance from each start to its own exit: infinite where there is no route.

        The pairs are shared among the cores, and one search serves those that share an end.

        >>> Maze([[1, 1, 0, 1]]).distances([(0, 0), (0, 3)], [(0, 1), (0, 1)])
        array([ 1., inf])

        Args:
            starts: A cell in each row, or one cell for all the pairs.
            exits: The same.
            queries: In their place, a Moving AI scenario, or a file with lines of `FROM TO`.
                A scenario has 8 or 26 neighbours, unless the maze was given `neighbours`.
        """
        pairs = self._queries(starts, exits, queries)
        return self._for(pairs)._core.distances(pairs, _limit(limit), threads)

    def routes(
        self,
        starts: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        *,
        queries: File | None = None,
        limit: float | None = None,
        fewest_turns: bool = False,
        threads: int | None = None,
    ) -> list[Route | None]:
        """As `distances`, but gives each route, or None.

        >>> [route.path for route in Maze([[1, 1, 1]]).routes((0, 1), [(0, 0), (0, 2)])]
        ['W', 'E']
        """
        pairs = self._queries(starts, exits, queries)
        maze = self._for(pairs)
        version = maze._version() or Version(maze)
        wanted = True, flag("fewest_turns", fewest_turns), _limit(limit)
        return [maze._route(version, way) for way in maze._core.routes(pairs, wanted, threads)]

    def field(
        self, start: End | None = None, *, limit: float | None = None, threads: int | None = None
    ) -> NDArray[Any]:
        """Every cell's distance from the nearest cell of `start`, as far as `limit`.

        Where moves are counted, it is int32 with -1 where unreached. Where lengths can be
        fractions, it is float32 with infinity there.

        >>> Maze([[1, 1, 0], [0, 1, 1]]).field((0, 0))
        array([[ 0,  1, -1],
               [-1,  2,  3]], dtype=int32)
        """
        ends = self._end("start", start), None
        field = np.empty(self.shape, np.int32 if self._counts_moves else np.float32)
        self._core.fill_field(ends, field.ravel(), _limit(limit), threads)
        return field

    def nearest(
        self, starts: End | None = None, *, limit: float | None = None, threads: int | None = None
    ) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """The number of every cell's nearest start, or -1, and its distance as `field` gives it.

        Both come from one search. Of two starts that are as near, the earlier one counts.

        >>> labels, distances = Maze([[1, 1, 1, 1, 1]]).nearest([(0, 4), (0, 0)])
        >>> labels.tolist(), distances.tolist()
        ([[1, 1, 0, 0, 0]], [[0, 1, 2, 1, 0]])

        Args:
            starts: Cells, or a list of masks and indices, which are numbered from 0 as given. The
                floor cells of a single mask or index are numbered in row-major order.
        """
        labels = np.empty(self.shape, np.int32)
        field = np.empty(self.shape, np.int32 if self._counts_moves else np.float32)
        out = labels.ravel(), field.ravel()
        self._core.fill_nearest(self._numbered(starts), out, _limit(limit), threads)
        return labels, field

    def matrix(
        self,
        starts: ArrayLike,
        exits: ArrayLike,
        *,
        limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """The distance from every start to every exit, a row for each start: infinite if no route.

        >>> Maze([[1, 1, 1, 0, 1]]).matrix([(0, 0), (0, 4)], [(0, 1), (0, 2), (0, 4)])
        array([[ 1.,  2., inf],
               [inf, inf,  0.]])
        """
        firsts, lasts = to_cells("starts", starts, self.ndim), to_cells("exits", exits, self.ndim)
        table = self._core.matrix(firsts, lasts, _limit(limit), threads)
        return table.reshape(len(firsts), len(lasts))

    def write_field(
        self,
        path: str | os.PathLike[str],
        start: End | None = None,
        *,
        limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        """Writes `field` as `.npy`, or as a `.tif` that lies where the maze's own file does."""
        self._core.write_field(
            (self._end("start", start), None), Path(path), _limit(limit), threads
        )

    def write_geojson(
        self, path: str | os.PathLike[str], routes: Route | Iterable[Route | None]
    ) -> None:
        """Writes routes through this maze as lines in the coordinates of its file."""
        each = [routes] if isinstance(routes, Route) else routes
        ways = [None if route is None else route._parts() for route in each]
        Path(path).write_bytes(self._core.geojson(ways))

    def flow(
        self, exit: End | None = None, *, limit: float | None = None, threads: int | None = None
    ) -> NDArray[np.int8]:
        """For every cell, the step to take toward the nearest exit: what to add to its coordinates.

        The array has the maze's shape and one more axis. It is 0 at an exit, and where no exit can
        be reached within `limit`.

        >>> Maze([[1, 1], [0, 1]]).flow((1, 1)).tolist()
        [[[0, 1], [1, 0]], [[0, 0], [0, 0]]]
        """
        steps = self._core.flow(self._end("exit", exit), _limit(limit), threads)
        return steps.reshape(*self.shape, self.ndim)

    def across(self, axis: int = 0, *, path: bool = False, threads: int | None = None) -> Crossing:
        """Crosses from the first face to the last along `axis`. With `path`, keeps the route.

        Unless the maze has `neighbours`, it is crossed at any angle, and the figures are estimates.

        >>> Maze([[1, 0, 0], [1, 1, 1], [0, 0, 1]], neighbours=4).across(axis=0)
        Crossing(length=4, tortuosity=2.0, reached=5, floor=5, route=None, exact=True)
        """
        axis = whole("axis", axis, -self.ndim, self.ndim - 1) % self.ndim
        way, tortuosity, reached, floor = self._core.across(axis, flag("path", path), threads)
        if way is None:
            return Crossing(None, tortuosity, reached, floor)
        exact, route = way[3], None
        if path:
            # The route belongs to a maze with the rules that it was found under.
            maze = self if exact or self._moves.any_angle else self.with_rules(any_angle=True)
            route = maze._route(maze._version() or Version(maze), way)
        length = self._length(way[0]) if exact else way[0]
        return Crossing(length, tortuosity, reached, floor, route, exact)

    def closest(
        self, start: End | None = None, exit: End | None = None, *, threads: int | None = None
    ) -> Closest | None:
        """If there is no route, the reachable cell that is nearest to an exit; else None.

        The exit may be rock, as when a player clicks on a wall.

        >>> Maze.parse("S..#E").closest()
        Closest(cell=(0, 2), gap=2)
        """
        version = self._version() or Version(self)
        ends = self._end("start", start), self._end("exit", exit, may_be_rock=True)
        found = self._core.closest(ends, threads)
        if not found or not (route := self._route(version, found[1])):
            return None
        closest = Closest(route.exit, found[0])
        closest.route = route
        return closest

    def check(
        self,
        answer: Route | ArrayLike | None,
        start: End | None = None,
        exit: End | None = None,
        *,
        notation: Notation = "compass",
    ) -> Verdict:
        """Judges someone's answer. Moves are replayed, so any shortest route is right.

        >>> print(Maze.parse("S.#\\n#.E").check("SEE"))
        wrong: move 1 (S from 0,0) hits rock

        Args:
            answer: A length, moves in `notation`, an array of cells, or None for no route.
        """
        line, notation = self._line(answer, notation)
        return Verdict(*self._core.check(self._ends(start, exit), line, notation))

    def figure(
        self,
        start: End | None = None,
        exit: End | None = None,
        *,
        field: bool = False,
        nearest: bool = False,
        moves: Route | ArrayLike | None = None,
        notation: Notation = "compass",
    ) -> Figure:
        """A picture of the route, or of what can be reached if there is none.

        >>> Maze.parse("S.#E").figure().image("svg").startswith(b"<svg")
        True

        Args:
            field: Colour each cell by its distance: of a volume, the middle level. Needs no exit.
            nearest: Colour each cell by its nearest start, as `nearest` numbers them. Takes no
                exit and no moves.
            moves: Someone's answer, as for `check`, to draw as far as it goes.
        """
        if flag("nearest", nearest):
            if exit is not None or moves is not None:
                raise TypeError("with nearest, give no exit and no moves")
            again = partial(self._copy().figure, start, nearest=True)
            return Figure(self._core.figure_of_nearest(self._numbered(start)), again)
        has_field = flag("field", field)
        is_endless = has_field and exit is None
        ends = (self._end("start", start), None) if is_endless else self._ends(start, exit)
        line, notation = (None, notation) if moves is None else self._line(moves, notation)
        remake = partial(
            self._copy().figure, start, exit, field=field, moves=line, notation=notation
        )
        return Figure(self._core.figure(ends, has_field, line, notation), remake)

    def _ends(self, start: End | None, exit: End | None) -> tuple[_End, _End]:
        return self._end("start", start), self._end("exit", exit)

    def _end(self, name: str, end: End | None, *, may_be_rock: bool = False) -> _End:
        if end is not None:
            return to_end(self._core, name, end, may_be_rock=may_be_rock)
        if not self._core.has_ends()[name == "exit"]:
            why = f"\n{self._lack}" if self._lack else ""
            raise ValueError(f"this maze has no {name} of its own, so `{name}` must be given{why}")
        return None

    def _numbered(self, starts: End | None) -> "_native._Numbered":
        if starts is not None:
            return to_numbered(self._core, "starts", starts)
        self._end("start", None)
        return []

    def _length(self, length: float) -> float:
        return int(length) if self._counts_moves else length

    def _route(self, version: Version, way: "_native._Way") -> Route | None:
        return Route(version, self._length(way[0]), *way[1:]) if way else None

    def _queries(
        self, starts: ArrayLike | None, exits: ArrayLike | None, queries: File | None
    ) -> Source | tuple[NDArray[np.int64], NDArray[np.int64]]:
        if queries is not None and starts is None and exits is None:
            return source("queries", queries)
        if queries is not None or starts is None or exits is None:
            raise TypeError("give starts and exits, or else queries")
        firsts, lasts = to_cells("starts", starts, self.ndim), to_cells("exits", exits, self.ndim)
        if len(firsts) == len(lasts):
            return firsts, lasts
        if len(firsts) == 1:
            return firsts.repeat(len(lasts), axis=0), lasts
        if len(lasts) == 1:
            return firsts, lasts.repeat(len(firsts), axis=0)
        raise ValueError(f"starts has {len(firsts)} cells, but exits has {len(lasts)}")

    def _for(self, queries: Source | tuple[NDArray[np.int64], NDArray[np.int64]]) -> "Maze":
        """This maze, or one with the diagonal moves that a scenario's lengths assume."""
        is_file = not isinstance(queries, tuple) or isinstance(queries[0], str)
        is_open = is_file and self._moves.neighbours is None and not self._moves.any_angle
        if is_open and self._core.is_scenario(cast(Source, queries)):
            return self.with_rules(neighbours=26)
        return self

    def _line(self, answer: object, notation: Notation) -> tuple[str, Notation]:
        text("notation", notation)
        if (line := claim(answer)) is not None:
            return line, notation
        if self._moves.any_angle:
            points = answer.points if isinstance(answer, Route) else real_array("answer", answer)
            rows = np.atleast_2d(points).tolist()
        else:
            cells = answer.cells if isinstance(answer, Route) else answer
            rows = to_cells("answer", cells, self.ndim).tolist()
        return " ".join(",".join(map(str, row)) for row in rows), "cells"
