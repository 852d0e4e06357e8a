"""Says, above every result page, when the lists are not saved or not those in use."""

from PySide6.QtWidgets import QWidget

from edufair_desktop.session import Session
from edufair_desktop.ui.project.times import moment
from edufair_desktop.ui.widgets.basics import Banner, button, row
from engine.core.language import tr


class Standing(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.banner = Banner()
        self.save, self.latest = button(tr("Save as a project…"), "primary"), button(tr("Show the lists in use"))
        self.banner.body.setContentsMargins(12, 4, 4, 4)
        self.banner.body.addWidget(self.save)
        self.banner.body.addWidget(self.latest)
        layout = row(self.banner)
        layout.setContentsMargins(24, 8, 24, 0)
        self.setLayout(layout)
        self.save.clicked.connect(lambda: session.require(lambda: None))
        self.latest.clicked.connect(lambda: session.show())
        session.changed.connect(self._follow)
        session.written.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, run = self._session, self._session.run
        earlier = bool(session.lists and session.lists.earlier)
        unsaved = run is None and (session.project is not None or session.worth_keeping)
        if earlier and run:
            words = tr(
                "This is run {run}, from {time}. Newer lists have replaced it.", run=run.number, time=moment(run.made)
            )
            self.banner.show_message(words, "caution")
        else:
            listing = session.lists is not None and session.lists.results.roster is not None
            self.banner.show_message(
                tr("These lists are not saved yet." if listing else "This check is not saved yet.")
            )
        self.save.setVisible(unsaved)
        self.latest.setVisible(earlier)
        self.setVisible(unsaved or earlier)
