"""Every row of the manual's tables from another library's call to ours is run, on seeded inputs.

A row is their code, our code or command-line arguments, and a claim that is a key of `CLAIMS`.
"""

import os
import re
import subprocess
from pathlib import Path

import dijkstra3d
import numpy as np
import pyastar2d
import pytest
import skfmm
import tcod.path
from scipy import ndimage
from skimage import graph

from solve import Maze

DOCS = Path(__file__).parents[2] / "solve/docs"
PAGES = {page.name: page.read_text("utf-8") for page in sorted(DOCS.glob("*.md"))}
TABLE = re.compile(r"^\| Their call \|.*\n.*\n((?:\|.*\n)+)", re.MULTILINE)
ROWS = [
    (name, row)
    for name, page in PAGES.items()
    for table in TABLE.findall(page)
    for row in table.splitlines()
]
LIBRARIES = {
    "np": np,
    "dijkstra3d": dijkstra3d,
    "pyastar2d": pyastar2d,
    "skfmm": skfmm,
    "tcod": tcod,
    "MCP": graph.MCP,
    "MCP_Geometric": graph.MCP_Geometric,
    "route_through_array": graph.route_through_array,
    "Maze": Maze,
}


def inputs(page, seed):
    """The variables that a page's rows may use. Games are flat, and the rest are volumes."""
    random = np.random.default_rng(seed)
    shape = (31, 24) if page == "queries.md" else (14, 17, 12)
    regions, _ = ndimage.label(random.random(shape) > 0.25)
    mask = regions > 0
    joined = np.argwhere(regions == np.bincount(regions[mask]).argmax()).tolist()
    a, b, other = (tuple(joined[at]) for at in (0, -1, len(joined) // 50))
    cost = np.where(mask, random.integers(1, 9, shape), 0).astype(np.int32)
    costs = np.where(mask, random.uniform(1, 9, shape), np.inf).astype(np.float32)

    # Estimates agree only where the detail is coarse: round a box, and over smooth speeds.
    phi, rock = np.ones(shape), np.zeros(shape, bool)
    phi[a], rock[4:8, 3:12] = 0, True
    speed = 1.5 + 0.5 * np.sin(np.indices(shape).sum(axis=0) / 9 + seed)

    rules = re.search(r"`D = (dict\(.*?\))`", PAGES[page])
    return LIBRARIES | {
        "D": rules and eval(rules[1]),
        "a": a,
        "b": b,
        "starts": [a, other],
        "cell": tuple(np.argwhere(mask if seed % 2 else ~mask)[0].tolist()),
        "s": (1.5, 1, 0.7),
        "d": 9,
        "mask": mask,
        "cost": cost,
        "costs": costs,
        "weights": costs,
        "dist": tcod.path.maxarray(shape),
        "maze": Maze.from_costs(cost, wall=0),
        "phi": phi,
        "rock": rock,
        "speed": speed,
        "slowness": 1 / speed,
    }


def run(code, names):
    """The value of the last of the statements, which `;` divides."""
    *steps, last = code.split("; ")
    exec("\n".join(steps), names)  # noqa: S102
    return eval(last, names)


def our_field(ours, names):
    """Runs Python, or else the command in the current folder."""
    file, *flags = ours.split()
    if not file.endswith(".npy"):
        return run(ours, names)
    if "SOLVE_BINARY" not in os.environ:
        pytest.skip("SOLVE_BINARY does not name the command")
    np.save(file, names[file.removesuffix(".npy")])
    ends = ["--from", ",".join(map(str, names["a"])), "--field", "field.npy"]
    subprocess.run([os.environ["SOLVE_BINARY"], "dungeon", file, *flags, *ends], check=True)
    return np.load("field.npy")


def their_field(theirs, names):
    """With infinity where a library masks a cell, or leaves the largest integer in it."""
    field = np.ma.filled(run(theirs, names), np.inf)
    return np.where(field == np.iinfo(np.int32).max, np.inf, field)


def the_same_distances(theirs, ours, names):
    np.testing.assert_allclose(our_field(ours, names), their_field(theirs, names), rtol=1e-5)


def a_close_estimate(theirs, ours, names):
    fields = [our_field(ours, names), their_field(theirs, names)]
    if "narrow=d" in theirs:
        # A cell near the limit may be within it for only one of the two.
        assert all(field[np.isfinite(field)].max() <= names["d"] for field in fields)
        fields = np.minimum(fields, names["d"])
    np.testing.assert_allclose(*fields, atol=1)


def both_routes(theirs, ours, names):
    """Their cells and ours, each from its start."""
    routes = [np.array(run(code, names), np.int64) for code in (theirs, ours)]
    if ours.endswith("[1:]"):
        routes = [np.vstack([names["a"], route]) for route in routes]
    return routes


def an_equally_short_route(theirs, ours, names):
    maze, start = re.match(r"(.*)\.routes?\((\w+),", ours).groups()
    for route in both_routes(theirs, ours, names):
        verdict = run(maze, names).check(route, names[start], names["b"])
        assert verdict, verdict


def a_route_as_short_or_shorter(theirs, ours, names):
    lengths = []
    for route in both_routes(theirs, ours, names):
        assert (tuple(route[0]), tuple(route[-1])) == (names["a"], names["b"])
        assert names["mask"][tuple(route.T)].all()
        assert abs(np.diff(route, axis=0)).max() == 1
        lengths.append(np.linalg.norm(np.diff(route, axis=0), axis=1).sum())
    assert lengths[1] <= lengths[0] + 1e-9


def the_same_map(theirs, ours, names):
    exec(f"{theirs}\n{ours}", names)  # noqa: S102
    np.testing.assert_array_equal(names["maze"].floor, names["cost"] > 0)
    field = "dist[b] = 0; tcod.path.dijkstra2d(dist, cost, 1, 0, out=dist)"
    the_same_distances(field, "maze.field(b)", names)


CLAIMS = {
    "the same distances": the_same_distances,
    "a close estimate": a_close_estimate,
    "an equally short route": an_equally_short_route,
    "a route as short or shorter": a_route_as_short_or_shorter,
    "the same map": the_same_map,
}


@pytest.mark.parametrize(("page", "row"), ROWS)
def test_our_call_gives_what_the_row_claims(page, row, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    theirs, ours, claim = re.fullmatch(r"\| `([^`]+)` \| `([^`]+)` \| (.+) \|", row).groups()
    for seed in range(12):
        CLAIMS[claim](theirs, ours, inputs(page, seed))


def test_no_table_row_with_a_call_of_another_library_is_left_out():
    call = re.compile(r"\| `[^`]*\b(dijkstra3d\.|skimage\.|skfmm\.|tcod\.|pyastar2d\.|MCP)")
    lines = [(name, line) for name, page in PAGES.items() for line in page.splitlines()]
    assert [line for line in lines if call.match(line[1]) and line not in ROWS] == []
    assert {page for page, _ in ROWS} >= {"moves-and-costs.md", "python.md", "queries.md"}


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("unit_moves=True, ", ""),
        (", **D", ""),
        ('"mean"', '"enter"'),
        ("spacing=s", "spacing=None"),
    ],
)
def test_a_row_with_a_wrong_rule_fails(right, wrong, tmp_path, monkeypatch):
    rows = [(page, row) for page, row in ROWS if right in row]
    assert rows
    for page, row in rows:
        with pytest.raises(AssertionError):
            test_our_call_gives_what_the_row_claims(
                page, row.replace(right, wrong), tmp_path, monkeypatch
            )


def test_a_mask_makes_negative_costs_rock_as_they_are_in_scikit_image():
    names = inputs("python.md", 0)
    names["costs"] = np.where(names["mask"], names["costs"], -np.arange(1, 13))
    theirs = "MCP_Geometric(costs).find_costs([a])[0]"
    ours = 'Maze.from_costs(costs, "mean", wall=costs < 0, **D).field(a)'
    the_same_distances(theirs, ours, names)
