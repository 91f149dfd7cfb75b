"""The ways to say where a route starts or ends."""

from collections.abc import Sequence
from types import EllipsisType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve import _arrays, _native
from solve._arguments import real_array

Index: TypeAlias = slice | EllipsisType | tuple[int | slice | EllipsisType, ...]
End: TypeAlias = ArrayLike | Index | Sequence[ArrayLike | Index]
Part: TypeAlias = NDArray[np.int64] | _native.Maze | str

FORMS = "a cell, an array of cells, a boolean mask, or an index such as numpy.s_[0, :]"


class NoCellError(ValueError):
    """A mask, an index or an array names no cell."""


def to_end(
    maze: _native.Maze,
    name: str,
    end: Any,
    *,
    may_be_rock: bool = False,
    may_be_empty: bool = False,
) -> tuple[int, ...] | _native.Region:
    if type(end) is tuple and 2 <= len(end) <= 3:
        for index in end:
            if type(index) is not int and not isinstance(index, np.integer):
                break
        else:
            return end
    is_union = isinstance(end, list | tuple) and not _is_index(end) and any(map(_is_region, end))
    shape, parts = tuple(maze.sides()), []
    for part in end if is_union else [end]:
        try:
            parts.append(_part(name, part, shape))
        except NoCellError as error:
            if not may_be_empty:
                raise ValueError(*error.args) from None
    return maze.region(name, parts, may_be_rock)


def to_numbered(
    maze: _native.Maze, name: str, starts: Any
) -> NDArray[np.int64] | list[tuple[int, ...] | _native.Region]:
    """Starts that each get a number: the items of a list of regions, or else single cells."""
    if isinstance(starts, list | tuple) and not _is_index(starts) and any(map(_is_region, starts)):
        return [to_end(maze, f"{name}[{number}]", end) for number, end in enumerate(starts)]
    if _is_index(starts) or isinstance(starts, str) or real_array(name, starts).dtype.kind == "b":
        cells = np.unique(maze.cells(to_end(maze, name, starts)), axis=0)
    else:
        cells = to_cells(name, starts, len(maze.sides()))
    if not len(cells):
        raise ValueError(f"{name} has no floor cell")
    return np.ascontiguousarray(cells)


def to_cells(name: str, value: Any, axes: int) -> NDArray[np.int64]:
    """One cell or many, a row each."""
    if type(value) is tuple and len(value) == axes and all(type(v) is np.ndarray for v in value):
        value = _from_coordinates(name, value)
    cells = real_array(name, value)
    if cells.shape == (0,):
        return np.empty((0, axes), np.int64)
    if cells.dtype.kind not in "iu":
        raise TypeError(f"the coordinates in {name} must be whole numbers, not {cells.dtype}")
    if cells.ndim not in (1, 2) or cells.shape[-1] not in (2, 3):
        raise ValueError(
            f"{name} must be a cell of {axes} coordinates, or an array with a cell in each row, "
            f"but its shape is {cells.shape}"
        )
    if cells.dtype.kind == "u" and cells.max(initial=0) >= 2**63:
        raise ValueError(f"{name} holds {cells.max()}, which is outside the maze")
    return np.require(np.atleast_2d(cells), np.int64, ["C", "A"])


def _from_coordinates(name: str, arrays: tuple[NDArray[Any], ...]) -> Any:
    """A tuple of arrays may be what `numpy.nonzero` gives, or may be cells."""
    if {array.shape for array in arrays} == {(len(arrays),)}:
        raise ValueError(
            f"the arrays in {name} could be cells or could be axes; "
            "give a list of cells, or use numpy.argwhere in place of numpy.nonzero"
        )
    return np.stack(arrays, axis=-1) if len({array.shape for array in arrays}) == 1 else arrays


def _is_index(end: object) -> bool:
    parts = end if isinstance(end, tuple) else (end,)
    return any(isinstance(part, slice | EllipsisType) for part in parts)


def _is_region(end: object) -> bool:
    return _is_index(end) or isinstance(end, str) or (isinstance(end, np.ndarray) and end.ndim > 1)


def _part(name: str, end: Any, shape: tuple[int, ...]) -> Part:
    if isinstance(end, str):
        return end
    if _is_index(end):
        return _indexed(name, end if isinstance(end, tuple) else (end,), shape)
    array = real_array(name, end)
    if array.ndim == 0:
        raise TypeError(f"{name} must be {FORMS}")
    if array.dtype.kind == "b":
        if array.shape != shape:
            raise ValueError(f"the mask {name} has shape {array.shape}, but the maze has {shape}")
        if not array.any():
            raise NoCellError(f"the mask {name} has no True cell")
        return _arrays.to_maze(name, array, None, costs=False)
    if array.shape == shape and shape[1:] != (2,):
        raise TypeError(f"{name} has the maze's shape, but a mask must be boolean")
    if not array.size:
        raise NoCellError(f"{name} has no cell")
    return to_cells(name, end, len(shape))


def _indexed(name: str, index: tuple[Any, ...], shape: tuple[int, ...]) -> Part:
    """A box as text, which takes no memory, and any other index as a mask."""
    try:
        chosen = np.broadcast_to(False, shape)[index]
    except (IndexError, ValueError) as error:
        raise ValueError(f"{name} does not fit a maze of shape {shape}: {error}") from None
    except TypeError as error:
        raise TypeError(f"in {name}, {error}") from None
    if not chosen.size:
        raise NoCellError(f"{name} has no cell in a maze of shape {shape}")
    words: list[str] = []
    for part in index:
        if part is Ellipsis:
            words += ":" * (len(shape) - len(index) + 1)
        elif isinstance(part, slice) and part.step in (None, 1):
            words.append("{}:{}".format(*part.indices(shape[len(words)])))
        elif type(part) is int or isinstance(part, np.integer):
            words.append(str(part))
        else:
            mask = np.zeros(shape, bool)
            mask[index] = True
            return _arrays.to_maze(name, mask, None, costs=False)
    return ",".join([*words, *":" * (len(shape) - len(words))])
