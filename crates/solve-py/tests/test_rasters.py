"""Rasters that GDAL wrote are read as GDAL reads them, and measured as scikit-image does."""

import json
import os
import pickle
import subprocess

import numpy as np
import pyogrio.raw
import pytest
import rasterio
import rasterio.warp
import tifffile
from rasterio.control import GroundControlPoint
from rasterio.enums import ColorInterp, Resampling
from rasterio.transform import Affine
from skimage.graph import MCP_Geometric

from solve import Maze

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

SHAPE = 37, 53
NORTH_UP = Affine(30, 0, 500_000, 0, -20, 5_200_000)
LEAST_COST = {"costs": "mean", "neighbours": 8, "cut_corners": True}


@pytest.fixture
def missing(random):
    cells = random.random(SHAPE) < 0.2
    cells[0, 0] = False
    return cells


def create(path, dtype, **profile):
    usual = {"driver": "GTiff", "count": 1, "crs": "EPSG:32633", "transform": NORTH_UP}
    return rasterio.open(path, "w", height=SHAPE[0], width=SHAPE[1], dtype=dtype, **usual | profile)


def assert_read_as_by_gdal(path):
    with rasterio.open(path) as raster:
        costs = raster.read(1, masked=True).astype(float) * raster.scales[0] + raster.offsets[0]
        spacing = raster.res[::-1]
    search = MCP_Geometric(costs.filled(np.inf), sampling=spacing)
    expected, _ = search.find_costs([(0, 0)])
    maze = Maze.read(path, **LEAST_COST)
    for read in maze, pickle.loads(pickle.dumps(maze)):
        assert np.array_equal(read.floor, ~np.ma.getmaskarray(costs))
        np.testing.assert_allclose(read.field((0, 0)), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("dtype", "no_data"),
    [
        ("uint8", 0),
        ("int8", -128),
        ("uint16", 65535),
        ("int16", -9999),
        ("uint32", 2**32 - 1),
        ("int32", -(2**31)),
        ("float32", np.nan),
        ("float32", -9999.9),
        ("float32", float(np.finfo("f4").min)),
        ("float64", float(np.finfo("f8").min)),
        ("float64", 1e20),
    ],
)
@pytest.mark.parametrize(
    "storage",
    [
        {},
        {"compress": "zstd", "predictor": 2, "tiled": True, "blockxsize": 16, "blockysize": 16},
        {"compress": "lzma", "endianness": "big", "bigtiff": "yes"},
        {"driver": "COG"},
    ],
)
def test_no_data_is_rock(dtype, no_data, storage, missing, random, tmp_path):
    values = np.where(missing, no_data, random.integers(1, 99, SHAPE)).astype(dtype)
    with create(tmp_path / "a.tif", dtype, nodata=no_data, **storage) as raster:
        raster.write(values, 1)
    assert_read_as_by_gdal(tmp_path / "a.tif")
    floor = Maze.read(tmp_path / "a.tif", wall="1-9").floor
    assert np.array_equal(floor, ~missing & (values > 9))


@pytest.mark.parametrize("is_internal", [True, False])
def test_a_mask_band_is_rock_inside_the_file_or_beside_it(is_internal, missing, random, tmp_path):
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_internal),
        create(tmp_path / "a.tif", "int16") as raster,
    ):
        raster.write(np.where(missing, -5, random.integers(1, 99, SHAPE)), 1)
        raster.write_mask(~missing)
        raster.build_overviews([2, 4], Resampling.nearest)
    assert_read_as_by_gdal(tmp_path / "a.tif")


@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_alpha_zero_is_rock(dtype, interleave, missing, random, tmp_path):
    with create(tmp_path / "a.tif", dtype, count=2, interleave=interleave) as raster:
        raster.colorinterp = ColorInterp.gray, ColorInterp.alpha
        raster.write(random.integers(1, 99, SHAPE), 1)
        raster.write(~missing * np.iinfo(dtype).max, 2)
    assert_read_as_by_gdal(tmp_path / "a.tif")


@pytest.mark.parametrize("profile", [{}, {"profile": "baseline"}, {"driver": "AAIGrid"}])
def test_scale_and_offset_make_the_costs(profile, missing, random, tmp_path):
    with create(tmp_path / "a.dat", "int16", nodata=-32768, **profile) as raster:
        raster.write(np.where(missing, -32768, random.integers(-99, 99, SHAPE)), 1)
        raster.scales, raster.offsets = [0.01], [1.5]
    assert_read_as_by_gdal(tmp_path / "a.dat")


