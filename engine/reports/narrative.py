"""What the results say, in plain sentences."""

from engine.core.language import later, tr, trn
from engine.core.text import listing
from engine.models.rule import WEIGHTS
from engine.plan.roles import GRADE, SCHOOL
from engine.reports import pack_words
from engine.reports.method_words import demographic_lines, method_lines
from engine.reports.phrases import (
    BY_RULE,
    SYNTHETIC,
    Section,
    Tone,
    capacity_words,
    failed_means,
    has_track_record,
    head_count,
    in_ten,
    listed_count,
    percent,
    population,
    roster_year,
    unit,
)
from engine.results.district import district_of
from engine.results.results import Results

NO_SIGNAL = later(
    "Nobody is listed, because the forecast did no better than chance when it was tried on past students."
)
UNCHECKED = later("This rule has not been checked against past results, so nobody knows how many students it misses.")
UNCHECKED_HERE = later("The list has not been checked at this school.")

_RULE_PARTS = {
    "marks": later("{share} for last year’s marks ({columns})"),
    "attendance": later("{share} for attendance ({columns})"),
    "failures": later("{share} for failed subjects or a failed year ({columns})"),
}
_RANKED = {
    "all": later("The students were ranked and cut into 20 equal groups called ventiles."),
    SCHOOL: later("The students were ranked within each school and cut into 20 equal groups called ventiles."),
    GRADE: later("The students were ranked within each grade and cut into 20 equal groups called ventiles."),
}


def list_summary(results: Results) -> Section:
    title, roster, forecast = tr("This year’s list"), results.roster, results.forecast
    if forecast.no_signal:
        return Section(title, no_signal_words(results), _after_no_signal(results), "bad")
    if roster is None:
        lead = tr("No roster was supplied, so there is no list: this run only checks how well one would have worked.")
        return Section(title, lead, (tr("Add this year’s roster to get a list for each teacher."),))
    listed, everyone = listed_count(results), head_count(roster)
    lead = trn(
        "{count:,} of {students:,} students is listed for extra support.",
        "{count:,} of {students:,} students are listed for extra support.",
        listed,
        students=everyone,
    )
    if not listed:
        lead = tr("Nobody is listed among the {students:,} students.", students=everyone)
    details = [tr("The capacity is {capacity}.", capacity=capacity_words(results.capacity))]
    if (rows := int(roster["listed"].sum())) > listed:
        details.append(tr("Some are listed in several courses, which makes {rows:,} course enrolments.", rows=rows))
    if unknown := head_count(roster[roster["no_record"]]):
        details.append(
            trn(
                "There is no usable record for {count:,} student, printed on the teachers’ lists under “{heading}”.",
                "There is no usable record for {count:,} students, printed on the teachers’ lists under “{heading}”.",
                unknown,
                heading=tr("Not enough information: please check"),
            )
        )
    if forecast.rule is not None:
        return Section(title, f"{tr(BY_RULE)}. {lead}", (rule_words(results), *details), "caution")
    return Section(title, lead, tuple(details), "neutral" if listed else "caution")


def no_signal_words(results: Results) -> str:
    if not (added := listed_count(results)):
        return tr(NO_SIGNAL)
    return tr(
        "The ranking lists nobody, because the forecast did no better than chance when it was tried on past students. "
        "Added by staff: {added:,}.",
        added=added,
    )


def _after_no_signal(results: Results) -> tuple[str, ...]:
    offer = tr("You can make a list by a stated rule instead, from last year’s results. It is not a forecast.")
    return (
        tr("A list made from it would be no more use than names drawn from a hat."),
        *([offer] if results.forecast.rule_possible else []),
        tr("More past years, or more columns of marks and attendance, may give a forecast that works."),
    )


def rule_words(results: Results) -> str:
    rule, plan = results.forecast.rule or {}, results.forecast.plan
    used = [part for part in _RULE_PARTS if rule.get(part)]
    total = sum(WEIGHTS[part] for part in used)
    parts = [
        tr(_RULE_PARTS[part], share=percent(WEIGHTS[part] / total), columns=listing(map(plan.label, rule[part]), 4))
        for part in used
    ]
    return tr(
        "The rule compares students within their grade, giving a weight of {weights}. "
        "Its score puts students in order; it is not a chance of failing.",
        weights=listing(parts),
    )


