from friday_desktop.desktop.system.switches import present_settings
from tests.gui.reading import ask, click, wait_for
from tests.platforms.conftest import bus, gnome
from tests.support.scripted import done, plan

__all__ = ["bus", "gnome"]


def test_settings_are_asked_for_applied_and_undone_in_the_window(gnome, shell, model, qtbot):
    names = ["dark_mode", "do_not_disturb"]
    steps = [{"id": name, "title": name, "tool": "set_system", "args": {"name": name, "on": True}} for name in names]
    model.will_say(plan(*steps), done("All quiet."))
    ask(qtbot, shell.window, "Prepare a focused work environment, in dark mode")
    wait_for(qtbot, shell.window, "Can be undone")
    assert "set_system(name" in model.prompt(0)
    click(qtbot, shell.window, "Apply")
    wait_for(qtbot, shell.window, "All quiet.")
    assert [name for name, is_on in present_settings().items() if is_on] == names
    click(qtbot, shell.window, "Undo")
    wait_for(qtbot, shell.window, "Redo")
    assert not any(present_settings().values())
