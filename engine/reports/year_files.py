"""A step of the school year on paper."""

from engine.core.language import tr
from engine.reports import blocks, charts
from engine.reports.documents import typeset
from engine.reports.outline import outline
from engine.reports.phrases import printable, shortened
from engine.reports.year_story import Story

_MOST_ROWS = 500


def story_pdf(story: Story) -> bytes:
    results = story.results
    chapters: dict[str, list[blocks.Block]] = {}
    for table in story.tables:
        block = blocks.table(table.sheet)
        if len(block["rows"]) > _MOST_ROWS:
            block["note"] = tr("Only the first {count:,} rows are shown.", count=_MOST_ROWS)
        block["rows"] = [[shortened(printable(cell), 200) for cell in row] for row in block["rows"][:_MOST_ROWS]]
        chapter = chapters.setdefault(table.chapter or table.title, [])
        if story.judged and table.name == "ventiles":
            lift, captured = charts.lift_chart(story.judged), charts.captured_chart(story.judged)
            chapter.append(blocks.charts((tr("Lift"), lift), (tr("Captured response"), captured)))
        chapter.append(block | ({"title": table.title} if table.chapter else {}))
    caution = tr("Confidential. This report may identify students.")
    content = outline(results, story.title, caution=caution, summaries=story.sections, chapters=chapters)
    return typeset("report.typ", content, results.forecast.plan.paper)
