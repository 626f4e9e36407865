"""The user stays in charge."""

import asyncio
import json
import signal
import subprocess
import threading

import pytest

from friday_desktop.desktop.protocols import BANNER_TITLE
from friday_desktop.events import Driving
from tests.driving.support import do, driver_of, picture_in, printed, replay, using
from tests.support import desktop as real
from tests.support.harness import COMMAND, ask, run, until
from tests.support.scripted import done, plan

LONG = do("keys", text="left right", count=50)
DRAGS = [do("drag", "a", at=[20, 20], to={"at": [400, 300], "name": "b"})] * 60


async def test_nothing_is_read_or_sent_before_the_card(start, model):
    start("Mousepad")

    def reject(card):
        assert driver_of() is None
        return "reject"

    model.will_say(using("mousepad", "Read it"))
    user = await ask("What is in the editor?", reject)
    assert (user.status, user.cards[0].title, user.seen(Driving)) == ("rejected", "Operate mousepad", [])
    assert len(model.requests) == 1 and "Untitled" not in model.prompt(0)


async def test_losing_unsaved_work_asks_again_even_in_a_replay_under_a_rule(desktop, start):
    app = start("Mousepad")
    user = await replay("mousepad", do("type", text="draft"), answers=["always"])
    assert user.cards[0].rule == "Always let Friday operate mousepad"
    closing = do("choose", "File", "Close Tab"), do("click", "Don't Save")
    user = await replay("mousepad", *closing, answers=["reject"])
    assert user.status == "rejected" and "Don't Save" in user.cards[0].detail
    assert [event.app for event in user.seen(Driving)][:2] == ["mousepad", ""]
    assert app.poll() is None

    def approve_with_the_mouse(card):
        desktop.move_mouse()
        return "approve"

    user = await replay("mousepad", closing[1], answers=[approve_with_the_mouse])
    assert user.status == "done"
    await until(lambda: app.poll() is not None)


@pytest.mark.parametrize("hand", ["mouse", "key"])
async def test_the_users_hand_stops_it_while_the_model_thinks(desktop, canvas, model, hand):
    app, is_over = canvas(), threading.Event()

    def think(request):
        desktop.move_mouse() if hand == "mouse" else desktop.press("k")
        is_over.wait(30)
        return {"actions": [do("type", text="x")]}

    model.will_say(using("Canvas", "Type"), think)
    user = await ask("Type in the Canvas window", "approve")
    is_over.set()
    assert user.status == "stopped" and "you used the mouse" in user.answer
    assert "key x" not in printed(app) and len(model.requests) == 2


@pytest.mark.parametrize("how", ["mouse", "key", "wheel", "stop", "kill"])
async def test_no_button_stays_down_when_a_drag_is_cut_short(desktop, canvas, how):
    canvas()
    task = asyncio.create_task(replay("Canvas", *DRAGS))
    await until(desktop.holds_anything)
    hands = {"key": lambda: desktop.press("Escape"), "wheel": lambda: desktop.run("xdotool", "click", "4")}
    (hands | {"mouse": desktop.move_mouse, "stop": task.cancel, "kill": driver_of().kill})[how]()
    assert (await task).status == ("failed" if how == "kill" else "stopped")
    assert not desktop.holds_anything() and driver_of() is None


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_terminal_shows_the_banner_and_its_end_lets_go(desktop, canvas, home, ending):
    canvas()
    step = {"id": "a", "tool": "replay_flow", "args": {"app": "Canvas", "actions": DRAGS}}
    (home / "plan.json").write_text(json.dumps({"steps": [step]}))
    with real.running([*COMMAND, "run", "plan.json", "--approve", "all"], stderr=subprocess.PIPE, text=True) as friday:
        real.until(lambda: desktop.windows(BANNER_TITLE))
        real.until(desktop.holds_anything)
        assert desktop.focused() == "Canvas"
        friday.send_signal(ending)
        assert "Using Canvas" in friday.communicate()[1]
    assert friday.returncode == (130 if ending == signal.SIGINT else -ending)
    real.until(lambda: not desktop.holds_anything() and not desktop.windows(BANNER_TITLE))


