import pytest

from engine import Outcome
from tests.window.wizard_driver import offered, write_year


@pytest.fixture
def outcome_page(user, tmp_path):
    def reach(**changes):
        user.start_with(write_year(tmp_path, 2024, **changes))
        user.next()
        return user.wizard.outcome

    return reach


def counts(page):
    return [(year.failed, year.passed, year.left_out) for year in page.years.tallies]


def test_dropping_out_fails_and_a_transfer_or_blank_is_left_out(user, outcome_page):
    page = outcome_page(Result=["Passed", "Passed", "Failed", "Dropped out", "Transferred", ""])
    assert counts(page) == [(20, 20, 20)]
    user.click(page.values.rows["Dropped out"].choices["left_out"])
    assert counts(page) == [(10, 20, 30)]
    assert user.plan.outcome == Outcome(("Result",), ("Failed",), ("Passed",))


def test_values_that_are_not_recognised_must_be_sorted(user, outcome_page):
    page = outcome_page(Result=["Passed", "Passed", "Passed", "Failed", "Zq", "Zx"])
    assert (user.wizard.next.isEnabled(), user.wizard.hint.text()) == (False, "Sort 2 more values.")
    user.click(page.values.rows["Zq"].choices["failed"])
    user.click(page.values.rest)
    assert user.wizard.next.isEnabled()
    assert counts(page) == [(20, 30, 10)]


def test_a_demographic_is_not_offered_as_the_outcome(outcome_page):
    assert "Sex" not in offered(outcome_page().values.column)


def test_a_mark_below_a_limit(user, outcome_page):
    page = outcome_page(Result=None, **{"Grade level": None, "School year": None})
    assert not user.wizard.next.isEnabled()
    user.click(page.ways.button(1))
    user.click_item(page.marks.columns, 0)
    assert user.wizard.hint.text() == "Type the lowest mark that passes."
    page.marks.limit.setValue(10)
    user.wait()
    assert "Nobody counts as failed" in user.wizard.hint.text()
    page.marks.limit.setValue(60)
    user.wait()
    assert counts(page) == [(24, 36, 0)]
    assert user.plan.outcome == Outcome(("Maths mark",), below=60)


def test_the_same_grade_next_year(user, outcome_page):
    page = outcome_page()
    user.click(page.ways.button(2))
    user.click_item(page.repeats.finals, 2)
    user.next()
    user.click(user.wizard.back)
    assert page.repeats.finals.ticked() == ("9",)
    assert user.plan.outcome == Outcome(repeats_grade=True, final_grades=("9",))


@pytest.mark.parametrize(("mark", "failed"), [(",", 60), (".", 30)])
def test_an_ambiguous_number_asks_for_the_decimal_mark(user, outcome_page, mark, failed):
    page = outcome_page(**{"Grade level": None, "School year": None, "Maths mark": ["1,250", "3"]})
    user.click(page.ways.button(1))
    page.marks.limit.setValue(5)
    user.click_item(page.marks.columns, 0)
    assert "1,250" in user.wizard.banner.text()
    user.answer(f"1{mark}5")
    assert not user.wizard.banner.isVisible()
    assert (user.plan.corrections(user.plan.history[0]).decimal, counts(page)[0][0]) == (mark, failed)