def test_the_tiles_that_a_sparse_file_leaves_out_are_rock(tmp_path):
    tiles = {"tiled": True, "blockxsize": 16, "blockysize": 16, "sparse_ok": True}
    with create(tmp_path / "a.tif", "float32", nodata=-1, **tiles) as raster:
        raster.write(np.ones((16, 16)), 1, window=((0, 16), (0, 16)))
    assert_read_as_by_gdal(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ({"crs": "EPSG:4326", "transform": Affine(0.5, 0, 10, 0, -0.5, 50)}, "in degrees"),
        ({"crs": "+proj=longlat +a=3396190 +b=3376200"}, "in degrees"),
        ({"crs": "EPSG:4269", "driver": "AAIGrid"}, "in degrees"),
        ({"crs": None, "transform": Affine(0.001, 0, 10, 0, -0.001, 50)}, "may be in degrees"),
        ({"crs": None, "transform": Affine(0.25, 0, -180, 0, -0.25, 90)}, "may be in degrees"),
        ({"crs": None, "transform": Affine(0.001, 0, 0, 0, -0.001, 50)}, "may be in degrees"),
        ({"transform": Affine(30, 9, 0, 0, -30, 0)}, "not rectangles"),
        ({"transform": None, "gcps": [GroundControlPoint(0, 0, 1, 2)] * 3}, "control points"),
    ],
)
def test_cells_with_no_one_size_need_a_spacing(profile, cause, tmp_path):
    with create(tmp_path / "a.dat", "uint8", **profile) as raster:
        raster.write(np.ones(SHAPE), 1)
    with pytest.raises(ValueError, match=f"(?s){cause}.*spacing"):
        Maze.read(tmp_path / "a.dat", costs="enter")
    assert Maze.read(tmp_path / "a.dat", wall=0, spacing=(2, 3)).distance((0, 0), (1, 1)) == 5
    assert Maze.read(tmp_path / "a.dat", wall=0, unit_moves=True).distance((0, 0), (1, 1)) == 2


@pytest.mark.parametrize("interleave", ["pixel", "band"])
def test_several_bands_are_refused(interleave, random, tmp_path):
    with create(tmp_path / "a.tif", "float32", count=3, interleave=interleave) as raster:
        raster.write(random.random((3, *SHAPE)))
    with pytest.raises(ValueError, match="band"):
        Maze.read(tmp_path / "a.tif", costs="enter")


CUSTOM = "+proj=aea +lat_0=30 +lon_0=10 +lat_1=43 +lat_2=62 +x_0=7 +y_0=9 +datum=WGS84 +units=m"
TURNED = Affine.translation(500_000, 5_200_000) @ Affine.rotation(30) @ Affine.scale(30, -20)


@pytest.mark.parametrize(
    ("profile", "tags"),
    [
        ({}, {}),
        ({}, {"AREA_OR_POINT": "Point"}),
        ({"transform": TURNED}, {}),
        ({"transform": TURNED}, {"AREA_OR_POINT": "Point"}),
        ({"transform": Affine(30, 0, 500_000, 0, 20, 5_200_000)}, {}),
        ({"crs": "EPSG:2263"}, {}),
        ({"crs": CUSTOM}, {}),
        ({"crs": CUSTOM.replace("aea", "lcc")}, {}),
        ({"crs": "+proj=tmerc +lon_0=13 +k=0.9992 +x_0=400000 +datum=WGS84"}, {}),
        ({"crs": "+proj=sinu +R=6371007.181"}, {}),
        ({"driver": "AAIGrid"}, {}),
        ({"profile": "baseline"}, {}),
        ({"crs": "EPSG:3857", "geotiff_keys_flavor": "ESRI_PE"}, {}),
    ],
)
def test_what_is_written_lies_where_the_raster_does(profile, tags, missing, random, tmp_path):
    missing[-3:], missing[:, :3] = False, False
    with create(tmp_path / "a.dat", "float32", nodata=-9999, **profile) as raster:
        raster.write(np.where(missing, -9999, random.integers(1, 99, SHAPE)), 1)
        raster.update_tags(**tags)
    assert_read_as_by_gdal(tmp_path / "a.dat")
    maze = Maze.read(tmp_path / "a.dat", **LEAST_COST)
    with rasterio.open(tmp_path / "a.dat") as raster:
        crs, transform = raster.crs, raster.transform
    start, exit = (maze.cell_at(*transform @ at) for at in [(0.01, 0.99), (52.99, 36.01)])
    assert (start, exit) == ((0, 0), (36, 52))
    route = maze.route(start, exit)
    centres = rasterio.transform.xy(transform, *route.cells.T)
    np.testing.assert_allclose(route.world, np.transpose(centres), rtol=0, atol=1e-6)

    maze.write_field(tmp_path / "field.tif", start)
    with rasterio.open(tmp_path / "field.tif") as field:
        assert_same_system(field.crs, crs)
        assert field.transform.almost_equals(transform)
        assert np.array_equal(field.read(1, masked=True).filled(np.inf), maze.field(start))
        assert np.array_equal(field.read_masks(1) == 0, np.isinf(maze.field(start)))

    maze.write_geojson(tmp_path / "routes.geojson", [None, route])
    meta, _, [line], fields = pyogrio.raw.read(tmp_path / "routes.geojson")
    assert_same_system(meta["crs"], crs)
    # Nine bytes of well-known binary come before the points.
    points = np.frombuffer(line[9:]).reshape(-1, 2)
    np.testing.assert_allclose(points, route.world, rtol=0, atol=1e-6)
    properties = {name: value for name, [value] in zip(meta["fields"], fields, strict=True)}
    assert (properties["case"], properties["length"]) == (2, pytest.approx(route.length))


