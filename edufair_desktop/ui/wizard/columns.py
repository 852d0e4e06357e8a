"""Step 3: how each column is used."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit

from edufair_desktop.jobs import JobRunner
from edufair_desktop.ui import theme
from edufair_desktop.ui.widgets.basics import button
from edufair_desktop.ui.wizard.column import Column
from edufair_desktop.ui.wizard.column_dialogs import CodesDialog, SameDialog
from edufair_desktop.ui.wizard.column_editor import ColumnEditor
from edufair_desktop.ui.wizard.column_list import ColumnGroup
from edufair_desktop.ui.wizard.draft import Draft
from edufair_desktop.ui.wizard.moment import MomentBar
from edufair_desktop.ui.wizard.page import Page
from edufair_desktop.ui.wizard.role_words import AUDIT, PREDICT, UNSURE, UNUSED, group_of
from engine.core.language import later, tr, trn
from engine.core.text import fold
from engine.plan import roles

_GROUPS = {
    UNSURE: (later("EduFair is not sure about these"), ""),
    PREDICT: (later("Used to predict"), later("Only once they are known.")),
    AUDIT: (later("Fairness audit only"), later("Never used to predict.")),
    UNUSED: (later("Not used to predict"), later("Labels, and the rest.")),
}


class ColumnsPage(Page):
    topic = "columns"

    def __init__(self, runner: JobRunner) -> None:
        super().__init__(
            runner,
            tr("Check the columns"),
            tr("Select a column to change its use. Hold Ctrl or Shift to change several."),
        )
        self.groups = {group: ColumnGroup(*map(tr, words)) for group, words in _GROUPS.items()}
        self.editor = ColumnEditor()
        self.search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        self.select_unsure, self.ignore_unsure = (
            button(tr("Select all"), "link"),
            button(tr("Use none of them"), "link"),
        )
        self.moment = MomentBar()
        self._was_unsure = False
        self._amending: list[Column] = []
        self._lay_out()
        for group in self.groups.values():
            group.list.itemSelectionChanged.connect(partial(self._picked, group))
        self.editor.edited.connect(self._edited)
        self.editor.same.clicked.connect(lambda: self._open(SameDialog(self, self.draft, self.editor.columns[0])))
        self.editor.codes.clicked.connect(lambda: self._open(CodesDialog(self, self.draft.plan(), self.editor.columns)))
        self.search.textChanged.connect(lambda _: self._show([]))
        self.select_unsure.clicked.connect(lambda: self.select(self.groups[UNSURE].list.columns))
        self.ignore_unsure.clicked.connect(self._ignore_unsure)

    def _lay_out(self) -> None:
        unsure = self.groups[UNSURE]
        theme.restyle(unsure, unsure=True)
        unsure.list.lay_out_as_tiles()
        unsure.body.setContentsMargins(6, 4, 6, 6)
        unsure.heading.addWidget(self.select_unsure)
        unsure.heading.addWidget(self.ignore_unsure)
        self.search.setAccessibleName(tr("Find a column"))
        self.search.setFixedWidth(self.editor.maximumWidth())
        self.heading.addWidget(self.search)
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.addWidget(self.moment, 0, 0, 1, 3)
        grid.addWidget(unsure, 1, 0, 1, 3)
        for place, group in enumerate((PREDICT, AUDIT, UNUSED)):
            grid.addWidget(self.groups[group], 2, place)
            grid.setColumnStretch(place, 1)
        grid.setRowStretch(2, 1)
        sides = QHBoxLayout()
        sides.setSpacing(10)
        sides.addLayout(grid, 1)
        sides.addWidget(self.editor)
        self.body.addLayout(sides, 1)

    def enter(self, draft: Draft) -> None:
        """After a change made on this page, the same columns stay selected."""
        headings = draft.shelf.settings.headings
        again = [draft.find(headings.get(column.name, column.name)) for column in self._amending]
        self._amending = []
        super().enter(draft)
        self.search.clear()
        self._show(list(dict.fromkeys(filter(None, again))))

    def blocker(self) -> str:
        if unsure := self.draft.having(None):
            return trn("Say how to use {count:,} more column.", "Say how to use {count:,} more columns.", len(unsure))
        if locked := [column for column in self.draft.columns if column.is_outcome and column.locked]:
            return tr("“{column}” says who failed, so it needs a written reason.", column=locked[0].name)
        linked = self.draft.having(roles.ID) and self.draft.having(roles.GRADE)
        if self.draft.outcome and self.draft.outcome.repeats_grade and not linked:
            return tr("“The same grade next year” needs a Student ID column and a Grade column.")
        return ""

    def reminder(self) -> str:
        if not self.draft.having(roles.ID):
            early = (roles.YEAR_START, roles.GRADE, roles.COURSE, *self.draft.moments)
            if not any(map(self.draft.having, early)):
                return tr("Year-end columns need a Student ID to predict. Choose one, or a column known at year start.")
            return tr("Without a Student ID column, students cannot be followed from year to year.")
        return "" if self.draft.having(roles.DEMOGRAPHIC) else tr("Without demographics, the audit can say little.")

    def select(self, columns: list[Column]) -> None:
        for group in self.groups.values():
            group.list.select(columns)
        self._edit(columns)

    def _edit(self, columns: list[Column]) -> None:
        self._was_unsure = any(column.role is None for column in columns)
        self.editor.show_columns(self.draft, columns)

    def _show(self, selected: list[Column]) -> None:
        """With nothing selected, begin with the first column that needs the user."""
        found = [column for column in self.draft.columns if fold(self.search.text()) in fold(column.name)]
        for name, group in self.groups.items():
            group.show_columns([column for column in found if group_of(column) == name])
        unsure = self.groups[UNSURE].list.columns
        self.groups[UNSURE].setVisible(bool(unsure))
        self.select(selected or (unsure or self.groups[PREDICT].list.columns or found)[:1])
        self.moment.show_draft(self.draft)
        self.changed.emit()

    def _open(self, dialog: SameDialog | CodesDialog) -> None:
        def apply() -> None:
            self._amending = self.editor.columns
            self.amended.emit(dialog.change())

        dialog.accepted.connect(apply)
        dialog.open()

    def _picked(self, picked: ColumnGroup) -> None:
        for group in self.groups.values():
            if group is not picked:
                group.list.select([])
        self._edit(picked.list.selected())

    def _edited(self) -> None:
        more = self._was_unsure and self.draft.having(None)
        self._show([] if more else self.editor.columns)

    def _ignore_unsure(self) -> None:
        for column in self.groups[UNSURE].list.columns:
            self.draft.assign(column, roles.IGNORE)
        self._show([])
