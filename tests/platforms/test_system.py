"""System settings, with the real gsettings and dconf."""

import os
import shutil
import subprocess

import pytest

from friday_desktop.app.friday import Friday
from friday_desktop.cards import Change, ChangesCard
from friday_desktop.desktop.system.switches import present_settings, switch_for
from friday_desktop.errors import FridayError
from friday_desktop.paths import data_folder
from friday_desktop.plan import Plan
from friday_desktop.tools.toolkits import toolkits
from friday_desktop.workspace.job import Job
from friday_desktop.workspace.scratch import scratch
from tests.support.files import make
from tests.support.harness import friday, run

SCHEME = "org.gnome.desktop.interface", "color-scheme"
THEME = "org.gnome.desktop.interface", "gtk-theme"
BANNERS = "org.gnome.desktop.notifications", "show-banners"
NOTE = {"tool": "write_file", "args": {"path": "note.txt", "text": "new"}}
GSETTINGS = shutil.which("gsettings")


def turn(name, on=True, **more):
    return {"tool": "set_system", "args": {"name": name, "on": on}, **more}


def get(key):
    return subprocess.check_output([GSETTINGS, "get", *key], text=True).strip().strip("'")


def put(key, value):
    subprocess.run([GSETTINGS, "set", *key, value], check=True)


async def test_dark_mode_is_shown_first_then_set_undone_and_redone(gnome, either_mode):
    put(SCHEME, "prefer-light")
    user = await run(turn("dark_mode", uses=["system"]), lambda _: "approve" if get(SCHEME) == "prefer-light" else "")
    assert user.cards == [ChangesCard("Set dark mode", [Change("setting", "Dark mode", note="off → on")])]
    assert (user.status, get(SCHEME)) == ("done", "prefer-dark")
    assert Friday().history.latest(1)[0].changes == "Set dark mode"
    assert "set dark mode" in Friday().undo()
    assert get(SCHEME) == "prefer-light"
    Friday().redo()
    assert get(SCHEME) == "prefer-dark"


async def test_a_rejected_setting_stays_and_one_that_is_already_so_needs_no_card(gnome):
    assert (await run(turn("do_not_disturb"), "reject")).status == "rejected"
    user = await run(turn("do_not_disturb", False))
    assert (user.cards, user.answer, get(BANNERS)) == ([], "Do not disturb is already off.", "true")
    assert Friday().history.latest(1)[0].undo is None


async def test_settings_and_files_share_a_card_and_an_undo_which_spares_the_users_own_choice(gnome, home):
    user = await run([turn("dark_mode"), turn("do_not_disturb"), NOTE], "approve")
    assert [card.title for card in user.cards] == ["Create 1 file, set dark mode and do not disturb"]
    put(SCHEME, "prefer-light")
    with pytest.raises(FridayError, match=r"Dark mode was set differently since.*Nothing was changed"):
        Friday().undo()
    assert (get(SCHEME), get(BANNERS), os.path.exists("note.txt")) == ("prefer-light", "false", True)
    put(SCHEME, "default")  # back where it was, so that nothing of the user's would be lost
    Friday().undo()
    assert (get(SCHEME), get(BANNERS), os.path.exists("note.txt")) == ("default", "true", False)


async def test_a_step_that_needs_a_setting_finds_it_made(gnome):
    look = {"tool": "system_settings", "needs": ["a"]}
    assert '"large_text": true' in (await run([turn("large_text"), look], "approve")).answer


async def test_a_setting_changed_while_the_card_is_up_is_shown_again(gnome):
    user = await run(turn("dark_mode"), lambda _: put(SCHEME, "prefer-light") or "approve", "approve")
    assert (len(user.cards), get(SCHEME)) == (2, "prefer-dark")
    Friday().undo()
    assert get(SCHEME) == "prefer-light"


async def test_a_setting_that_cannot_be_stored_takes_the_files_back_too(bus):
    user = await run([turn("dark_mode"), NOTE], "approve")  # nothing on this bus stores settings
    assert user.status == "failed"
    assert "Dark mode didn't take the new value" in user.answer
    assert (os.path.exists("note.txt"), Friday().history.latest(1)[0].undo) == (False, None)


def test_a_kill_between_two_settings_is_mended_at_the_next_start(gnome, tmp_path):
    make(tmp_path, {"bin/gsettings": f'#!/bin/sh\n{GSETTINGS} "$@"\n[ "$1" != set ] || kill -9 $PPID\n'})
    (tmp_path / "bin/gsettings").chmod(0o755)
    fatal = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    steps = [turn("dark_mode", id="a"), turn("do_not_disturb", id="b"), {"id": "c", **NOTE}]
    (plan := tmp_path / "plan.json").write_text(Plan(steps=steps).model_dump_json())
    assert friday("run", plan, "--approve", "all", env=fatal).returncode == -9
    assert (get(SCHEME), get(BANNERS)) == ("prefer-dark", "true")
    assert Friday().history.latest(1)[0].undo == "applied"
    assert (get(SCHEME), get(BANNERS), os.path.exists("note.txt")) == ("prefer-dark", "false", True)
    assert friday("undo", env=fatal).returncode == -9
    assert Friday().history.latest(1)[0].undo == "undone"
    assert (get(SCHEME), get(BANNERS), os.path.exists("note.txt")) == ("default", "true", False)


async def test_a_trial_cannot_reach_the_real_settings(gnome):
    code = "from friday_desktop.tools.builtin.system import set_system"
    job = Job("python", code, "set_system", turn("dark_mode")["args"], "facts")
    async with scratch(data_folder()) as workspace:
        assert "A trial or a lesson can't" in (await workspace.run("a", job, print)).error
        assert await workspace.review() == []


def test_an_installed_dark_theme_comes_along(gnome, home):
    for theme in ("Paper", "Paper-dark"):
        (home / ".themes" / theme).mkdir(parents=True)
    put(THEME, "Paper")
    switch_for("dark_mode", True).make()
    assert get(THEME) == "Paper-dark"
    switch_for("dark_mode", False).make()
    assert (get(THEME), get(SCHEME)) == ("Paper", "default")


async def test_what_a_desktop_would_ignore_is_refused(gnome, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "sway")
    assert "no way to set do not disturb on this desktop" in (await run(turn("do_not_disturb"))).answer
    assert "true or false" in (await run(turn("dark_mode", "false"))).answer


@pytest.mark.skipif(not shutil.which("kwriteconfig5") and not shutil.which("kwriteconfig6"), reason="needs KConfig")
@pytest.mark.parametrize("name", ["do_not_disturb", "night_light", "reduced_motion"])
def test_plasmas_files_are_switched_and_put_back(bus, monkeypatch, name):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    (switch := switch_for(name, True)).make()
    assert [key for key, is_on in present_settings().items() if is_on] == [name]
    switch.reversed().make()
    assert switch_for(name, True) == switch


def test_the_tools_are_offered_only_when_a_request_points_to_them():
    (kit,) = [each for each in toolkits() if each.name == "system"]
    wanted = ["Switch to dark mode", "prepare a focused work environment", "Do not disturb me", "切换到深色模式"]
    others = ["How many PDFs are in Downloads?", "Make the header dark blue", "Summarise it, with a focus on costs"]
    assert [text for text in wanted + others if kit.fits(text)] == wanted
