"""A field for each of a tool's parameters."""

import json

from PySide6.QtWidgets import QFileDialog, QFrame, QGridLayout, QLineEdit

from friday_desktop.errors import UsageError
from friday_desktop.gui.widgets.button import IconButton
from friday_desktop.gui.widgets.dialogs import pick
from friday_desktop.gui.widgets.inputs import Switch
from friday_desktop.gui.widgets.labels import Line
from friday_desktop.gui.widgets.layout import STRETCH, row
from friday_desktop.language import tr
from friday_desktop.tools.arguments import kind_of
from friday_desktop.tools.functions import Parameter

_FIELD_WIDTH = 292


class ToolForm(QFrame):
    def __init__(self, parameters: list[Parameter]) -> None:
        super().__init__()
        self._fields = [(each, _field(each)) for each in parameters]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(8)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, _FIELD_WIDTH)
        for line, (parameter, field) in enumerate(self._fields):
            about = parameter.help or _kind_in_words(parameter)
            field.setAccessibleName(parameter.name)
            field.setAccessibleDescription(about)
            grid.setRowMinimumHeight(line, 32)
            grid.addWidget(Line(parameter.name, "mono"), line, 0)
            grid.addWidget(Line(about, "meta"), line, 1)
            grid.addWidget(field, line, 2)

    def texts(self) -> dict[str, str]:
        """What was filled in. The rest keep their defaults."""
        texts = {}
        for parameter, field in self._fields:
            if isinstance(field, Switch):
                if parameter.is_required or field.isChecked() != (parameter.default == "True"):
                    texts[parameter.name] = json.dumps(field.isChecked())
            elif field.text():
                texts[parameter.name] = field.text()
            elif parameter.is_required:
                field.setFocus()
                raise UsageError(tr("Fill in {name} first.", name=parameter.name))
        return texts


def _field(parameter: Parameter) -> QLineEdit | Switch:
    if _is_switch(parameter):
        switch = Switch()
        switch.setChecked(parameter.default == "True")
        return switch
    field = QLineEdit(maxLength=1_000_000)
    field.setFixedWidth(_FIELD_WIDTH)
    if not parameter.is_required:
        shown = parameter.default.strip("'")
        field.setPlaceholderText(tr("Optional") if shown in ("", "None", "()", "[]", "{}") else shown)
    if "Path" in parameter.annotation:
        browse = IconButton(
            tr("Browse for {name}", name=parameter.name), lambda: _browse(field, parameter), "folder-open"
        )
        field.setLayout(row(STRETCH, browse, margins=(0, 0, 2, 0)))
        field.setTextMargins(0, 0, 22, 0)
    return field


def _browse(field: QLineEdit, parameter: Parameter) -> None:
    modes, is_list = QFileDialog.FileMode, parameter.annotation.startswith("list")
    mode = modes.ExistingFiles if is_list else modes.Directory if _is_folder(parameter) else modes.AnyFile

    def fill_in(paths: list[str]) -> None:
        field.setText(json.dumps(paths, ensure_ascii=False) if len(paths) > 1 else paths[0])

    pick(field.window(), parameter.name, mode, fill_in)


def _is_switch(parameter: Parameter) -> bool:
    """One that may be None has three values, which a switch can't give."""
    return parameter.annotation == "bool" or parameter.default in ("True", "False")


def _is_folder(parameter: Parameter) -> bool:
    return any(word in parameter.name for word in ("folder", "dir", "root"))


def _kind_in_words(parameter: Parameter) -> str:
    kind = kind_of(parameter.annotation)
    if _is_switch(parameter):
        return ""
    if kind.startswith("list"):
        return tr("One, or a JSON list")
    if "Path" in kind:
        return tr("A folder") if _is_folder(parameter) else tr("A path")
    return {"str": tr("Text"), "int": tr("A whole number"), "float": tr("A number")}.get(kind, kind)
