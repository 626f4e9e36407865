"""`friday connections`, with a real keyring."""

import os
import shlex
import subprocess

from tests.connections.support import NOTES, block, starts
from tests.llm.test_keys import gnome_keyring, on_disk  # noqa: F401
from tests.support.harness import COMMAND, friday

NO_KEYRING = {"PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}


def add(environment, *options, **servers):
    command = [*COMMAND, "connections", "add", "-", *options]
    return subprocess.run(command, input=block(**servers), env=environment, capture_output=True, text=True, timeout=100)


def test_secrets_are_used_and_only_the_keyring_has_them(gnome_keyring, serve, home):  # noqa: F811
    environment, origin = gnome_keyring | {"OPENAI_API_KEY": "fridays-own"}, serve("http")
    added = add(
        environment,
        "--approve=all",
        local={**NOTES, "env": {"TOKEN": "variable-secret"}},
        remote={"url": f"{origin}/mcp?key=address-secret"},
        old={"type": "sse", "url": f"{serve('sse')}/sse", "headers": {"Authorization": "Bearer header-secret"}},
    )
    assert added.stdout == "Added local: 6 tools\nAdded remote: 6 tools\nAdded old: 6 tools\n", added.stderr
    (home / "plan.json").write_text(
        """{"steps": [{"id": "a", "tool": "local.variable", "args": {"name": "TOKEN"}},
        {"id": "b", "tool": "local.variable", "args": {"name": "OPENAI_API_KEY"}},
        {"id": "c", "tool": "remote.add-note", "args": {"note": {"text": "x"}, "copies": 3}}]}"""
    )
    used = friday("run", "plan.json", "--approve=all", env=environment)
    assert used.stdout == "TOKEN is [secret], of 15 characters\nOPENAI_API_KEY is None, of 0 characters\n3\n"
    listed = friday("connections").stdout
    assert f"Connects to {origin}/…" in listed and "with the variable TOKEN" in listed
    assert "-secret" not in added.stderr + used.stderr + listed
    assert b"-secret" not in on_disk(home)

    assert "Unlock it" in friday("connections", "refresh", "local", env=os.environ | NO_KEYRING).stderr
    assert friday("connections", "remove", "local", env=environment).returncode == 0
    count = "import secretstorage as s; print(len(list(s.search_items(s.dbus_init(), {'service': 'friday-desktop'}))))"
    assert subprocess.check_output([COMMAND[0], "-c", count], env=environment, text=True) == "2\n"


def test_each_failure_has_one_message(serve, nowhere):
    added = add(
        os.environ | NO_KEYRING,
        "--approve=all",
        missing={"command": "no-such-server"},
        closed={"url": f"{nowhere}/mcp"},
        guarded={"url": f"{(origin := serve('http'))}/mcp"},
        secret={"url": f"{origin}/mcp", "headers": {"Authorization": "Bearer header-secret"}},
    )
    missing, closed, guarded, secret = added.stderr.splitlines()[-4:]
    assert "“missing” couldn't be started: no-such-server: " in missing
    assert "“closed” can't be reached: connection refused" in closed
    assert "“guarded” asks for a sign-in" in guarded
    assert "“secret” wasn't added: there is no unlocked keyring" in secret
    assert (added.returncode, friday("connections").stdout) == (2, "")


def test_nothing_starts_without_a_yes(home):
    added = add(os.environ, notes=NOTES)
    assert f"Starts {shlex.join([NOTES['command'], NOTES['args'][0]])}" in added.stderr
    assert (added.returncode, starts(home)) == (3, [])


def test_connected_tools_are_listed_and_run(notes):
    assert ["notes.latest", "connected"] in [line.split()[:2] for line in friday("tools").stdout.splitlines()]
    assert friday("tools", "run", "notes.add-note", 'note={"text": "x"}', "copies=2", "--approve=all").stdout == "2\n"
