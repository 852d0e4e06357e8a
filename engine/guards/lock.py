"""The demographic lock: a column that says who a student is cannot be made an input."""

from engine.core.findings import Finding, Refusal
from engine.core.text import fold
from engine.plan import roles
from engine.plan.model import Plan, for_column
from engine.reading.cells import stack
from engine.reading.sources import Sources
from engine.reading.vocabulary import Lock, demographic_lock


def check_lock(plan: Plan, sources: Sources) -> list[Finding]:
    """Refuse a plan that lets a demographic column reach the model, and record each doubtful one that was released."""
    findings = []
    for column, role in plan.columns.items():
        if not roles.reaches_model(role):
            continue
        locks = locks_on(plan, sources, column).values()
        lock = next((own for own in ("certain", "doubtful") if own in locks), None)
        reason = for_column(plan.released, column)
        if lock == "certain" or (lock and not reason):
            raise Refusal(f"locked-{lock}", column=column, role=role)
        if lock:
            findings.append(Finding("released", column, {"reason": reason}))
    return findings


def locks_on(plan: Plan, sources: Sources, column: str) -> dict[str, Lock | None]:
    """The lock under each heading that the column has had, since a new heading does not change what it holds."""
    headings = [column]
    for old, new in reversed(list(plan.headings.items())):
        if fold(new) in map(fold, headings):
            headings.append(old)
    cells = stack([table.column(column) for table in sources.all])
    return {heading: demographic_lock(heading, cells) for heading in headings}