def assert_same_system(one, other):
    """Two systems may have other names, and still put every point in the same place."""
    xs, ys = [400_000, 900_000], [200_000, 5_000_000]
    moved = rasterio.warp.transform(one, other, xs, ys)
    np.testing.assert_allclose(moved, [xs, ys], rtol=0, atol=1e-3)


@pytest.mark.parametrize("no_data", [9.96921e36, 9999.9])
def test_no_data_that_is_rounded_in_a_grid_is_rock(no_data, missing, random, tmp_path):
    with create(tmp_path / "a.asc", "float32", driver="AAIGrid", nodata=no_data) as raster:
        raster.write(np.where(missing, no_data, random.integers(1, 99, SHAPE)), 1)
    assert_read_as_by_gdal(tmp_path / "a.asc")


GRID = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 20\ncellsize 0.01\n{}1 1"


@pytest.mark.parametrize("system", ["", "+proj=longlat +datum=WGS84", "EPSG:4326"])
def test_degrees_are_not_taken_for_lengths_whatever_a_prj_says(system, tmp_path):
    (tmp_path / "a.prj").write_text(system)
    (tmp_path / "a.asc").write_text(GRID.format(""))
    with pytest.raises(ValueError, match="in degrees"):
        Maze.read(tmp_path / "a.asc", costs="enter")


def test_a_grid_is_placed_by_its_header_as_gdal_places_it(tmp_path):
    system = rasterio.crs.CRS.from_epsg(32633)
    (tmp_path / "a.prj").write_text(system.to_wkt(), "utf-8-sig")
    (tmp_path / "a.asc").write_text(GRID.format("dx 5\ndy 7\n"))
    moved = "<PAMDataset><GeoTransform>1,2,0,3,0,-2</GeoTransform></PAMDataset>"
    (tmp_path / "a.asc.aux.xml").write_text(moved)
    maze = Maze.read(tmp_path / "a.asc", costs="enter")
    route = maze.route((0, 0), (0, 1))
    with rasterio.open(tmp_path / "a.asc") as raster:
        np.testing.assert_allclose(route.world, [raster.xy(0, 0), raster.xy(0, 1)])
    maze.write_geojson(tmp_path / "a.json", route)
    assert_same_system(pyogrio.read_info(tmp_path / "a.json")["crs"], system)

    (tmp_path / "a.asc").write_text(GRID.format("cellsize 2\n"))
    with pytest.raises(ValueError, match="a second cellsize"):
        Maze.read(tmp_path / "a.asc", costs="enter")


def write_tiff(path, keys, tags=(), **options):
    directory = [1, 1, 0, len(keys), *(n for key in sorted(keys) for n in (key, 0, 1, keys[key]))]
    placed = [(33550, "d", 3, (30, 30, 0)), (33922, "d", 6, (0, 0, 0, 5e5, 52e5, 0))]
    tags = [*placed, (34735, "H", len(directory), directory), *tags]
    tifffile.imwrite(path, np.array([[1, 1, 7]], "f4"), extratags=tags, **options)
    return Maze.read(path, costs="enter")


@pytest.mark.parametrize("override", [{3076: 9002}, {2048: 4230}])
def test_a_code_that_other_keys_override_is_not_named(override, tmp_path):
    maze = write_tiff(tmp_path / "a.tif", {1024: 1, 3072: 32633} | override)
    maze.write_geojson(tmp_path / "a.json", maze.route((0, 0), (0, 1)))
    assert "32633" not in (tmp_path / "a.json").read_text()


