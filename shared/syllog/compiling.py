"""The one way that a function is compiled by Numba."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., object])


def compiled(function: _Function) -> _Function:
    """Free of Python's lock, and kept on disk for the next start wherever Numba finds a folder to write."""
    try:
        return cast(_Function, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # a read-only install, run by a user with no home
        return cast(_Function, numba.njit(function, nogil=True))
