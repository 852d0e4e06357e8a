"""Words about linking, guarding, ranking and auditing."""

REFUSALS = {
    "no-outcome": "The plan does not say what counts as failing. Add an [outcome] section, with the column and its "
    "failed and passed values.",
    "repeats-needs": "To tell failing from next year’s grade, EduFair needs a student id column and a grade column. "
    "Give two columns those roles.",
    "repeats-gap": "Failing is told from next year’s grade, but the year between {before} and {year} is missing. "
    "Add its file, or leave out the years before it.",
    "capacity-group/school": "The capacity is set for each school, but no column has the role “{by}”. Give a column "
    "that role, or set one capacity for all students.",
    "capacity-group/grade": "The capacity is set for each grade, but no column has the role “{by}”. Give a column "
    "that role, or set one capacity for all students.",
    "outcome-role": "“{column}” holds the outcome, so it cannot also have the role “{role}”. Make it year-end.",
    "outcome-values": "No past row has {wanted} in “{column}”. Its values are {found}. Sort those into failed and "
    "passed.",
    "outcome-empty": "No past row has {wanted} in “{column}”, which is empty. Choose the column that holds the "
    "outcome.",
    "no-such-column": "No file has a column called “{column}”. The files have {others}. Correct its name in the plan.",
    "column-needed": "“{column}” ({role}) is missing from {files}. Add the column there, or give it the same heading "
    "in every file.",
    "extra-key": "{file} cannot be matched to students. It needs the student id column or, if it lists teachers, the "
    "class column.",
    "extra-year": "{file} has no school year column, so there is no telling which year {columns} belongs to. Add the "
    "school year to it, under the same heading as in the other files.",
    "extra-unmatched": "No row of {file} matches a student on {columns}. Check that these are written the same way in "
    "every file.",
    "extra-years": "{file} has no school year column, and its dates in “{column}” run over several years. Add the "
    "school year to it, under the same heading as in the other files, or export one file for each year.",
    "extra-shifted": "{file} has the year “{side}”, which was taken to be “{main}” in the other files. Its students "
    "fit “{other}” better. Write the school year the same way in every file.",
    "lookup-key": "{file} cannot be looked up in {lookup}. They need a column in common that has a different value on "
    "each row of {lookup}, such as the assessment’s number. Columns in common: {columns}.",
    "lookup-unrelated": "{file} cannot be looked up in {lookup}. They need a column in common that has a different "
    "value on each row of {lookup}, such as the assessment’s number. Columns in common: none.",
    "date-column": "{file} has no dates or day numbers under “{column}”. Choose the column that says when each row "
    "happened.",
    "subject-column": "{file} has no column “{column}”. Choose the column that names each row’s subject.",
    "checkpoint-day": "{file} has dated rows, but the plan does not say when {checkpoint} is. Give its date or its day "
    "of the year (in a plan file, under [checkpoints]).",
    "checkpoint-kind/day": "{checkpoint} cannot be compared with “{column}” in {file}. Give it as a day’s number, as "
    "that column does.",
    "checkpoint-kind/date": "{checkpoint} cannot be compared with “{column}” in {file}. Give it as a date, as that "
    "column does.",
    "too-few-subjects": "Failing is set to {subjects} or more low marks, but each student has only {columns}. Add the "
    "other subjects’ columns or a table with a row for each subject, or lower the number.",
    "group-summaries": "{file} seems to have one row for each {columns}, not for each student. EduFair needs an export "
    "with a row for each student: an id, the grade, and their marks or result for the year.",
    "roster-years": "The roster, {file}, holds several school years: {years}. Keep only this year’s students in it.",
    "roster-empty": "No row of the roster, {file}, has a student id. Check that the right column is the id.",
    "roster-not-latest": "The roster, {file}, is for {year}, but there are already results from that year or later in "
    "{files}. Choose the new year’s roster, correct its year, or take those results out of the past years.",
    "no-past": "The past files hold no student from before the roster’s year. Add last year’s file, and check the id "
    "and year columns.",
    "repeated-ids": "In {year}, most values of {columns} are on several rows (“{example}”, for one). If that column is "
    "not the student’s id, choose the one that is. If there is a row for each subject, give that column the role "
    "“course”.",
    "ids-do-not-link": "Only {share:.0%} of the students in {year} are found in earlier years by {columns}, the entry "
    "grade aside. Choose a column that stays with a student from year to year, and check that it is written the same "
    "way in {before} and {year}. If there is none, do not use any as the id.",
    "ids-other-names": "By {columns}, {share:.0%} of the students in {year} had a different name in {before}, so it "
    "does not follow students from year to year. Choose the column that does. If there is none, the name and the birth "
    "date together can be the id.",
    "ids-row-numbers": "{columns} seems only to count the rows, so the same number is a different student in {before} "
    "and {year}. Choose a column that stays with a student from year to year. If there is none, the name and the birth "
    "date together can be the id.",
    "ids-lost-zeros": "The ids in {columns} are written differently in {before} and {year}: one has leading zeros or "
    "decimals that the other lacks. Spreadsheets do this when they save. Export the file again, keeping ids as text.",
    "locked-certain": "“{column}” is a demographic column. It can be audited, but it can never be used to predict, so "
    "it cannot have the role “{role}”. Make it “demographic” or “ignore”.",
    "locked-doubtful": "“{column}” may be a demographic column, so it is locked. Make it “demographic” or, if it says "
    "nothing about who a student is, release it with a written reason (in a plan file, under [released]).",
    "held-out-leak": "In {year}, “{column}” on its own all but decides who failed, so it cannot have been known at the "
    "time. Make it a year-end column.",
    "new-scale": "“{column}” seems to be on a different scale in {file} (typically {typical:.4g}) than in {other} "
    "(typically {usual:.4g}). Say what to multiply it by there: probably {factor:.4g}, or 1 if the scale is the same "
    "(in a plan file, under that file’s “scales”).",
    "new-scale-year": "“{column}” seems to be on a different scale in {year} (typically {typical:.4g}) than in "
    "{before} (typically {usual:.4g}). Put them on one scale, or export those years as separate files. If the scale is "
    "the same, say so (in a plan file, with 1 under the file’s “scales”).",
    "renamed-column": "“{column}” is not in {file}, which has {others} instead. If that is the same column, say so (in "
    "a plan file, under [headings]). If it is not, mark it as not used, or list it under [headings] as itself.",
    "unknown-year": "“{year}” is marked as unusual, but is not one of the past years: {years}.",
    "no-inputs": "There is nothing to predict from: no column that is known at the time differs between students. Add "
    "earlier years with a student id, or columns that are known on the first day.",
    "no-rule/asked": "No list can be made. It would have to be by rule, because that is what was asked for. But the "
    "rule needs last year’s marks, attendance or results, linked to this year’s students by an id, and these files "
    "have none. Add them, or more past years.",
    "no-rule/one-year": "No list can be made. It would have to be by rule, because a forecast needs two past years, "
    "to learn how one year’s marks lead to the next year’s results. But the rule needs last year’s marks, attendance "
    "or results, linked to this year’s students by an id, and these files have none. Add them, or more past years.",
    "no-rule/too-few": "No list can be made. It would have to be by rule, because a forecast needs at least {fewest} "
    "students who failed and {fewest} who passed to learn from, and there are {failures:,} and {passes:,}. But the "
    "rule needs last year’s marks, attendance or results, linked to this year’s students by an id, and these files "
    "have none. Add them, or more past years.",
    "nothing-to-do/asked": "Only a list by rule is possible, because that is what was asked for; and there are too "
    "few past results to check the rule on. Add this year’s roster to get that list, or add more past years.",
    "nothing-to-do/one-year": "Only a list by rule is possible, because a forecast needs two past years, to learn how "
    "one year’s marks lead to the next year’s results; and there are too few past results to check the rule on. Add "
    "this year’s roster to get that list, or add more past years.",
    "nothing-to-do/too-few": "Only a list by rule is possible, because a forecast needs at least {fewest} students "
    "who failed and {fewest} who passed to learn from, and there are {failures:,} and {passes:,}; and there are too "
    "few past results to check the rule on. Add this year’s roster to get that list, or add more past years.",
}

