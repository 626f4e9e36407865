"""Faults as the user of the real tray app meets them."""

import json
from concurrent.futures import ThreadPoolExecutor

from jeepney import DBusAddress, message_bus, new_method_call

from friday_desktop.app.friday import Friday
from friday_desktop.llm.keys import Keys
from tests.faults.support import tool_code
from tests.support.desktop import until
from tests.support.harness import friday
from tests.support.scripted import Raw, done, plan


def ask(desktop, request):
    """In a new chat."""
    if desktop.focused() != "Friday":
        desktop.press("ctrl+alt+space")
        until(lambda: desktop.focused() == "Friday")
    desktop.press("ctrl+n", "ctrl+a")
    desktop.type(request + "\n")


def by_the_request(request):
    """A model that can serve any number of tasks at once."""
    prompt = "\n".join(message["content"] for message in request["messages"])
    if "verdict" in json.dumps(request["response_format"]):
        return done("All is well.") | {"again": "It is {a}."}
    return plan({"id": "a", "shell": "echo app > from-app.txt" if "make a file" in prompt else "ls /usr | wc -l"})


def use_a_terminal(home, name):
    (folder := home / name).mkdir()
    (folder / "tool.py").write_text(tool_code(name))

    def run(*arguments):
        finished = friday(*arguments, cwd=folder)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    run("memory", "add", f"{name} is a terminal")
    run("tools", "add", "tool.py")
    run("ask", f"count the things for {name}")
    events = map(json.loads, run("run", "--json", "--shell", "touch undone").splitlines())
    run("undo", next(event["task"] for event in events if "task" in event))


def test_the_app_and_several_terminals_at_once_lose_nothing(desktop, model, home):
    model.will_say(*[by_the_request] * 100)
    names, asked = ["first", "second"], 0
    with desktop.friday() as app, ThreadPoolExecutor() as pool:
        app.wait_in_tray()
        terminals = [pool.submit(use_a_terminal, home, name) for name in names]
        while not asked or not all(each.done() for each in terminals):
            ask(desktop, "count the things" if asked else "make a file")
            asked += 1
            app.wait_for("All is well." if asked < 3 else "It is")
        for each in terminals:
            each.result()
    stores = Friday()
    records = stores.history.latest(1000)
    assert [record.turn.status for record in records] == ["done"] * (asked + 2 * len(names))
    assert sorted(record.undo for record in records if record.undo) == ["applied", *["undone"] * len(names)]
    assert (home / "from-app.txt").exists() and not list(home.glob("*/undone"))
    for name in names:
        assert stores.facts.relevant(f"{name} is a terminal") and stores.tools.containing(name, 1)
        assert stores.routines.containing(f"for {name}") and stores.history.search(f"for {name}", 1)


def test_the_app_outlives_a_dead_stream_a_damaged_file_and_a_flood(desktop, model, home):
    begun = {"choices": [{"index": 0, "delta": {"content": '{"steps": [{"id": "a", "shell": "touch half"}'}}]}
    model.will_say(Raw(200, f"data: {json.dumps(begun)}\n\n", {"Content-Type": "text/event-stream"}))
    with desktop.friday() as app:
        app.wait_in_tray()
        ask(desktop, "make a file")
        app.wait_for("cut off")
        assert not (home / "half").exists()

        (Friday().data_folder / "memory").mkdir(exist_ok=True)
        (Friday().data_folder / "memory/p.json").write_text("[]")
        ask(desktop, "say hello")
        app.wait_for("p.json was damaged, and is set aside")

        model.will_say(plan({"id": "a", "shell": "yes | head -c 1000000000"}), done("That was a lot."))
        ask(desktop, "print a lot")
        app.wait_for("That was a lot.")


async def test_a_locked_keyring_is_named_and_holds_nothing_up(desktop, model, monkeypatch):
    assert await Keys(Friday().data_folder).set(model.url, "sk-saved")
    monkeypatch.delenv("OPENAI_API_KEY")
    secrets = DBusAddress("/org/freedesktop/secrets", "org.freedesktop.secrets", "org.freedesktop.Secret.Service")
    desktop._call(new_method_call(secrets, "Lock", "ao", (["/org/freedesktop/secrets/aliases/default"],)))
    assert "Unlock the keyring" in friday("ask", "say hello").stderr
    with desktop.friday() as app:
        app.wait_in_tray()
        ask(desktop, "say hello")
        app.wait_for("Unlock the keyring")
        # With something to ask for the password, the keyring waits for an answer. None comes, and the app must quit.
        desktop._start("/usr/libexec/gcr-prompter")
        until(lambda: desktop._call(message_bus.NameHasOwner("org.gnome.keyring.SystemPrompter")))
        ask(desktop, "say hello again")
        until(lambda: desktop.windows("Unlock.*"))
        friday("toggle")
        until(lambda: not desktop.windows("Friday"))
    assert not model.requests
