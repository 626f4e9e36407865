"""Puts the window into the chosen language. It reads that setting itself, since the tray shows before the rest load."""

import tomllib
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont

from friday_desktop import language
from friday_desktop.gui.theme import MONO, SANS
from friday_desktop.paths import resource

CONTEXT = "Friday"
# Left to itself, Qt may fall back on a font with the Japanese forms of the same characters.
_CHINESE_FONTS = ["Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei UI"]


def install_language(app: QCoreApplication, data_folder: Path) -> None:
    """Call it before any window is built."""
    if _chosen(data_folder) != "zh_CN":
        QLocale.setDefault(QLocale("en_US"))  # or dates would come in a language that the words around them don't
        return
    QLocale.setDefault(QLocale("zh_CN"))
    qt, own = QTranslator(app), QTranslator(app)
    qt.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    own.load(str(resource("translations/friday_zh_CN.qm")))
    app.installTranslator(qt)
    language.use(lambda text: own.translate(CONTEXT, text) or text)
    for family in (SANS, MONO):
        QFont.insertSubstitutions(family, _CHINESE_FONTS)


def _chosen(data_folder: Path) -> object:
    try:
        chosen = tomllib.loads((data_folder / "settings.toml").read_text("utf-8-sig")).get("language", "system")
    except (OSError, ValueError):  # the bar will say what is wrong with it
        chosen = "system"
    if chosen in ("en", "zh_CN"):
        return chosen
    preferred = QLocale(next(iter(QLocale.system().uiLanguages()), "en"))
    return "zh_CN" if preferred.script() == QLocale.Script.SimplifiedHanScript else "en"
