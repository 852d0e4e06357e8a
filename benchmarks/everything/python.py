"""The work as calls of the engine."""

from functools import partial

import engine
from benchmarks.everything import work
from benchmarks.everything.work import Jobs
from engine.analysis.catalogue import NAMES
from engine.forecast import run
from engine.packs.making import make_pack
from engine.project.project import Project
from engine.reading.sources import read_sources
from engine.reading.table import read_table
from engine.reports import documents, handouts, workbook
from engine.reports.sheets import EVERYONE
from engine.results.sharing import shared
from engine.year.stories import story
from engine.year.update import update_roster


class Python:
    def __init__(self, plan: engine.Plan) -> None:
        self.plan = plan

    def main_job(self) -> None:
        self.results = run(self.plan)

    def forms(self) -> Jobs:
        yield "suggest a plan", partial(engine.suggest_plan, self.plan.history, self.plan.roster)
        yield from ((name, partial(read_table, path)) for name, path in work.forms(self.plan).items())

    def learners(self) -> Jobs:
        yield from ((name, partial(run, plan)) for name, plan in work.learners(self.plan).items())

    def remedies(self) -> Jobs:
        yield from ((name, partial(run, plan)) for name, plan in work.remedies(self.plan).items())

    def studies(self) -> Jobs:
        analyst = engine.Analyst(work.for_studies(self.plan))
        yield from ((name, partial(analyst.study, name)) for name in NAMES)

    def exports(self) -> Jobs:
        results, folder = self.results, self.plan.history[0].parent
        yield "tables", partial(engine.write_results, results, folder / "tables", pdf=False)
        yield "report", partial(documents.report_pdf, results, "a4")
        yield "report, .xlsx", partial(workbook.report_xlsx, results)
        yield "lists, .xlsx", partial(workbook.lists_xlsx, results, EVERYONE)
        yield "report for sharing", lambda: documents.sharing_pdf(results, shared(results), "a4")
        yield "model card", partial(handouts.model_card_pdf, results, "a4")
        yield "heads' reports", partial(handouts.write_school_reports, results, "a4", folder / "heads")
        yield "model pack", partial(make_pack, self.plan, "District")

    def project(self) -> Jobs:
        plan = self.plan
        with Project.create(plan.history[0].with_suffix(".edufair"), work.PASSPHRASE) as own:
            own.add_run(self.results, own.add_import(plan, read_sources(plan)))
            yield "roster update", lambda: story(own, update_roster(own, plan.roster))
            yield "erase a student", partial(own.erase_student, self.results.roster["id"].iloc[0])
