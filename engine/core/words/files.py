"""Words about plans and files. Each names the cause and the mend, and reads well in the window and in a terminal."""

_DISK = {
    "cannot-read": "{file} cannot be read: {why}. Check its name and place, and close any program that has it open.",
    "cannot-write": (
        "Nothing could be saved in {file}: {why}. Close any of its files that are open in another program, "
        "or choose another folder."
    ),
    "would-overwrite": "{file} already exists, and EduFair will not replace it. Move it, or choose another folder.",
}

_PLAN = {
    "in-file": "{file}: {why}",
    "plan-syntax": "{file} cannot be read as a plan: {why}. A plan is a TOML file, saved as UTF-8 text.",
    "preset-wrong": "{file}: {why} Correct this preset, or take it out of its folder.",
    "preset-syntax": "{file}: It is not TOML in UTF-8: {why}. Correct this preset, or take it out of its folder.",
    "plan-setting": "There is no setting called “{setting}” here. Correct or remove it. The settings are: {allowed}.",
    "plan-kind/str": "The setting “{setting}” must be text in quotes.",
    "plan-kind/list": "The setting “{setting}” must be a list in [brackets].",
    "plan-kind/float": "The setting “{setting}” must be a number.",
    "plan-kind/int": "The setting “{setting}” must be a whole number.",
    "plan-kind/bool": "The setting “{setting}” must be true or false.",
    "plan-kind/dict": "The setting “{setting}” must be a [section].",
    "plan-kind/character": "The setting “{setting}” must be one character, such as “;”.",
    "plan-kind/row": "The setting “{setting}” must be a row number, from 1.",
    "plan-kind/factors": "The setting “{setting}” must be numbers above 0.",
    "plan-kind/record": "The setting “{setting}” must be given with “record_type” and “separator”.",
    "plan-kind/headings": 'The setting “{setting}” must be a list of headings, such as ["Pupil no", "Form"].',
    "plan-range": "“{setting}” is {value!s}, and must be from {least} to {most}.",
    "plan-step": "“{setting}” does not apply to the model “{model}”. Remove it, or name a learner as the model.",
    "plan-choice": "“{value!s}” is not a choice for {setting}. Use one of: {allowed}.",
    "plan-choice/role": "“{value!s}” is not a choice for the role of “{column}”. Use one of: {allowed}.",
    "plan-choice/type": "“{value!s}” is not a choice for the type of “{column}”. Use one of: {allowed}.",
    "plan-choice/remedy": "“{value!s}” is not a choice for the remedy’s name. Use one of: {allowed}.",
    "plan-choice/encoding": "“{value!s}” is not a choice for encoding. Use one of: {allowed}, another code page.",
    "plan-capacity": (
        "The capacity cannot be {value!s}. Give a share above 0 and up to 1, such as 0.15, "
        "or a whole number of students, such as 40."
    ),
    "plan-history": 'No past year is given. Add at least one file of past results (in a plan: history = ["2025.csv"]).',
    "plan-outcome": (
        "Say what failing means in exactly one way: one column with both its “failed” and its “passed” values, "
        "columns of marks with a limit (“below”), or the same grade next year (“repeats_grade”)."
    ),
    "plan-subjects": (
        "Failing by marks needs a number as its limit (“below”), and “subjects” (now {subjects}) must be "
        "1 or more, with at least one mark column named in “column”."
    ),
    "plan-outcome-both": "{values} cannot count as both failed and passed. Keep each value on one side only.",
    "plan-column-twice": "The column “{column}” is given a role twice, in different spellings. Keep one of them.",
    "plan-two-years": "Only one column can hold the school year, but {columns} are each set to. Keep one of them.",
}

_EXPORT = "EduFair needs a table with a row for each student: ask your school’s system for an export as Excel or CSV."