def test_other_tags_beside_the_keys_count_as_in_gdal(tmp_path):
    keys, path = {1024: 1, 3072: 32633}, tmp_path / "a.tif"
    maze = write_tiff(path, keys, imagej=True, resolution=(2, 2), metadata={"unit": "um"})
    assert maze.distance((0, 0), (0, 1)) == 30
    item = '<GDALMetadata><Item name="NODATA_VALUES">7</Item></GDALMetadata>'
    assert write_tiff(path, keys, [(42112, "s", 0, item)]).floor.tolist() == [[True, True, False]]


@pytest.mark.parametrize(("free", "occupied"), [(25, 65), (0.65, 0.196)])
def test_thresholds_that_would_open_a_robots_walls_are_refused(free, occupied, tmp_path):
    (tmp_path / "a.pgm").write_text("P2 2 1 255 0 254\n")
    (tmp_path / "a.yaml").write_text(
        "image: a.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        f"free_thresh: {free}\noccupied_thresh: {occupied}\n"
    )
    with pytest.raises(ValueError, match="free_thresh"):
        Maze.read(tmp_path / "a.yaml")


def test_the_nearest_starts_of_a_raster_lie_where_it_does(missing, random, tmp_path):
    starts = [(0, 0), (30, 40), (5, 50)]
    missing[tuple(np.transpose(starts))] = False
    costs = np.where(missing, np.inf, random.random(SHAPE) + 1)
    with create(tmp_path / "a.tif", "float64", nodata=np.inf) as raster:
        raster.write(costs, 1)
    points = [f"--from={x},{y}" for x, y in (NORTH_UP @ (c + 0.5, r + 0.5) for r, c in starts)]
    flags = "dungeon a.tif --costs mean --neighbours 8 --cut-corners --world --nearest n.tif"
    subprocess.run([os.environ["SOLVE_BINARY"], *flags.split(), *points], cwd=tmp_path, check=True)

    each = np.array([MCP_Geometric(costs, sampling=(20, 30)).find_costs([s])[0] for s in starts])
    expected = np.where(np.isinf(each.min(axis=0)), -1, each.argmin(axis=0))
    with rasterio.open(tmp_path / "n.tif") as nearest:
        assert (nearest.crs, nearest.transform) == ("EPSG:32633", NORTH_UP)
        assert np.array_equal(nearest.read(1), expected)
        assert np.array_equal(nearest.read_masks(1) == 0, expected < 0)
    maze = Maze.read(tmp_path / "a.tif", **LEAST_COST)
    labels, distances = maze.nearest(starts)
    assert np.array_equal(labels, expected)
    np.testing.assert_allclose(distances, each.min(axis=0), rtol=1e-6)
    table = each[:, *np.transpose(starts[1:])]
    np.testing.assert_allclose(maze.matrix(starts, starts[1:]), table, rtol=1e-12)


def test_a_world_file_places_a_plain_tiff(tmp_path):
    with (
        rasterio.Env(GDAL_PAM_ENABLED=False),
        create(tmp_path / "a.tif", "uint8", profile="baseline", tfw=True) as raster,
    ):
        raster.write(np.ones(SHAPE), 1)
    route = Maze.read(tmp_path / "a.tif", costs="enter").route((0, 0), (0, 1))
    assert route.world.tolist() == [[500_015, 5_199_990], [500_045, 5_199_990]]


def test_a_point_needs_a_map_that_holds_it(tmp_path):
    with create(tmp_path / "a.tif", "uint8") as raster:
        raster.write(np.ones(SHAPE), 1)
    with pytest.raises(ValueError, match="off the map, which has x from 500000 to 501590"):
        Maze.read(tmp_path / "a.tif", costs="enter").cell_at(15, 47)
    with pytest.raises(ValueError, match="no coordinates"):
        Maze([[1, 1]]).cell_at(0, 0)


def test_the_name_of_a_system_stays_text_in_geojson(tmp_path):
    name = 'LOCAL_CS["a\\"}], </script>",UNIT["x\\",1]]'
    (tmp_path / "a.prj").write_text(name)
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1")
    maze = Maze.read(tmp_path / "a.asc", costs="enter")
    maze.write_geojson(tmp_path / "a.json", maze.route((0, 0), (0, 1)))
    assert json.loads((tmp_path / "a.json").read_text())["crs"]["properties"]["name"] == name
