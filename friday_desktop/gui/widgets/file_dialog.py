"""The file dialog. Where the desktop offers none of its own, Qt's is given Friday's icons."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QFileSystemModel,
    QListView,
    QSplitter,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QTreeView,
    QWidget,
)

from friday_desktop.gui import theme
from friday_desktop.language import tr

_BUTTONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "squares-four",
    "detailModeButton": "list",
}


class FileDialog(QFileDialog):
    def __init__(self, parent: QWidget, title: str, kinds: str = "") -> None:
        super().__init__(parent, title, str(Path.home()), kinds)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def showEvent(self, event: QShowEvent) -> None:
        if (splitter := self.findChild(QSplitter)) and (files := self.findChild(QTreeView)):
            for button in self.findChildren(QToolButton):
                if name := _BUTTONS.get(button.objectName()):
                    button.setIcon(theme.icon(name, "second", self.devicePixelRatio()))
            for view in (*splitter.findChildren(QListView), files):
                view.setItemDelegate(_Entries(self))
            self.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))  # Qt's catalogue lacks these two
            self.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
            self.resize(760, 480)
            splitter.setSizes([150, 590])
            for column, width in enumerate((260, 80, 100)):
                files.setColumnWidth(column, width)
        super().showEvent(event)


class _Entries(QStyledItemDelegate):
    """Not an icon provider, which Qt would call from a thread of its own."""

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._folder, self._file = (theme.icon(name, "third", dialog.devicePixelRatio()) for name in ("folder", "file"))

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if not option.icon.isNull():
            is_file = isinstance(files := index.model(), QFileSystemModel) and not files.isDir(index)
            option.icon, option.decorationSize = self._file if is_file else self._folder, QSize(16, 16)
