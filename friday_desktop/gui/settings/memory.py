"""What Friday remembers: the profile, facts in the user's words, and its own notes."""

import asyncio
from collections.abc import Sequence

from friday_desktop.gui.settings.listing import ListPane, when
from friday_desktop.gui.settings.pane import field
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import ask_for_text, confirm
from friday_desktop.gui.widgets.inputs import Switch
from friday_desktop.gui.widgets.layout import STRETCH, column, frame, hidden, shortcut
from friday_desktop.gui.widgets.rows import Pen, RowView, headings
from friday_desktop.language import tr
from friday_desktop.memory.excerpts import excerpt
from friday_desktop.memory.facts import Fact, Facts, Kind


class FactList(RowView[Fact]):
    def __init__(self) -> None:
        super().__init__(tr("Memories"), row_height=50)
        self.columns, self.sought = {tr("Saved"): 110}, ""
        self._kinds = {  # icon, tone, words
            "profile": ("user", "accent_text", tr("Your profile. It goes with every request.")),
            "fact": ("chat-text", "second", tr("Your words. Used where they fit.")),
            "note": ("note-pencil", "third", tr("Noted by Friday during a task.")),
        }

    def describe(self, row: Fact) -> str:
        return f"{row.text}\n{self._kinds[row.kind][2]}"

    def draw(self, pen: Pen, row: Fact) -> None:
        icon, tone, words = self._kinds[row.kind]
        pen.icon(icon, tone)
        pen.columns(self.columns, when(row.saved))
        upper, lower = pen.two_lines()
        upper.write(excerpt(row.text, self.sought), weight=500)
        lower.write(words, "third", size=12)


class MemoryPane(ListPane[Fact]):
    def __init__(self, facts: Facts) -> None:
        nothing = tr("Nothing yet. Add something here, or tell Friday “remember that invoices go in ~/Finance”.")
        super().__init__(rows := FactList(), tr("Search memory"), nothing, "bookmark-simple")
        self._facts, self._rows = facts, rows
        delete = Button(tr("Delete"), self.ask_to_delete, icon="trash", look="quiet", tone="danger")
        edit = Button(tr("Edit"), self._edit_chosen, icon="pencil-simple", key="Enter")
        self._export = hidden(Button(tr("Export all"), lambda: self.export("memory.json", facts.export), icon="export"))
        add = Button(tr("Add"), lambda: self._edit(None), icon="plus", key="Ctrl+N")
        body = column(self.listing(headings(tr("Memory"), rows.columns)), self.buttons(delete, STRETCH, edit), gap=0)
        self.lay_out(frame("", body), self._export, add)
        rows.activated.connect(self._edit_chosen)
        shortcut(self, add.click, "Ctrl+N")

    def read(self, text: str) -> Sequence[Fact]:
        return self._facts.containing(text)

    def key(self, row: Fact) -> str:
        return row.id

    def summary(self, number: int) -> str:
        return tr("1 memory") if number == 1 else tr("{count:,} memories", count=number)

    def offer(self, row: Fact | None) -> None:
        self._rows.sought = self.search.text()
        self._export.setVisible(bool(row or self.search.text()))

    def ask_to_delete(self) -> None:
        if fact := self.list.current:

            def forget() -> None:
                self.run(self.change(lambda: self._facts.forget(fact.id)))

            confirm(self, tr("Forget this?"), tr("Delete"), forget, fact.text)

    def _edit_chosen(self) -> None:
        if fact := self.list.current:
            self._edit(fact)

    def _edit(self, old: Fact | None) -> None:
        always = Switch()
        always.setChecked(bool(old and old.kind == "profile"))

        async def save(text: str) -> None:
            kind: Kind = "profile" if always.isChecked() else "fact"
            fact = await asyncio.to_thread(
                lambda: self._facts.edit(old.id, text, kind) if old else self._facts.add(text, kind)
            )
            self.run(self.reveal(fact.id))

        about = tr("The profile goes with every request, and the rest only where it fits.")
        title, text = (tr("Edit a memory"), old.text) if old else (tr("Add a memory"), "")
        ask_for_text(self, title, text, save, field(tr("Part of my profile"), about, always))
