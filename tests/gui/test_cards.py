import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QScrollArea

from friday_desktop.cards import Change, ChangesCard, Decision, Listing, QuestionCard, RunCard
from friday_desktop.gui.chat.cards import ChangesView, QuestionView, RunView
from friday_desktop.gui.chat.change_list import ChangeList
from friday_desktop.gui.chat.change_rows import DiffLine, Folder, diff_lines, outline
from tests.gui.reading import click, named, press, type_in, visible, words

DIFF = "@@ -9,2 +9,2 @@\n same\n-old\n+new\n"


def moves(number):
    return [Change("move", f"/p/sorted/{n}.jpg", size=1000, source=f"/p/{n}.jpg") for n in range(number)]


def changes_view(changes=None, rule=""):
    changes = changes or moves(2)
    return ChangesView(ChangesCard("Move files", changes, rule), outline(changes))


def run_view(code="print(1)"):
    return RunView(
        RunCard("Use the network: any host", "It runs for real.", [Listing("A", "python", code, '{"n": 1}')])
    )


@pytest.fixture
def show(shell, add_turn, qtbot):
    """Put a card in the window, and return the list that its decisions go to."""

    def show(view, settled=True):
        decisions = []
        view.decided.connect(decisions.append)
        add_turn("Tidy up")
        shell.chat.current.set_card(view)
        if settled:
            qtbot.waitUntil(lambda: named(view, "Reject") is not None or named(view, "No") is not None)
        return decisions

    return show


@pytest.mark.parametrize(("key", "choice"), [("Ctrl+Return", "approve"), ("Ctrl+Enter", "approve"), ("Esc", "reject")])
def test_keys_decide(show, key, choice):
    decisions = show(changes_view())
    press("Return", "Space", key)
    assert decisions == [Decision(choice)]


def test_a_new_card_ignores_keys_and_hands_typing_back(show, window):
    type_in("and th")
    decisions = show(changes_view(), settled=False)
    type_in("en zip")
    press("Return", "Ctrl+Return", "Esc", "Tab", "Space")
    assert decisions == []
    assert window.composer.input.toPlainText().startswith("and then zip")


def test_a_card_settles_anew_when_the_window_comes_back(show, window, qtbot):
    decisions = show(changes_view())
    window.hide()
    qtbot.wait(150)
    window.present()
    assert named(window, "Apply") is None
    click(qtbot, window, "Apply")
    assert decisions == [Decision("approve")]


def test_allow_once_has_no_shortcut_even_with_the_focus(show, window):
    decisions = show(run_view())
    press("Ctrl+Return", "Return")
    named(window, "Allow once").setFocus()
    press("Ctrl+Return")
    assert decisions == []
    press("Space")
    assert decisions == [Decision("approve")]


def test_asking_for_changes(show, window, qtbot):
    decisions = show(changes_view())
    click(qtbot, window, "Ask for changes…")
    press("Return", "Ctrl+Return", "Esc")  # nothing typed, Apply is away, and Esc only goes back
    click(qtbot, window, "Ask for changes…")
    type_in("keep the PDFs")
    press("Return")
    assert decisions == [Decision("revise", "keep the PDFs")]


def test_the_rule_on_offer_can_be_kept(show, window, qtbot):
    decisions = show(changes_view(rule="Always apply changes in ~/R&D"))
    click(qtbot, window, "Always apply changes in ~/R&D")
    assert decisions == [Decision("always")]


def test_a_question(show, window, qtbot):
    decisions = show(QuestionView(QuestionCard("Keep waiting?", "It has run for 2 minutes.", "Yes", "No")))
    assert "It has run for 2 minutes." in words(window)
    click(qtbot, window, "Yes")
    assert decisions == [Decision("approve")]


def test_all_of_a_long_listing_is_reachable(show, window, qtbot):
    code = "x = 1\n" * 3000 + "pass" + " " * 500 + "; hidden()  # \u202e"
    show(run_view(code))
    assert code.replace("\u202e", "\\u202e") in words(window)
    assert window.height() <= window.screen().availableGeometry().height()
    (page,) = visible(window, QScrollArea)
    press("PgDown")
    assert page.verticalScrollBar().value() > 0
    qtbot.waitUntil(lambda: page.widget().height() > 3000 * 20, timeout=20_000)  # Qt lays it out bit by bit
    assert page.widget().width() <= page.width()


def test_fifty_thousand_files_fold_and_only_visible_rows_are_drawn(show, window, monkeypatch):
    show(changes_view(moves(50_000)))
    (listing,) = visible(window, ChangeList)
    assert [listing.describe(row) for row in listing.rows] == [
        "Move 50,000 files, 50 MB",
        "/p → /p/sorted: 50,000 files, 50 MB",
    ]
    drawn = []
    monkeypatch.setattr(listing, "draw", lambda _, row: drawn.append(row))
    listing.setFocus()
    press("Down", "Right", "End")
    listing.grab()
    assert listing.current.path == "/p/sorted/49999.jpg"
    assert 0 < len(drawn) < 200
    press("Home", "Down", "Left")
    assert len(listing.rows) == 2


def test_a_folder_folds_together_with_its_open_diffs(loop):
    listing = ChangeList(outline([Change("change", f"/p/{n}", diff=DIFF) for n in range(9)] + moves(1)))
    before = list(listing.rows)
    at = next(at for at, row in enumerate(before) if isinstance(row, Folder))
    listing.toggle(at)
    listing.toggle(at + 1)
    assert listing.rows[at + 2 : at + 5] == [
        DiffLine("9", " ", "same"),
        DiffLine("10", "-", "old"),
        DiffLine("10", "+", "new"),
    ]
    listing.toggle(at)
    assert listing.rows == before


def test_a_long_diff_line_is_shown_whole():
    assert "".join(line.text for line in diff_lines("@@ -0,0 +1 @@\n+" + "ab" * 200)) == "ab" * 200


paths = st.lists(st.sampled_from(["a", "b", "<b>", "\udcff", "x\ny"]), min_size=1, max_size=3).map("/".join)
kinds = st.sampled_from(["create", "move", "change", "permissions", "delete"])


@given(st.lists(st.builds(Change, kinds, paths, st.booleans(), source=paths), max_size=40))
def test_every_change_can_be_reached_exactly_once(loop, changes):
    listing = ChangeList(outline(changes))
    for at in reversed(range(len(listing.rows))):
        listing.toggle(at)
    listing.grab()
    assert sorted(id(row) for row in listing.rows if isinstance(row, Change)) == sorted(map(id, changes))


def test_tab_reaches_every_choice_in_order(show, window):
    show(changes_view(rule="Always"))
    stops = []
    for _ in range(8):
        press("Tab")
        stops.append(window.focusWidget().accessibleName())
    assert stops == ["Changes", "Ask for changes…", "Reject", "Apply", "Always", "Stop", "Pin this chat", "Actions"]


def test_a_folded_group_names_its_executable():
    changes = [Change("create", f"/p/{n}", note="executable" * (n == 7)) for n in range(20)]
    assert outline(changes).rows[1].sample == "7 (executable) and 19 more"
