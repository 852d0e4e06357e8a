import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import engine
from engine.fairness.groups import Attribute
from engine.plan.method import Remedy
from engine.reports import narrative
from engine.reports.audit_findings import gap_warning, headline, supported_gaps
from engine.reports.audit_words import fairness_summary, pairs_summary
from engine.reports.documents import report_pdf, sharing_pdf
from engine.reports.gap_words import of_ten
from engine.reports.groups import attributes
from engine.reports.report import report_content
from engine.reports.summary import summary_json
from engine.reports.workbook import sharing_xlsx
from engine.results.results import results_at
from engine.results.sharing import shared
from tests.reports.conftest import STATES
from tests.reports.school import pages, run_school, said


def with_columns(results, *attributes):
    check = results.forecast.check
    scored = replace(check.scored, attributes=attributes)
    return results_at(replace(results.forecast, check=replace(check, scored=scored, pooled=None)), results.capacity)


def missed_only(results, name="home"):
    """A column whose one group holds every student whom the list missed, and a few more."""
    past = results.validation
    group = (past["failed"] & ~past["listed"]) | (np.arange(len(past)) % 9 == 0)
    return Attribute(name, "demographic", ("near", "far"), group.to_numpy(np.int64))


@pytest.mark.parametrize(
    ("rates", "gap", "words"),
    [
        ((0.61, 0.38), "higher", "Of 10 students in “$f$” (Sex) who failed, the list missed 6; of 10 in “<m>”, 4."),
        ((0.54, 0.46), "higher", "Of 100 students in “$f$” (Sex) who failed, the list missed 54; of 100 in “<m>”, 46."),
        ((0.97, 0.40), "", "Of 100 students in “$f$” (Sex) who failed, the list missed 97; of 100 in “<m>”, 40."),
    ],
)
def test_tens_never_blur_a_gap_or_claim_everyone(state, rates, gap, words):
    results = state("forecast")
    rows = results.fairness.head(1).assign(miss_rate=rates[0], others_miss_rate=rates[1], miss_gap=gap)
    assert of_ten(results, next(rows.itertuples()), "miss") == words


def test_a_difference_without_support_is_not_called_a_gap(state):
    results = state("forecast")
    assert supported_gaps(results) == frozenset() and not gap_warning(results).lead
    assert headline(results).lead.startswith("Of 10 students") and "could be chance" in headline(results).lead
    assert "does not mean that the list is fair" in said(headline(results))


def test_many_columns_keep_the_words_short_and_a_gap_on_the_first_page(state):
    results = state("forecast")
    results = with_columns(results, *(missed_only(results, f"a long name {'x' * 30} {n}") for n in range(15)))
    assert results.fairness["attribute"].nunique() == 120
    assert len(headline(results).details) <= 7 and len(gap_warning(results).details) <= 4
    assert len(pairs_summary(results).details) <= 5 and not any("×" in name for name in attributes(results))
    few = with_columns(results, missed_only(results))
    assert "“far” (Home) who failed, the list missed" in pages(report_pdf(few, "letter"))[0]


def test_earlier_years_are_audited_too_and_named(tmp_path):
    results = run_school(tmp_path, years=4)
    assert results.audited.groupby("year")["listed"].sum().to_dict() == {"2022": 54, "2023": 54}
    assert results.track_record.students == 360
    engine.write_results(results, tmp_path / "out", pdf=False)
    table, who = pd.read_csv(tmp_path / "out" / "fairness.csv"), "720 yearly records of 360 students in 2022 and 2023"
    assert set(table["population"]) == {who} and set(table.groupby("attribute")["students"].sum()) == {720}
    audit = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))["audit"]
    assert (audit["population"], audit["years"], audit["pooled"]) == (who, ["2022", "2023"], True)
    assert who in said(fairness_summary(results)) and who in said(headline(results))


@pytest.mark.parametrize(("name", "used"), [("forecast", True), ("checked_rule", False)])
def test_a_remedy_is_recorded_only_where_something_was_learned(state, name, used):
    results = state(name)
    plan = replace(results.forecast.plan, model="logistic", remedy=Remedy("reweigh", "sex", 0.5))
    results = replace(results, forecast=replace(results.forecast, plan=plan))
    words, summary = said(narrative.data_used(results)), json.loads(summary_json(results, []))
    assert ("never to predict: Sex" in words) != used
    assert ("shape what the model learned" in words) == ("Remedy: " in report_content(results)["subtitle"]) == used
    assert (summary["model"] and summary["model"]["name"]) == ("logistic" if used else None)
    assert (summary["remedy"] and summary["remedy"]["strength"]) == (0.5 if used else None)


@pytest.mark.parametrize("name", STATES)
def test_the_report_for_sharing_holds_in_every_state(state, name):
    results = state(name)
    figures = shared(results, 3)
    printed = " ".join(pages(sharing_pdf(results, figures, "a4")))
    assert sharing_xlsx(results, figures) and "nan" not in printed.split()
    assert not any(word in printed for word in ("Pupil", "Reis", "Okafor", "../10/A"))
    assert ("Synthetic data" in printed) == results.forecast.plan.synthetic
