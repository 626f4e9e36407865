"""A provider or a custom address, with its key and its models."""

from contextlib import suppress

from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from friday_desktop.app.models import Models
from friday_desktop.errors import UsageError
from friday_desktop.events import Front
from friday_desktop.gui.setup.option import Choice, Option
from friday_desktop.gui.setup.trial import Trial
from friday_desktop.gui.widgets.button import Button, IconButton
from friday_desktop.gui.widgets.labels import Label
from friday_desktop.gui.widgets.layout import row
from friday_desktop.gui.widgets.select import Select
from friday_desktop.language import tr, translated
from friday_desktop.llm.addresses import is_loopback, normalised
from friday_desktop.llm.providers import CUSTOM, Provider, provider_at


class EndpointOption(Option):
    """A typed key is dropped when the address changes, and a saved one is never read back into the window."""

    def __init__(self, models: Models, trial: Trial) -> None:
        super().__init__(tr("API key"), tr("A hosted model, or any address. The key is stored in the system keyring."))
        self._models, self._presets = models, models.presets()
        self._provider, self._model = Select(tr("Provider")), Select(tr("Model"), editable=True)
        self._provider.addItems([translated(preset.name) for preset in self._presets])
        self._provider.setFixedWidth(132)
        self._address, self._key = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._address.setAccessibleName(tr("Address"))
        self._key.setAccessibleName(tr("Key"))
        self._remove = IconButton(
            tr("Remove the saved key"), lambda: trial.run(tr("Removing it"), self._remove_key), "trash"
        )
        self._list = Button(tr("List models"), lambda: trial.run(tr("Listing the models"), self._list_models))
        self._keys_page = Button(tr("Get a key"), self._open_keys_page, icon="arrow-square-out")
        unencrypted = tr("This address isn't encrypted: others on the network can read the key and your requests.")
        self._warning = Label(unencrypted, "meta warning", wrap=True)
        key = row(self._key, self._remove, self._keys_page)
        self._lay_out(row(self._provider, self._address), key, row(self._model, self._list), self._warning)
        self._provider.currentIndexChanged.connect(self._take_preset)
        self._address.textChanged.connect(self._start_afresh)
        self._take_preset()

    def show_choice(self, choice: Choice) -> None:
        base_url = choice.base_url
        with suppress(UsageError):  # a wrong address is shown as it is, to be corrected
            base_url = normalised(base_url)
        preset = provider_at(base_url)
        fits = preset in self._presets and (_asks_for_address(preset) or preset.base_url == base_url)
        self._provider.setCurrentIndex(self._presets.index(preset if fits else CUSTOM))
        self._address.setText(base_url)
        self._model.setEditText(choice.model)
        self._key.clear()
        self._describe_key()

    async def choice(self, front: Front) -> Choice:
        if not self._model.currentText().strip():
            listed = await self._list_models()
            base_url, first = self._base_url(), self._model.currentText()
            # Among many that cost money, Friday doesn't guess.
            if self._model.count() != 1 and not (first and provider_at(base_url).prefers(first)):
                raise UsageError(listed)
        return Choice(self._base_url(), self._model.currentText().strip(), self._typed_key())

    @property
    def _preset(self) -> Provider:
        return self._presets[self._provider.currentIndex()]

    def _base_url(self) -> str:
        if not self._address.text().strip():  # it would mean OpenAI, for whom the key isn't meant
            example = self._preset.address_hint or self._preset.base_url
            raise UsageError(tr("Enter the address, such as {example}.", example=example))
        return normalised(self._address.text())

    def _typed_key(self) -> str | None:
        return self._key.text().strip() or None

    def _take_preset(self) -> None:
        preset = self._preset
        self._address.setPlaceholderText(preset.address_hint)
        self._address.setText(preset.base_url)
        self._address.setCursorPosition(0)
        self._address.setEnabled(_asks_for_address(preset))
        self._list.setVisible(preset.lists_usable_models)
        if entry := self._model.lineEdit():
            entry.setPlaceholderText(tr("Model") if preset.lists_usable_models else tr("Name of the deployment"))
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._key.clear()
        self._model.clear()
        self._describe_key()

    def _describe_key(self) -> None:
        keys, preset = self._models.keys, self._preset
        is_given = is_saved = is_exposed = False
        with suppress(UsageError):
            base_url = self._base_url()
            is_given, is_saved = bool(keys.from_environment(base_url)), keys.is_saved(base_url)
            is_exposed = base_url.startswith("http:") and not is_loopback(base_url)
        wanted = tr("Paste the key") if preset.needs_key else tr("Key, if it needs one")
        self._key.setPlaceholderText(
            tr("Set by OPENAI_API_KEY") if is_given else tr("Saved in the keyring") if is_saved else wanted
        )
        self._key.setEnabled(not is_given)  # the variable would win over a typed key
        self._remove.setVisible(is_saved)
        self._keys_page.setVisible(preset.needs_key and not is_given)
        self._keys_page.setToolTip(preset.keys_page)
        self._warning.setVisible(is_exposed)

    def _open_keys_page(self) -> None:
        QDesktopServices.openUrl(self._preset.keys_page)

    async def _list_models(self) -> str:
        typed, base_url = self._model.currentText().strip(), self._base_url()
        names = await self._models.list_models(base_url, self._typed_key())
        self._model.clear()
        self._model.addItems(names)
        if typed:
            self._model.setEditText(typed)
        if not names:
            return tr("{address} lists no models. Type the name of the model or deployment.", address=base_url)
        if len(names) == 1:
            return tr("{address} has 1 model.", address=base_url)
        return tr("{address} has {count:,} models. Choose one from the list.", address=base_url, count=len(names))

    async def _remove_key(self) -> str:
        await self._models.keys.delete(self._base_url())
        self._describe_key()
        return tr("The key is removed.")


def _asks_for_address(preset: Provider) -> bool:
    return not preset.base_url or preset.has_regions