def quality(results: Results) -> Section:
    title, check, record = tr("How good is the list?"), results.forecast.check, results.track_record
    if check is None or record is None:
        if district := district_of(results.forecast):
            return pack_words.quality(district)
        advice = tr("With more past years of results, it can be checked, and a forecast can be tried.")
        return Section(title, tr(UNCHECKED), (advice,), "caution")
    ordering = tr(
        "Given one student who failed and one who passed, the ranking put the one who failed first {auc} of the time "
        "(likely range {low} to {high}; a coin toss gives 50%). Analysts call this the AUC.",
        auc=percent(check.auc.value),
        low=percent(check.auc.low),
        high=percent(check.auc.high),
    )
    if not has_track_record(results):
        lead = tr(
            "The forecast did no better than chance when tried on {students}, with {failures:,} failures."
            if check.no_signal
            else "This capacity would have listed nobody when tried on {students}, with {failures:,} failures.",
            students=population(results),
            failures=record.failures,
        )
        return Section(title, lead, (ordering, scheme_words(results)), "bad" if check.no_signal else "caution")
    lead, *counts = _record_words(results)
    details = (*counts, ordering, scheme_words(results))
    if check.no_signal:
        return Section(title, " ".join((tr("The rule did no better than chance."), lead)), details, "bad")
    helps = check.auc.low >= 0.7 and record.precision > record.failure_rate
    sound: Tone = "good" if record.found >= record.missed else "neutral"
    tone = sound if helps and results.forecast.rule is None else "caution"
    return Section(title, lead, details, tone)


def _record_words(results: Results) -> tuple[str, str, str]:
    record = results.track_record
    assert record is not None
    found = tr(
        "Tried on {students}, a list like this found {found:,} of the {failures:,} who failed ({share}) "
        "and missed {missed:,}."
        if unit(results) == "student"
        else "Tried on {students}, a list like this found {found:,} of the {failures:,} failed enrolments ({share}) "
        "and missed {missed:,}.",
        students=population(results),
        found=record.found,
        failures=record.failures,
        share=percent(record.captured),
        missed=record.missed,
    )
    listed = tr(
        "Of the {listed:,} listed, {found:,} failed ({share}), against {overall} overall. "
        "A list of the same length drawn by lot would have found about {by_lot:,.0f}.",
        listed=record.listed,
        found=record.found,
        share=percent(record.precision),
        overall=percent(record.failure_rate),
        by_lot=record.listed * record.failure_rate,
    )
    low, high = percent(record.captured_low), percent(record.captured_high)
    return found, listed, tr("The share of failures found has a likely range of {low} to {high}.", low=low, high=high)


def scheme_words(results: Results) -> str:
    check = results.forecast.check
    assert check is not None
    if results.forecast.rule is not None:
        return tr("The rule is fixed, and learned nothing from the results it was checked against.")
    if district := district_of(results.forecast):
        return tr("The model was learned by {district}, and tried here on your own students.", district=district.name)
    if check.scheme == "held-out-year":
        return tr(
            "For this check the forecast learned only from who failed in {earlier}, and never saw how {years} ended.",
            earlier=listing(check.trained_on, 4),
            years=listing(check.years, 4),
        )
    return tr(
        "There were too few years or failures to keep a whole year back. Instead, each student was scored by a "
        "forecast learned from other students (cross-validation). A new year may go less well than this."
    )


def track_record_line(results: Results) -> str:
    """How such a list did before, for the foot of a teacher's page: no percentages."""
    check, record = results.forecast.check, results.track_record
    if check is None or record is None:
        district = district_of(results.forecast)
        return pack_words.track_record_line(district) if district else tr(UNCHECKED)
    students = population(results)
    if results.forecast.no_signal:
        return tr("Tried on {students}, the forecast did no better than chance.", students=students)
    if not record.listed or not record.failures:
        return tr(
            "Tried on {students}, such a list named nobody who failed, so it has no track record.", students=students
        )
    line = tr(
        "When such a list was tried on {students}, {failed} of those listed failed; "
        "{missed} of those who failed were not listed.",
        students=students,
        failed=in_ten(record.precision),
        missed=in_ten(1 - record.captured),
    )
    return " ".join((line, tr("That is no better than chance."))) if check.no_signal else line


