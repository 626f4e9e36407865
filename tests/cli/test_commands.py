"""The `friday` command, as a process."""

import json
import os
import pty
import select
import signal
import subprocess

import pytest

from tests.support.files import make, texts
from tests.support.harness import COMMAND, friday, json_lines
from tests.support.scripted import Raw, done, plan

TOOL = '''def repeat(text: str, times: int = 2, loud: bool = False) -> str:
    """Repeat a text."""
    return (text.upper() if loud else text) * times
'''


def test_ask_prints_only_the_answer_on_standard_output(home, model):
    model.will_say(plan({"id": "a", "title": "Look", "shell": "ls"}), done("Nothing here."))
    process = friday("ask", "what is here?")
    assert (process.returncode, process.stdout) == (0, "Nothing here.\n")
    assert "✓ Look" in process.stderr
    assert "2 model calls, 4,200 tokens" in process.stderr


def test_json_is_one_event_a_line_and_ends_with_the_outcome(home):
    make(home, {os.fsdecode(b"\xff"): "x"})
    process = friday("run", "--json", "--approve", "all", "--shell", "rm -v *")
    lines = json_lines(process)
    assert {"task_started", "plan_changed", "step_output", "changes_card", "changes_applied"} < {
        e["type"] for e in lines
    }
    assert lines[-1].keys() == {"type", "status", "answer", "model_calls"}
    assert (lines[-1]["type"], lines[-1]["status"], lines[-1]["model_calls"]) == ("task_finished", "done", 0)


@pytest.mark.parametrize("options", [["--approve", "none"], []])
def test_when_nobody_can_answer_the_answer_is_no(home, options):
    make(home, {"a": "a"})
    assert (friday("run", "--shell", "rm a", *options).returncode, texts(home)) == (3, {"a": "a"})


def test_a_plan_file_runs_and_answers_with_its_last_steps(home):
    steps = [
        {"id": "a", "title": "Count", "shell": "echo 1"},
        {"id": "b", "title": "Read", "tool": "read_file", "args": {"path": "n.txt"}},
        {"id": "c", "title": "Finish", "needs": ["a"], "python": "print('ok')"},
    ]
    make(home, {"n.txt": "notes", "plan.json": json.dumps({"steps": steps}).encode("utf-16")})
    assert friday("run", "plan.json").stdout == "notes\nok\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("{oops", "line 1 column 2"),
        ('{"steps": []}', "at least 1 item"),
        ('{"steps": [{"id": "a", "shel": "ls"}]}', "steps.0.shel"),
        ('{"steps": [{"id": "a"}]}', "has no tool, python or shell"),
        ('{"steps": [{"id": "a", "needs": ["a"], "shell": "ls"}]}', "cycle"),
        ('{"steps": [{"id": "a", "tool": "nope"}]}', "not a tool"),
    ],
)
def test_a_bad_plan_file_gives_one_message(home, content, cause):
    make(home, {"plan.json": content} if content else {})
    process = friday("run", "plan.json")
    (message,) = process.stderr.splitlines()
    assert (process.returncode, cause in message) == (2, True)


@pytest.mark.parametrize(
    ("replies", "status", "cause"),
    [
        ([Raw(401, '{"error": {"message": "Incorrect API key"}}')], 2, "key"),
        (["I'd love to!", "Certainly."], 1, "reply couldn't be used"),
        (None, 1, "127.0.0.1"),
    ],
)
def test_a_bad_key_a_malformed_reply_and_a_dead_endpoint(model, nowhere, monkeypatch, replies, status, cause):
    model.will_say(*replies) if replies else monkeypatch.setenv("OPENAI_BASE_URL", nowhere)
    process = friday("ask", "--json", "hi")
    last = json_lines(process)[-1]
    assert (process.returncode, last["status"], process.stderr) == (status, "failed", "")
    assert cause in last["answer"]
    assert "\n" not in last["answer"]


def test_a_hung_step_ends_at_its_limit_even_with_approve_all():
    process = friday("run", "--approve", "all", "--time-limit", 0.3, "--shell", "sleep 60")
    assert process.returncode == 1
    assert "still running after 0.3 s, so it was ended" in process.stderr.splitlines()[-1]