WARNINGS = {
    "no-signal": "On past students the forecast did no better than chance (AUC {auc:.2f}, 95% interval {low:.2f} to "
    "{high:.2f}; chance is 0.50), so nobody is listed.",
    "rule-no-signal": "On past students the rule did no better than chance (AUC {auc:.2f}, 95% interval {low:.2f} to "
    "{high:.2f}; chance is 0.50). Do not rely on this list.",
    "by-rule/asked": "This list is by rule, not a forecast, because that is what was asked for.",
    "by-rule/one-year": "This list is by rule, not a forecast, because a forecast needs two past years, to learn how "
    "one year’s marks lead to the next year’s results.",
    "by-rule/too-few": "This list is by rule, not a forecast, because a forecast needs at least {fewest} students who "
    "failed and {fewest} who passed to learn from, and there are {failures:,} and {passes:,}.",
    "leak/outcome": "“{column}” is treated as known only at the end of the year, because it is the outcome itself.",
    "leak/empty": "“{column}” is treated as known only at the end of the year, because it is still empty in the "
    "roster.",
    "leak/decisive": "“{column}” is treated as known only at the end of the year, because on its own it all but "
    "decides who failed.",
    "proxy": "“{column}” all but reveals “{attribute}”, so it was moved to the audit and not used to predict.",
    "column-missing": "“{column}” is not in {files}, and is treated as blank there. If it has another heading there, "
    "mark that as the same column (in a plan file, under [headings]).",
    "few-links": "Almost no student is found in an earlier year by {columns}, so last year’s results could not be "
    "used. If students do return, check that this is the right id.",
    "one-sided-year/failed": "In {year} nobody failed, unlike in other years. If that year’s results are written "
    "differently, add its values to the outcome; otherwise treat the risks with care.",
    "one-sided-year/passed": "In {year} nobody passed, unlike in other years. If that year’s results are written "
    "differently, add its values to the outcome; otherwise treat the risks with care.",
    "few-failed-year": "In {year} only {rate:.1%} failed, against {usual:.1%} in the other years. If the rules were "
    "different that year, mark it as unusual (in a plan file, under “unusual_years”).",
    "year-without-outcomes": "No student in {year} counts as failed or passed, so nothing was learned from how that "
    "year ended. If its results are written differently, add its values to the outcome.",
    "year-gap": "The files skip from {before} to {year}. Each student’s latest earlier year stands in for last year.",
    "none-in-time": "No row of {files} is dated on or before {checkpoint}, so none was used for its own year. Check "
    "the checkpoint’s day.",
    "roster-no-id": "Roster rows with no student id: {rows:,}. Those students are on no list; add their ids.",
    "roster-superseded": "Roster rows that repeat a student: {rows:,}. Each such student is kept once, in one of "
    "their classes; remove the outdated rows to choose which.",
}

