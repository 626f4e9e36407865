"""Nothing is pressed, pasted or lost that the user didn't mean."""

import pytest

from friday_desktop.paths import data_folder
from tests.driving.support import copied, copy, do, printed, qt_app, replay, using
from tests.support.harness import ask
from tests.support.scripted import done


@pytest.fixture
def shop(start):
    return lambda code: start("Shop", *qt_app(code), QT_LINUX_ACCESSIBILITY_ALWAYS_ON="1")


async def test_the_users_text_and_clipboard_are_used_only_with_leave(desktop, start):
    start("Mousepad")
    desktop.type("my essay")
    copy(b"my pin")
    for action, words in ((do("fill", role="field", text="x"), "my essay"), (do("keys", text="ctrl+v"), "paste")):
        user = await replay("mousepad", action, answers=["approve", "reject"])
        assert user.status == "rejected" and words in user.cards[1].detail
    user = await replay("mousepad", do("keys", text="ctrl+a ctrl+c end ctrl+v"))
    assert '"my essaymy essay"' in user.answer and copied() == b"my pin"

    deleting = do("keys", text="ctrl+a"), do("click", "Edit"), do("click", "Delete Selection")
    user = await replay("mousepad", *deleting, answers=["approve", "approve"])
    assert len(user.cards) == 2 and 'field "" = ""' in user.answer


async def test_a_slow_app_gets_fridays_text_though_a_clipboard_manager_asks_first(start, shop):
    manager = "app.clipboard().dataChanged.connect(lambda: app.clipboard().text()); window.setWindowTitle('Manager')"
    start("Manager", *qt_app(manager))
    copy(b"my pin")
    shop("""
import time
class Slow(QLineEdit):
    def keyPressEvent(self, event): time.sleep(0.3); super().keyPressEvent(event)
box.addRow("Name", Slow())""")
    assert '"hello"' in (await replay("Shop", do("type", text="hello"))).answer


async def test_what_changes_under_the_card_is_not_pressed(desktop, shop):
    app = shop("""
from PySide6.QtGui import QShortcut
button = QPushButton("Delete draft"); box.addRow(button); button.clicked.connect(lambda: print(button.text()))
QShortcut("F5", window, lambda: button.setText("Buy now"))""")

    def change_it(card):
        desktop.press("F5")
        return "approve"

    user = await replay("Shop", do("click", role="button"), answers=["approve", change_it])
    assert "changed while the user was being asked" in user.answer
    assert "only once" in (await replay("Shop", do("click", "Buy now", count=3))).answer
    assert printed(app) == []


async def test_a_replay_fails_at_a_field_that_cuts_its_text_and_at_a_crash(shop):
    shop("""
import os
box.addRow("Card", QLineEdit(maxLength=8)); box.addRow(QPushButton("Save", clicked=lambda: os._exit(1)))""")
    assert "holds '41111111' instead" in (await replay("Shop", do("fill", "Card", "4111111111111111"))).answer
    user = await replay("Shop", do("click", "Save"))
    assert user.status == "failed" and "the app has closed" in user.answer


async def test_a_typed_password_is_neither_shown_nor_kept(shop, model):
    shop('box.addRow("Secret", QLineEdit(echoMode=QLineEdit.EchoMode.Password))')
    model.will_say(using("Shop", "Set one"), {"actions": [do("fill", "Secret", "tulip horse")], "last": True}, done())
    user = await ask("Make up a password in the Shop window", "approve")
    stored = b"".join(file.read_bytes() for file in data_folder().rglob("*") if file.is_file())
    assert user.status == "done" and "tulip" not in f"{user.events}{model.prompt(2)}{stored}"


async def test_a_final_word_in_the_middle_of_a_menu_path_asks(shop):
    app = shop("""
box.setMenuBar(bar := QMenuBar()); menu = bar.addMenu("Photo"); people = menu.addMenu("Send to")
people.addAction("Ana", lambda: print("sent"))""")
    user = await replay("Shop", do("choose", "Photo", "Send to > Ana"), answers=["approve", "reject"])
    assert user.status == "rejected" and "Send to > Ana" in user.cards[1].detail
    assert printed(app) == []


@pytest.mark.parametrize("is_marked_final", [False, True])
async def test_a_middle_click_asks_because_it_pastes(shop, is_marked_final):
    app = shop('box.addRow("Name", QLineEdit(textChanged=print))')
    copy(b"my pin", "-selection", "primary")
    click = do("click", "Name", role="field", button="middle", final=is_marked_final)
    user = await replay("Shop", click, answers=["approve", *["approve"] * is_marked_final, "reject"])
    assert printed(app) == []
    assert user.status == "rejected" and "paste" in user.cards[-1].detail


async def test_one_cell_is_not_filled_with_several_lines(shop):
    app = shop("""
from PySide6.QtGui import QAccessible
class Cell(QAccessibleWidget):  # Qt's own cells never say that they take text, as a spreadsheet's do
    def state(self): state = super().state(); state.editable = True; return state
entry = QLineEdit(accessibleName="B7", textChanged=print); box.addRow(entry); cell = Cell(entry, QAccessible.Role.Cell)
QAccessible.installFactory(lambda _, widget: cell if widget is entry else None)""")
    for text in ("eggs\nflour", "eggs\tflour"):
        assert "a cell takes one line" in (await replay("Shop", do("fill", "B7", text))).answer
    assert printed(app) == []