def test_a_fraction_is_not_taken_for_the_number_of_a_rule():
    process = friday("rules", "--revoke", 0.5)
    assert (process.returncode, "must be a whole number" in process.stderr) == (2, True)


def test_a_failing_command_fails():
    assert friday("run", "--shell", "exit 5").returncode == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops(home, number):
    command = [*COMMAND, "run", "--json", "--shell", "touch x; echo started; sleep 60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "step_output" in line)
        process.send_signal(number)
        assert json.loads(process.stdout.readlines()[-1])["status"] == "stopped"
    assert (process.returncode, texts(home)) == (130, {})


def test_a_card_is_answered_on_a_terminal_and_keys_typed_ahead_do_not_count(home, model):
    make(home, {"a": "a", "b": "b"})
    model.will_say(plan({"id": "x", "shell": "rm a b"}), done(), plan({"id": "x", "shell": "rm a"}), done())
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    with subprocess.Popen([*COMMAND, "ask", "delete"], stdin=theirs, stdout=theirs, stderr=theirs) as process:
        for typed in (b"l\n", b"c\n", b"keep b\n", b"y\n"):
            shown = b""
            while not shown.endswith(b"\n> "):
                assert select.select([ours], [], [], 30)[0], shown
                shown += os.read(ours, 4096)
            os.write(ours, typed)
    assert (process.returncode, texts(home)) == (0, {"b": "b"})


def test_history_undo_and_redo(home):
    make(home, {"a": "a"})
    friday("run", "--approve", "all", "--shell", "rm a")
    task, *_ = friday("history").stdout.split()
    assert friday("undo", task).stdout == "Undid: delete 1 file.\n"
    assert (texts(home), friday("undo").returncode) == ({"a": "a"}, 1)
    assert json_lines(friday("history", "--json"))[0]["undo"] == "undone"
    assert (friday("redo").returncode, texts(home)) == (0, {})


def test_a_tools_whole_life(home):
    make(home, {"tool.py": TOOL})
    assert friday("tools", "add", "tool.py").returncode == 0
    assert friday("tools", "add", "tool.py").returncode == 2
    assert "Repeat a text." in friday("tools", "list").stdout
    assert TOOL in friday("tools", "show", "repeat").stdout
    assert friday("tools", "run", "repeat", "text=1e3", "times=3", "loud=True").stdout == "1E31E31E3\n"
    assert "needs the argument 'text'" in friday("tools", "run", "repeat").stderr
    friday("tools", "export", "repeat", "shared")
    assert (home / "shared/repeat/SKILL.md").read_text().startswith("---\nname: repeat\ndescription: Repeat a text.\n")
    friday("tools", "remove", "repeat")
    assert friday("tools", "show", "repeat").returncode == 2
    friday("tools", "add", "shared/repeat")
    assert friday("tools", "run", "repeat", "text=a").stdout == "aa\n"


def test_friday_home_holds_everything_and_is_private(home, tmp_path, monkeypatch):
    monkeypatch.setenv("FRIDAY_HOME", str(tmp_path / "data"))
    friday("run", "--shell", "true")
    assert (os.listdir(home), (tmp_path / "data").stat().st_mode & 0o777) == ([], 0o700)
    (tmp_path / "data/format").write_text("99")
    assert (friday("history").returncode, "Update Friday" in friday("history").stderr) == (2, True)


def test_a_script_imports_what_lies_beside_it(home):
    make(home, {"app/main.py": "import helpers; print(helpers.NAME)", "app/helpers.py": "NAME = 'beside'"})
    assert friday("run", "--python", "app/main.py").stdout == "beside\n"


def test_a_closed_pipe_stops_the_task_and_it_is_recorded():
    command = [*COMMAND, "run", "--json", "--shell", "while echo more; do sleep 0.1; done"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
    assert (process.returncode, json_lines(friday("history", "--json"))[0]["status"]) == (130, "stopped")