NOTES = {
    "cross-validated": "There was not enough history to check on a whole unseen year, so the forecast was checked on "
    "students set aside from the same years (nested cross-validation). A new year may go somewhat worse.",
    "chosen-on-checked": "The model or remedy was chosen by an analyst, and there is no unseen year to check that "
    "choice on. If it was picked as the best of several, these figures flatter it somewhat.",
    "chosen-on-audited": "The model or remedy was chosen by an analyst, and the audit includes years on which it may "
    "have been compared with others. The audit may flatter it somewhat; the track record is from an unseen year.",
    "unusual-year": "{year} is marked as unusual. Its marks are used, but not who failed in it.",
    "released": "“{column}” was locked as possibly demographic, and released for this reason: {reason}",
    "proxy-link": "“{column}” says something about “{attribute}”, but does not give it away. It is still used; see "
    "the audit for “{attribute}”.",
    "unassigned": "“{column}” has no role in the plan, and was not used.",
    "stray-cells": "Cells of “{column}” that could not be read, such as “{example}”, were treated as blank: {cells:,}.",
    "left-out": "These values of “{column}” count as neither failed nor passed: {values}.",
    "new-category": "“{column}” has values that the past years lack ({values}). Roster rows scored as if it were "
    "unknown: {rows:,}.",
    "ties": "{students:,} students have exactly the same score at the end of the list, and there is no room for them "
    "all. A fixed draw chose among them.",
}

SET_ASIDE = {
    "empty": "Empty row",
    "header": "Repeated headings",
    "footer": "Total or remark under the table",
    "no-id": "No student id",
    "no-year": "No school year",
    "roster-year": "From the roster’s year or later",
    "superseded": "Another row stands for this student in this year",
    "no-outcome": "Neither failed nor passed; kept only as history",
    "unusual-year": "From a year marked as unusual; kept only as history",
    "unmatched": "Matches no student",
    "no-lookup": "Not found in the look-up table",
    "not-looked-up": "No row that was used refers to it",
    "later": "Not yet known on the day of the forecast",
}

# What teachers see a long table's summaries called. `lower` is the column's label, as it reads inside a sentence.
# A stored name is traced back to the first of these that fits it, so the looser ones come last.
SUMMARIES = {
    "failed": "Subjects failed",
    "times": "Times with {lower} “{value}”",
    "count": "Number of {lower} entries",
    "low": "Failing results for {lower}",
    "mean": "Average {lower}",
    "lowest": "Lowest {lower}",
    "total": "Total {lower}",
    "events": "{name} recorded",
}