_FORMS = {
    "pdf": "{file} is a PDF, which is made for printing. " + _EXPORT,
    "picture": "{file} is a picture. " + _EXPORT,
    "document": (
        "{file} is a document, or a kind of workbook that EduFair does not read. If it has a table with a row for "
        "each student, put that in a spreadsheet and save it as an Excel workbook (.xlsx)."
    ),
    "markup": (
        "{file} is a web page, XML or other marked-up text, whatever its name says. Open it in your spreadsheet "
        "program and save it as an Excel workbook (.xlsx), or export it again as Excel or CSV."
    ),
    "not-a-table": (
        "{file} is not a table that EduFair can read. Export it again, or save it from your spreadsheet program, "
        "as an Excel workbook or “CSV UTF-8”. If it is a CSV file in an older code page, choose its encoding "
        '(in a plan: encoding = "cp1250").'
    ),
    "other-archive": "{file} is compressed in a way that EduFair does not read. Unpack it, and use the files in it.",
    "zip-in-zip": "{file} is a ZIP inside a ZIP. Unpack the outer one, and use the folder that you get.",
    "password": "{file} is locked with a password. Open it with the password, and save a copy without one.",
    "damaged": (
        "{file} cannot be opened as a workbook or a ZIP. It may be another kind of document, or damaged. "
        "Export or download it again, as Excel or CSV."
    ),
    "no-tables": "{file} holds no table. EduFair looks for CSV, TSV, TXT, DAT, XLSX, XLS and ODS files with rows.",
    "several-tables": (
        "{file} holds several tables ({tables}), and one is needed here. "
        "Choose one by adding its name to the path: “/{first}”."
    ),
    "not-inside": "{file} has no sheet or file called “{part}”. Check the name, or choose the file again.",
    "file-twice": (
        "{file} is given twice. Use each file once: as a past year, as the roster or as an extra table. "
        "If it holds both past years and this year, save this year’s rows as a file or sheet of their own."
    ),
    "file-changing": "{file} changed while it was being read. Wait until it is fully saved or copied, and try again.",
    "file-changed": "{file} has changed since the lists were made, so its rows cannot be shown. Make the lists again.",
}

_SPLIT = "Split it into a file for each year, or remove unneeded columns."

_LIMITS = {
    "too-large": "{file} is larger than {most} GB. " + _SPLIT,
    "too-large-unpacked": "{file} would be larger than {most} GB once unpacked. " + _SPLIT,
    "too-many-rows": "{file} has more than {most:,} rows, the most for a table of its width. " + _SPLIT,
    "too-many-columns": (
        "{file} has more than {most:,} columns. Check that each student is a row, and remove unneeded columns."
    ),
    "sheet-too-large": (
        "{file} has a sheet that is too large to read. Look for a stray cell far below or beside the table "
        "(Ctrl+End goes to it), or save the table as CSV."
    ),
    "long-cell": (
        "{file}, line {line}: a cell has more than {most:,} characters. "
        'Shorten it, or look there for a quotation mark (") that is never closed.'
    ),
    "too-many-files": "{file} holds more than {most:,} files. Put the exports in a folder of their own, and use that.",
}

_TABLES = {
    "no-rows": "{file} has no students in it. It needs a row of column names, then a row for each student.",
    "no-headings": "{file} has no column names in row {line}. Choose another row of headings (in a plan: header_row).",
    "only-column": "{file} has no column “{column}” to choose its rows by. Correct the name under “only” in the plan.",
    "only-nothing": "No row of {file} has the values that the plan keeps in {columns}. Correct them under “only”.",
    "open-quote": '{file} has a quotation mark (") that is never closed, so the rows after it run together. Remove '
    "the mark, or export the file again.",
    "open-quote/line": '{file} has a quotation mark (") that is never closed on line {line}, so the rows after it run '
    "together. Remove the mark, or export the file again.",
    "ragged": (
        "{file}, line {line}: the row has {found} cells, but there are {expected} column names. "
        "Look for a missing or extra separator in it, such as a comma in a name, or export the file again."
    ),
    "ambiguous-number": (
        "{file}, line {line}: “{value}” in the column “{column}” could have a decimal mark or a thousands separator. "
        'Say which mark the file’s decimals follow (in a plan: decimal = "," or decimal = ".").'
    ),
    "ambiguous-date": (
        "{file}, line {line}: “{value}” in the column “{column}” could have the day or the month first. "
        'Say which comes first (in a plan, under the file’s entry in [files]: dates = "day-first" or "month-first").'
    ),
    "strange-year": (
        "The column “{column}” holds {values}, which cannot be put in order as school years. "
        "Write years like 2024, 2024/25 or 2024B, or choose another column as the year."
    ),
}

REFUSALS: dict[str, str] = _DISK | _PLAN | _FORMS | _LIMITS | _TABLES

SET_ASIDE = {"other-record": "Another type of record", "filtered": "Not among the rows that the plan keeps"}