async def test_the_hotkey_stops_it_amid_its_own_keys(desktop, canvas):
    target = canvas()
    task = asyncio.create_task(replay("Canvas", *[LONG] * 5))
    await asyncio.to_thread(target.stdout.readline)
    desktop.press("ctrl+alt+space")
    assert (await task).status == "stopped"


async def test_a_window_that_takes_the_focus_gets_no_key(desktop, canvas):
    target = canvas()
    task = asyncio.create_task(replay("Canvas", do("keys", text="a b", count=50)))
    await asyncio.to_thread(target.stdout.readline)
    with desktop.app_beneath() as keys:
        await until(task.done)
        # Only a key that was already on its way could have arrived.
        assert len(keys()) <= 1
    assert "another window took the focus" in (await task).answer


async def test_another_apps_window_is_neither_pictured_nor_clicked(desktop, canvas, model):
    canvas()
    screen = desktop.x.screen()
    notice = screen.root.create_window(700, 400, 200, 100, 0, 0, background_pixel=0x00FF00, override_redirect=True)

    def show_it(request):
        notice.map()
        desktop.x.sync()
        return {"picture": True}

    clicking = {"actions": [do("click", "the square", at=[706, 386])]}
    model.will_say(using("Canvas", "Click"), show_it, clicking, {"result": "No."}, done())
    await ask("Click in the Canvas window", "approve")
    notice.destroy()
    assert {colour for _, colour in picture_in(model.requests[2]).getcolors()} == {(0, 0, 0), (255, 255, 255)}
    assert "another app's window covers that place" in json.dumps(model.requests[3])


async def test_the_desktops_own_keys_are_refused(canvas):
    app = canvas()
    user = await replay("Canvas", do("keys", text="ctrl+alt+space"))
    assert "belongs to the desktop" in user.answer and printed(app) == []


async def test_it_never_operates_itself(desktop, start):
    start("Friday", *COMMAND)
    user = await replay("Friday", do("keys", text="enter"))
    assert user.status == "failed" and "never operates its own windows" in user.answer


async def test_it_never_operates_a_terminal_whatever_that_is_called(start, home):
    start("Notes", "xterm", "-class", "Notes", "-T", "Notes", "-e", "sh", "-c", "cat > typed")
    user = await replay("Notes", do("type", text="y\n"))
    assert user.status == "failed" and "doesn't operate a terminal" in user.answer
    assert (home / "typed").read_text() == ""


async def test_generated_code_cannot_import_the_tools():
    user = await run({"python": "from friday import use_app"})
    assert user.status == "failed" and "can't be called from code" in user.answer


@pytest.mark.parametrize(
    ("text", "is_offered"), [("How many PDFs are in Downloads?", False), ("Add in galculator", True)]
)
async def test_the_tools_are_offered_only_for_apps(model, text, is_offered):
    model.will_say({"answer": "None."})
    await ask(text)
    assert ("use_app(" in model.prompt(0)) == is_offered


def test_the_hotkey_stops_the_tray_app_whose_window_makes_way(desktop, canvas, model):
    canvas()
    model.will_say(plan({"id": "a", "tool": "replay_flow", "args": {"app": "Canvas", "actions": [LONG] * 20}}))
    with desktop.friday() as friday:
        real.until(lambda: desktop.focused() == "Friday")
        desktop.type("Move about in the Canvas window\n")
        friday.click("Allow once")
        real.until(lambda: desktop.windows(BANNER_TITLE) and desktop.focused() == "Canvas")
        assert not desktop.windows("Friday")
        desktop.press("ctrl+alt+space")
        real.until(lambda: not desktop.windows(BANNER_TITLE) and driver_of(friday.process.pid) is None)
        friday.wait_for("Stopped")
