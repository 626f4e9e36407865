"""Colours, fonts and icons. The application's palette is the one record of which theme is on."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import Template

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from friday_desktop.paths import resource

_COLOURS = {  # dark, light
    "background": ("#18191C", "#FFFFFF"),
    "sunken": ("#121315", "#F7F8FA"),
    "raised": ("#202126", "#F3F4F6"),
    "selected": ("#2A2C32", "#E9EAEE"),
    "line": ("#303238", "#DFE1E6"),
    "border": ("#70747F", "#868A95"),
    "text": ("#ECEDF0", "#17181C"),
    "second": ("#B4B8C1", "#484C56"),
    "third": ("#969BA6", "#616570"),
    "accent": ("#5B5FE0", "#5256D6"),
    "accent_text": ("#A9ADFF", "#4549C4"),
    "accent_soft": ("#262844", "#EEEFFD"),
    "ok": ("#74CF9A", "#17703F"),
    "ok_soft": ("#16281F", "#E6F5EC"),
    "warning": ("#E6B866", "#855700"),
    "warning_soft": ("#2E2718", "#FBF2DC"),
    "danger": ("#F59494", "#B72B33"),
    "danger_soft": ("#301C1F", "#FCECEC"),
}
_Role = QPalette.ColorRole
_PALETTE = {
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText),
    "sunken": (_Role.Base,),
    "raised": (_Role.AlternateBase,),
    "third": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent),
    "accent_text": (_Role.Link,),
}
SANS, MONO, ICONS = "Inter", "JetBrains Mono", "Phosphor"


class Theme:
    def __init__(self, app: QApplication) -> None:
        self._app, self._choice = app, "system"
        self._applied: dict[str, str] = {}
        for file in (*resource("fonts").glob("*.?tf"), _phosphor("ttf")):
            QFontDatabase.addApplicationFont(str(file))
        app.setStyle("Fusion")
        app.setFont(font())
        app.setWindowIcon(logo())
        app.styleHints().colorSchemeChanged.connect(lambda: self.choose(self._choice))

    def choose(self, choice: str) -> None:
        """Switch to "light", "dark" or "system"."""
        self._choice = choice
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = _colours(dark=system_is_dark if choice == "system" else choice == "dark")
        if colours == self._applied:
            return
        self._applied = colours
        palette = QPalette(QColor(colours["raised"]), QColor(colours["background"]))
        palette.setColor(_Role.HighlightedText, "white")
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, colours[name])
        self._app.setPalette(palette)
        rules = "".join(resource(name).read_text("utf-8") for name in ("style.qss", "settings.qss"))
        self._app.setStyleSheet(Template(rules).substitute(colours))


def colours() -> dict[str, str]:
    """The current theme's colours by name."""
    return _colours(dark=QApplication.palette().window().color().lightness() < 128)


def font(family: str = SANS, size: int = 13, weight: int = 400) -> QFont:
    chosen = QFont(family)
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight(weight))
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    chosen.setFeature(QFont.Tag("calt"), 0)  # no ligatures: "!=" in code and "->" in a name show as they are
    return chosen


@cache
def logo() -> QIcon:
    return QIcon(str(resource("icon.svg")))


def glyph(name: str) -> str:
    """A Phosphor icon as a character, so that it takes its colour from the theme like any text."""
    return chr(int(_glyphs()[name], 16))


def icon(name: str, tone: str, pixel_ratio: float) -> QIcon:
    """A glyph as a picture, for what Qt draws itself."""
    picture = QPixmap(round(16 * pixel_ratio), round(16 * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setFont(font(ICONS, 16))
        painter.setPen(colours()[tone])
        painter.drawText(QRect(0, 0, 16, 16), Qt.AlignmentFlag.AlignCenter, glyph(name))
    return QIcon(picture)


@cache
def _colours(*, dark: bool) -> dict[str, str]:
    return {name: pair[not dark] for name, pair in _COLOURS.items()}


@cache
def _glyphs() -> dict[str, str]:
    return dict(json.loads(_phosphor("json").read_bytes()))


def _phosphor(suffix: str) -> Path:
    """A file of qtawesome's, found without importing it, since it would load its eleven other fonts too."""
    package = find_spec("qtawesome")
    assert package and package.origin
    return next(Path(package.origin).parent.glob(f"fonts/phosphor*.{suffix}"))
