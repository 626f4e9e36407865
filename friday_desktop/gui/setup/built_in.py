"""The built-in model: a download, or a GGUF file of the user's."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from friday_desktop.app.model_files import ModelFiles
from friday_desktop.errors import UsageError
from friday_desktop.events import Front
from friday_desktop.gui.setup.option import Choice, Option
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.dialogs import pick
from friday_desktop.gui.widgets.labels import Label, Tag
from friday_desktop.gui.widgets.layout import frame, row
from friday_desktop.gui.widgets.select import Select
from friday_desktop.language import tr, translated
from friday_desktop.llm.builtin.catalogue import PREFIX, Offer
from friday_desktop.text import size


class BuiltInOption(Option):
    def __init__(self, files: ModelFiles) -> None:
        super().__init__(tr("Built-in model"), tr("Works offline, with no account. Best for simple tasks."))
        self._files, self._offers = files, list(files.offers)
        self._model = Select(tr("Which built-in model"))
        self._summary, self._size = Label("", "meta", wrap=True), Tag("")
        self._path = QLineEdit(placeholderText=tr("Path of a .gguf file"))
        self._path.setAccessibleName(tr("GGUF file"))
        self._file = frame("", row(self._path, Button(tr("Browse…"), self._browse)))
        for offer in self._offers:
            kind = tr("recommended") if offer is self._offers[0] else tr("compact")
            self._model.addItem(f"{offer.title}  ·  {kind}")
        self._model.addItem(tr("A GGUF file of yours"))
        self._model.setCurrentIndex(self._offers.index(files.suitable()[0]))
        self._model.currentIndexChanged.connect(self._describe)
        self._heading.addWidget(self._size)
        self._lay_out(self._model, self._summary, self._file)
        self._describe()

    def show_choice(self, choice: Choice) -> None:
        if offer := self._files.offer_for(choice.model):
            self._model.setCurrentIndex(self._offers.index(offer))
        else:
            self._model.setCurrentIndex(len(self._offers))
            self._path.setText(choice.model.removeprefix(PREFIX))
        self._describe()

    def follow(self, question: str) -> None:
        """Show the model that is being offered, so that an attempt after a fallback starts from it."""
        for position, offer in enumerate(self._offers):
            if offer.title in question:
                self._model.setCurrentIndex(position)

    async def choice(self, front: Front) -> Choice:
        if self._offer is None:
            if not (path := self._path.text().strip()):
                raise UsageError(tr("Choose a GGUF file."))
            return Choice("", f"{PREFIX}{Path.home() / Path(path).expanduser()}")
        if not (model := await self._files.obtain(self._offers[self._model.currentIndex() :], front)):
            raise UsageError(tr("No model was downloaded. Try again, or choose another way."))
        self.show_choice(choice := Choice("", model))  # it may be the next one
        return choice

    @property
    def _offer(self) -> Offer | None:
        return [*self._offers, None][self._model.currentIndex()]

    def _describe(self) -> None:
        offer = self._offer
        for part in (self._size, self._summary):
            part.setVisible(offer is not None)
        self._file.setVisible(offer is None)
        if offer:
            download = tr("{size} download", size=size(offer.sources[0].download_bytes))
            self._size.caption.setText(tr("Downloaded") if self._files.has(offer) else download)
            self._summary.setText(translated(offer.summary))

    def _browse(self) -> None:
        mode, kinds = QFileDialog.FileMode.ExistingFile, tr("GGUF models (*.gguf)")
        pick(self, tr("Choose a model file"), mode, lambda paths: self._path.setText(paths[0]), kinds)
