"""Writing a study's folder: its tables, charts, workbook, conclusions, and a plan for each choice."""

import hashlib
import json
import re
from pathlib import Path

from engine.analysis.analyst import Finished
from engine.analysis.study import Table
from engine.core.findings import Refusal, refusing
from engine.core.language import tr
from engine.core.progress import SILENT, Progress
from engine.core.staging import check_writable, files_in, staged
from engine.plan.file import plan_text
from engine.reports.book import Book
from engine.reports.exports import write_csv
from engine.reports.filenames import distinct_names, safe_name
from engine.reports.phrases import SYNTHETIC, Section
from engine.reports.study_charts import study_chart

SUMMARY, WORKBOOK = "study.json", "study.xlsx"


def write_study(study: Finished, folder: str | Path, progress: Progress = SILENT) -> None:
    """Write everything, in place of an earlier study's files. The user's own files stay, as do any since edited."""
    folder = Path(folder)
    with staged(folder, may_replace=_earlier_files(folder)) as stage:
        step = progress.part(0, 0.8, tr("Writing the tables and charts"))
        for done, (part, name) in enumerate(zip(study.parts, _part_files(study), strict=True), 1):
            if isinstance(part, Table):
                write_csv(part.data, stage / name)
            else:
                heading = f"{part.title} ({tr(SYNTHETIC)})" if study.plan.synthetic else part.title
                (stage / name).write_bytes(study_chart(part, heading))
            step.at(done / len(study.parts))
        (stage / WORKBOOK).write_bytes(_workbook(study))
        for choice, name in zip(study.choices, plan_files(study), strict=True):
            (stage / name).parent.mkdir(exist_ok=True)
            (stage / name).write_bytes(plan_text(choice.plan, (folder / name).parent.resolve()).encode())
        (stage / SUMMARY).write_bytes(_summary(study, {name: _digest(stage / name) for name in files_in(stage)}))
        progress.at(1)


def plan_files(study: Finished) -> list[str]:
    """Where in the folder each choice's plan is."""
    names = distinct_names("-".join(re.findall(r"\w+", choice.label.lower())) for choice in study.choices)
    return [f"plans/{name}.toml" for name in names]


def check_folder(folder: Path) -> None:
    """Refuse now a folder that would be refused after a long study."""
    check_writable(folder)
    _earlier_files(folder)


def _part_files(study: Finished) -> list[str]:
    return [safe_name(part.name) + (".csv" if isinstance(part, Table) else ".svg") for part in study.parts]


def _workbook(study: Finished) -> bytes:
    book = Book(study.plan.paper, [tr("Confidential"), *[tr(SYNTHETIC)] * study.plan.synthetic])
    tables = [part for part in study.parts if isinstance(part, Table)]
    settings = {name: ", ".join(own) if isinstance(own, tuple) else own for name, own in study.settings.items()}
    sections = [
        Section(tr(study.kind.title), tr(study.kind.question), study.conclusions),
        Section(tr("Students"), study.population),
        *(Section(name, str(value)) for name, value in settings.items() if value != ""),
        *(Section(table.title, table.note) for table in tables if table.note),
    ]
    book.add_sections(tr("About"), sections)
    for number, table in enumerate(tables, 1):
        named = table.data.rename(columns=lambda column: column.replace("_", " ").capitalize())
        book.add_frame(f"{number} {table.name}", table.title, named)
    return book.finish()


def _summary(study: Finished, digests: dict[str, str]) -> bytes:
    parts, choices = (
        zip(study.parts, _part_files(study), strict=True),
        zip(study.choices, plan_files(study), strict=True),
    )
    summary = {
        "study": study.kind.name,
        "question": tr(study.kind.question),
        "synthetic": study.plan.synthetic,
        "settings": study.settings,
        "conclusions": study.conclusions,
        "population": study.population,
        "parts": [{"file": name, "title": part.title, "note": part.note} for part, name in parts],
        "choices": [{"plan": name, "label": choice.label, "summary": choice.summary} for choice, name in choices],
        "files": digests,
    }
    return json.dumps(summary, ensure_ascii=False, indent=2).encode()


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _earlier_files(folder: Path) -> list[str]:
    """What an earlier study wrote here. Refuses if any of it has been edited, and so has become the user's."""
    with refusing("cannot-write", folder):
        if not (folder / SUMMARY).is_file():
            return []
        try:
            digests = dict(json.loads((folder / SUMMARY).read_bytes())["files"])
        except (ValueError, KeyError, TypeError) as error:
            raise Refusal("would-overwrite", file=folder / SUMMARY) from error
        present = [name for name in files_in(folder) if name in digests]
        if edited := [name for name in present if _digest(folder / name) != digests[name]]:
            raise Refusal("would-overwrite", file=folder / edited[0])
    return [*present, SUMMARY]
