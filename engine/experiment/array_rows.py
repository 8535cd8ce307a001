"""A large matrix's rows as one array: as lists, each number would take four times the room."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import core_schema

MOST_CELLS_IN_LISTS = 200_000


class ArrayRows(Sequence[list[float]]):
    """Reads like a list of lists. Many experiments may share it, so change nothing in it."""

    def __init__(self, array: NDArray[np.float64]) -> None:
        self.array = np.ascontiguousarray(array, np.float64)

    @cached_property
    def name(self) -> str:
        """A hash of the shape and the numbers."""
        digest = hashlib.sha256(repr(self.array.shape).encode())
        digest.update(self.array.data)
        return digest.hexdigest()

    def tolist(self) -> Any:
        return self.array.tolist()

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, place: int | slice) -> Any:
        return self.array[place].tolist()

    def __iter__(self) -> Iterator[list[float]]:
        return (row.tolist() for row in self.array)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.array, dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ArrayRows):
            return np.array_equal(self.array, other.array)
        return isinstance(other, list) and self.tolist() == other


def rows_of(array: NDArray[np.float64], large: bool) -> list[list[float]]:
    """What a field of rows holds for this array."""
    return cast(list[list[float]], ArrayRows(array) if large else array.tolist())


def _schema(lists: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
    usual = handler(lists)
    return core_schema.json_or_python_schema(
        usual,
        core_schema.no_info_wrap_validator_function(
            lambda rows, check: rows if isinstance(rows, ArrayRows) else check(rows), usual
        ),
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda rows: rows.tolist() if isinstance(rows, ArrayRows) else rows
        ),
    )


OR_ARRAY_ROWS = GetPydanticSchema(_schema)
"""Lets a field of rows hold `ArrayRows` too, and writes them as lists."""
