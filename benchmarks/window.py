"""How long the window stalls, and how soon it cancels: `python -m benchmarks.window PLAN`."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from edufair_desktop.cli import collect_seldom
from edufair_desktop.ui import theme
from edufair_desktop.ui.window import Window

_TICK_MS, _QUIET_TICKS = 5, 80
_CANCEL_AFTER = (0.5, 1.5, 3, 4.5, 6)


def ticks(action: Callable[[], object], until: Callable[[list[float]], bool]) -> list[float]:
    """The moments at which the window could answer, from the action on."""
    moments, loop, timer = [time.perf_counter()], QEventLoop(), QTimer(interval=_TICK_MS)

    def tick() -> None:
        moments.append(time.perf_counter())
        if until(moments):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    return moments


def stall(window: Window, action: Callable[[], object]) -> tuple[float, float]:
    """The longest wait for an answer, and the time until all the work was done."""
    busy = [0]

    def quiet(moments: list[float]) -> bool:
        if window.runner.busy:
            busy[0] = len(moments)
        return len(moments) > busy[0] + _QUIET_TICKS

    moments = ticks(action, quiet)
    return max(map(float.__sub__, moments[1:], moments, strict=False)), moments[busy[0] + 1] - moments[0]


def cancelling(window: Window, after: float) -> float:
    ticks(window.wizard.next.click, lambda moments: moments[-1] - moments[0] > after)
    # This job is next in the queue, so it ends once the run has stopped.
    stopped: list[None] = []
    window.runner.start(lambda _: None, stopped.append, print)
    moments = ticks(window.wizard.back.click, lambda _: bool(stopped))
    stall(window, lambda: None)
    return moments[-1] - moments[0]


def actions(window: Window) -> Iterator[tuple[str, Callable[[], object]]]:
    view = window.results
    students = view.students
    for page in view.pages:
        if page is not view.district:
            yield f"Turn to {page.title}", partial(view.side.go, page)
    yield "Turn back to Students", partial(view.side.go, students)
    yield "Sort by name", lambda: students.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    yield "Filter by school", lambda: students.filters.groups["school"].setCurrentIndex(1)
    yield "Clear the filter", students.filters.clear
    yield "Search", lambda: students.filters.search.setText("an")
    yield "Change the capacity", lambda: view.capacity.amount.setValue(10)
    yield "Open a student", lambda: (students.table.selectRow(0), students.open_button.click())


def shown_window() -> Window:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    collect_seldom()
    theme.apply(QApplication())
    window = Window()
    window.resize(1366, 700)
    window.show()
    window.load_ahead()
    return window


def main(plan_file: Path) -> None:
    window = shown_window()
    print("| action | longest stall, ms | seconds until done |\n| --- | ---: | ---: |")

    def show(name: str, action: Callable[[], object]) -> None:
        longest, whole = stall(window, action)
        print(f"| {name} | {longest * 1000:.0f} | {whole:.2f} |", flush=True)

    show("Read the files", partial(window.open_plan, plan_file))
    for step in ("Outcome", "Columns", "Capacity"):
        show(f"Go on to {step}", window.wizard.next.click)
    slowest = max(cancelling(window, after) for after in _CANCEL_AFTER)
    print(f"| Cancel a run, the slowest of {len(_CANCEL_AFTER)} moments | | {slowest:.2f} |")
    show("Make the lists", window.wizard.next.click)
    for name, action in actions(window):
        show(name, action)
    window.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as preferences:
        os.environ["XDG_CONFIG_HOME"] = preferences
        main(Path(sys.argv[1]))
