"""From a school's exports to its teachers' lists."""

import engine
from edufair_desktop.self_test.trial import Trial, expect, pdf_text
from engine.reports.reasons import reason_texts

_LEAST_AUC = 0.7


def check_import(trial: Trial) -> str:
    plan, years = trial.plan, trial.results.forecast.years
    suggested = engine.suggest_plan(plan.history, plan.roster)
    expect(suggested.outcome and suggested.columns.items() <= plan.columns.items(), "a column was misunderstood")
    expect(len(years) == len(plan.history) + 1 and all(year.linked for year in years[1:]), "the years are not linked")
    return f"{len(years)} years linked, {len(suggested.columns)} columns recognised"


def check_training(trial: Trial) -> str:
    forecast = trial.results.forecast
    auc = forecast.check.auc.value if forecast.check else 0
    found = f"AUC {auc:.2f} on a year it had not seen"
    expect(forecast.rule is None and auc > _LEAST_AUC, found)
    return found


def check_audit(trial: Trial) -> str:
    forecast, audit = trial.results.forecast, trial.results.fairness
    demographics = set(trial.plan.having("demographic"))
    groups = audit.loc[audit["kind"] == "demographic", "miss_rate"].count()
    expect(groups and demographics <= set(forecast.audited_columns), "a demographic column was not audited")
    expect(demographics.isdisjoint(forecast.model_columns), "a demographic column reached the model")
    return f"miss rates for {groups} demographic groups"


def check_reasons(trial: Trial) -> str:
    roster, texts = trial.results.roster, reason_texts(trial.results.forecast)
    assert roster is not None
    reasons = roster.loc[roster["listed"], "reason_1"]
    explained = sum(reason >= 0 and bool(texts[reason]) for reason in reasons)
    found = f"reasons for {explained} of {len(reasons)} listed students"
    expect(explained > len(reasons) / 2, found)
    return found


def check_printing(trial: Trial) -> str:
    roster, folder = trial.results.roster, trial.folder / "results"
    assert roster is not None
    engine.write_results(trial.results, folder, progress=trial.progress)
    pdf_text((folder / "report.pdf").read_bytes())
    lists = [pdf_text(path.read_bytes()) for path in (folder / "lists").rglob("*.pdf")]
    printed = " ".join(lists)
    expect(all(student in printed for student in roster.loc[roster["listed"], "id"]), "a listed student is on no list")
    return f"the report and {len(lists)} teachers' lists, read back"
