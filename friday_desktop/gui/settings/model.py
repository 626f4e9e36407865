"""Which model Friday uses, and how much a task may spend on it."""

from friday_desktop.app.models import Models
from friday_desktop.gui.preferences import Preferences
from friday_desktop.gui.settings.pane import NumberSetting, Pane, field, form, section
from friday_desktop.gui.setup.chooser import ModelChooser
from friday_desktop.gui.setup.option import Choice
from friday_desktop.gui.widgets.button import Button
from friday_desktop.gui.widgets.layout import STRETCH, column, frame
from friday_desktop.gui.widgets.text import Banner
from friday_desktop.language import tr
from friday_desktop.settings import overridden


class ModelPane(Pane):
    def __init__(self, models: Models, preferences: Preferences) -> None:
        super().__init__()
        self._models, self._preferences = models, preferences
        self._chooser, overrides = (chooser := ModelChooser(models)), Banner()
        calls = NumberSetting(self, preferences, "task_call_limit", tr("calls"))
        dollars = NumberSetting(self, preferences, "task_dollar_limit", "USD", decimals=2)
        page = form(
            overrides,
            chooser,
            section(tr("Limits for each task")),
            field(tr("Model calls"), tr("After this many, Friday pauses and asks whether to go on."), calls),
            field(tr("Cost"), tr("The same once a task has cost this much, where the price is known."), dollars),
        )
        save = Button(tr("Save"), chooser.save, key="Enter", look="primary")
        chooser.trial.offer(STRETCH, Button(tr("Test"), chooser.test, icon="lightning"), save)
        body = column(chooser.trial, gap=0)
        body.insertWidget(0, page, 1)
        self.lay_out(frame("", body))
        overrides.say(_overrides(), "warning")
        chooser.saved.connect(lambda: self.run(preferences.reload()))

    async def refresh(self) -> None:
        await self._preferences.reload()
        self.fail(self._preferences.file_problem)
        if self._chooser.trial.is_busy:
            return
        if not self._preferences.file_problem and await self._models.is_set_up():
            self._chooser.show_choice(Choice(self._preferences.current.base_url, self._preferences.current.model))
        self._chooser.look_for_servers()


def _overrides() -> str:
    match "base_url" in overridden(), "model" in overridden():
        case True, True:
            return tr("OPENAI_BASE_URL sets the address and FRIDAY_MODEL sets the model, whatever is saved here.")
        case True, False:
            return tr("OPENAI_BASE_URL sets the address, whatever is saved here.")
        case False, True:
            return tr("FRIDAY_MODEL sets the model, whatever is saved here.")
    return ""
