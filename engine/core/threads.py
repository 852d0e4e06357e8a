"""Using a second core in a way that holds up on a computer that is also doing something else.

The numeric libraries' own threads wait for each other thousands of times a second. With one core taken by another
program, that makes a run several times slower than no threads at all. Whole tasks side by side do not wait.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from importlib import import_module
from threading import Event

from threadpoolctl import threadpool_limits

from engine.core.progress import Progress


def no_library_threads() -> AbstractContextManager[object]:
    # The limit reaches only what is already loaded. XGBoost brings scikit-learn with it.
    import_module("xgboost")
    limit: AbstractContextManager[object] = threadpool_limits(1)
    return limit


def side_by_side[A, B](
    here: Callable[[Progress], A], beside: Callable[[Progress], B], progress: Progress
) -> tuple[A, B]:
    """Only `here` reports progress. If it fails or is cancelled, the other stops too."""
    abandoned = Event()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(beside, Progress(cancelled=lambda: abandoned.is_set() or progress.cancelled()))
        try:
            return here(progress), other.result()
        finally:
            abandoned.set()