def ventile_caption(results: Results) -> str:
    if results.validation is None and results.forecast.rule is None:
        return tr(UNCHECKED_HERE)
    if results.validation is None:
        return tr("There is no ventile table, because the rule could not be checked against past results.")
    by_rule = results.forecast.rule is not None
    sentences = (
        tr("Checked on {students}.", students=population(results)),
        tr(_RANKED[results.capacity.by]),
        tr("Ventile 1 has the highest score by the rule." if by_rule else "Ventile 1 has the highest risk."),
    )
    return " ".join(sentences)


def selection_caption() -> str:
    return tr(
        "A group may be listed more often because more of its students need support, or because the list treats it "
        "differently. These counts alone cannot tell which."
    )


def calibration_words(results: Results) -> str:
    record = results.track_record
    if record is None and results.forecast.rule is None:
        return tr(UNCHECKED_HERE)
    if record is None or results.forecast.rule is not None:
        return tr(
            "The rule’s score is not a chance of failing, so there is no prediction to compare with what happened."
        )
    return tr(
        "Among {students}, the forecast expected about {expected:,.0f} failures, and there were {failures:,}. "
        "Where the line runs close to the tops of the bars, the predicted risks were about right.",
        students=population(results),
        expected=record.expected_failures,
        failures=record.failures,
    )


def data_used(results: Results) -> Section:
    forecast, plan = results.forecast, results.forecast.plan
    past = listing((year.label for year in forecast.years if not year.is_roster), 12)
    years = tr(
        "Past years: {past}." if results.roster is None else "Past years: {past}. Roster: {roster}.",
        past=past,
        roster=roster_year(results),
    )
    details = [years, failed_means(plan)]
    if columns := listing(map(plan.label, forecast.model_columns), 60):
        details.append(
            tr(
                "Used to predict: {columns}." if forecast.rule is None else "Used by the rule: {columns}.",
                columns=columns,
            )
        )
    details += [*demographic_lines(forecast), *method_lines(forecast)]
    if plan.synthetic:
        details.insert(0, f"{tr(SYNTHETIC)}.")
    return Section(tr("Data used"), _rows_read(results), tuple(details))


def _rows_read(results: Results) -> str:
    ledger = results.forecast.ledger
    read, used = sum(account.read for account in ledger), sum(account.used for account in ledger)
    source = trn(
        "{rows:,} rows were read from {count:,} file.",
        "{rows:,} rows were read from {count:,} files.",
        len(ledger),
        rows=read,
    )
    fate = tr(
        "All the rows were used." if used == read else "Rows used: {used:,}. Set aside with a reason: {aside:,}.",
        used=used,
        aside=read - used,
    )
    return f"{source} {fate}"


def limits(results: Results) -> Section:
    forecast = results.forecast
    details = [
        tr(
            "Some listed students would pass without help, and some who fail are not listed. Teachers’ own concerns "
            "count as much as the list."
        ),
        tr("The reasons are facts from a student’s record that moved them up the ranking. They are not causes."),
        tr("Little is known about students who are new, so their place in the ranking is less sure."),
        tr(
            "Leaving demographics out of the scores does not make a list fair: marks and attendance can carry the same "
            "differences, and so can past decisions about who failed."
        ),
    ]
    if forecast.check is not None:
        details.append(
            tr(
                "The track record is about past students. If marking, promotion rules or the intake change, this year "
                "will differ. Support that works also makes a list look wrong, because listed students then pass."
            )
        )
    if forecast.rule is not None:
        fixed = tr("The rule’s weights are fixed, and were not learned from your students.")
        details.insert(0, f"{tr(BY_RULE)}. {fixed}")
    if unit(results) != "student":
        details.append(tr("Each course is scored separately, so the tables count a student once for each course."))
    if forecast.plan.synthetic:
        unreal = tr("The figures say nothing about how well a list would work in a real school.")
        details.insert(0, f"{tr(SYNTHETIC)}. {unreal}")
    lead = tr("Use the list to offer support. Never use it to stream, grade, discipline or exclude a student.")
    return Section(tr("Limits"), lead, tuple(details))
