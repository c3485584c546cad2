"""Compiled loops, and the threads that run them.

Kernels release the GIL and plain threads drive them. Unlike numba's own parallel layer, that is safe when
several web requests classify at once, and after a fork.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import blake2b
from math import ceil
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS: int = min(numba.config.NUMBA_NUM_THREADS, 8)  # type: ignore[attr-defined]


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first use, and cache beside the source or, in a read-only install, in the user's cache.

    A kernel may use the kernels, constants and tuples of its own folder, and `Rows`.
    """
    # numba compiles those in, yet watches only the kernel's own file. It names the cache by `__qualname__`.
    function.__qualname__ += f"_{_digest_of(Path(inspect.getfile(function)).parent)}"
    options |= {"nogil": True, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Nowhere to write: compile in every process.
        return cast(Function, numba.njit(**options)(function))


@cache
def _digest_of(folder: Path) -> str:
    sources = [Path(__file__), Path(__file__).with_name("rows.py"), *sorted(folder.glob("*.py"))]
    return blake2b(b"".join(map(Path.read_bytes, sources)), digest_size=4).hexdigest()


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates and returns no array, and so need not count references to those it is given."""
    return kernel(function, _nrt=False)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map` on all cores. Work not yet begun is dropped when the caller stops early."""
    items = list(items)
    if len(items) < 2 or THREADS < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(work, items)


def together(*steps: Callable[[], Any]) -> list[Any]:
    return list(in_threads(lambda step: step(), steps))


def even_spans(total: int, least: int, most: int) -> list[slice]:
    """Small spans fit the cache, but threads need few: each kernel ends in a wait for the GIL."""
    if THREADS < 2:
        return spans(total, least)
    count = THREADS * ceil(total / (THREADS * most))
    return spans(total, max(ceil(total / max(count, 1)), least))


def spans(total: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]
