from edufair_desktop.lists import Lists
from edufair_desktop.ui.results import output
from engine.packs.file import write_pack
from engine.packs.making import make_pack
from engine.project import keys
from engine.project.stored_imports import Imported
from engine.reading.sources import read_sources
from tests.packs.schools import School
from tests.window.project_driver import Owner, listed


def with_pack_and_files(user, path, school):
    *past, roster = school.files()
    user.window.open_pack(path)
    user.wait()
    screen = user.window.packing
    screen.form.past.take(past)
    screen.form.roster.take([roster])
    user.wait()
    return screen


def test_a_district_exports_a_pack_and_a_school_keeps_the_list_made_with_it(
    qtbot, demo_plan, demo_results, tmp_path, monkeypatch
):
    monkeypatch.setattr(keys, "COST", 10)
    path, district = tmp_path / "north.edufair-pack", Owner(qtbot)
    district.session.take(Lists(demo_results, Imported(demo_plan, read_sources(demo_plan))))
    card = district.go(district.view.project).pack
    card.name.setText("North")
    monkeypatch.setattr(output, "ask_path", lambda dialog: path)
    district.click(card.save)

    school, user = School(demo_plan, tmp_path), Owner(qtbot)
    school.rename({"Maths mark": "Algebra mark"})
    school.change("English mark", lambda marks: marks.astype(float) / 10)
    screen = with_pack_and_files(user, path, school)
    assert screen.form.matches.lacking == ["Maths mark"]
    choice = screen.form.matches.lines["Maths mark"].choice
    choice.setCurrentIndex(choice.findData("Algebra mark"))
    choice.activated.emit(choice.currentIndex())
    user.click(screen.next)
    assert screen.banner.answers[0].text() == "Multiply by 10"
    user.click(screen.banner.answers[0])
    assert "Model from North" in user.view.caveats.text() and user.go(user.view.district).content.isVisible()
    issued = listed(user.view.results)

    user.click(user.view.edit_button)
    user.click(screen.back)
    user.click(user.go(user.view.project).save)
    user.save_as(tmp_path / "school")
    user.dialog.reject()
    assert user.close()
    again = Owner(qtbot).open_project(tmp_path / "school.edufair")
    assert listed(again.view.results) == issued and "Model from North" in again.view.caveats.text()


def test_a_list_by_rule_keeps_the_columns_that_were_matched(qtbot, demo_plan, tmp_path):
    write_pack(make_pack(demo_plan, "North"), path := tmp_path / "north.edufair-pack")
    school, user = School(demo_plan, tmp_path), Owner(qtbot)
    matched = {"Maths mark": "Algebra mark", "Result": "Verdict"}
    school.rename(matched)
    screen = with_pack_and_files(user, path, school)
    for column, heading in matched.items():
        choice = screen.form.matches.lines[column].choice
        choice.setCurrentIndex(choice.findData(heading))
        choice.activated.emit(choice.currentIndex())
    user.click(screen.next)
    assert screen.banner.answers[-1].text() == "Make the list by rule"
    user.click(screen.banner.answers[-1])
    assert "Maths mark" in user.view.results.forecast.rule["marks"]
