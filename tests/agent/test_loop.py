"""The agent, against a scripted model."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from friday_desktop import events
from friday_desktop.app.friday import Friday
from friday_desktop.cards import Decision
from tests.support.files import make, texts
from tests.support.harness import ask
from tests.support.scripted import done, plan

COUNT_WORDS = '''from pathlib import Path

def count_words(path: Path) -> int:
    """Count the words in a text file."""
    return len(path.read_text().split())
'''


def states(user, step):
    return [event.state for event in user.seen(events.StepChanged) if event.step == step]


@pytest.mark.parametrize(
    ("reply", "status"),
    [({"answer": "Hello"}, "done"), ({"question": "Hello"}, "done"), ({"cannot": "Hello"}, "failed")],
)
async def test_a_reply_in_words_takes_one_call(model, reply, status):
    model.will_say(reply)
    assert (await ask("hi")).events[-1] == events.TaskFinished(status, "Hello", 1)


async def test_five_steps_take_two_calls_and_results_pass_along_edges(home, model, either_mode):
    make(home, {"a.txt": "one two"})
    model.will_say(
        plan(
            {"id": "a", "python": COUNT_WORDS, "args": {"path": "~/a.txt"}},
            {"id": "b", "shell": "echo '$(three); 4'"},
            {"id": "c", "tool": "read_file", "args": {"path": "a.txt"}},
            {"id": "d", "python": "print(n + 1, both)", "args": {"n": {"$from": "a"}, "both": [{"$from": "c"}]}},
            {"id": "e", "shell": 'echo "$x / $y"', "args": {"x": {"$from": "b"}, "y": {"$from": "d"}}},
        ),
        done("All five."),
    )
    user = await ask("go", "approve")
    assert user.events[-1] == events.TaskFinished("done", "All five.", 2)
    assert "$(three); 4 / 3 ['one two']" in model.prompt(1)


async def test_the_planner_sees_previews_and_the_critic_sees_real_changes(home, model):
    make(home, {"My Notes/todo list.txt": "milk\n", "elsewhere/x.csv": "a,b"})
    model.will_say(plan({"id": "a", "shell": "echo eggs >> 'My Notes/todo list.txt'"}), done())
    await ask("Add eggs to ~/My Notes/todo list.txt, please.", "approve", attachments=[home / "elsewhere"])
    assert all(text in model.prompt(0) for text in ("1 line:\nmilk", "x.csv 3 B", "Attached:"))
    assert " milk\n+eggs" in model.prompt(1)


async def test_an_open_step_gets_its_action_or_its_result_when_its_inputs_exist(home, model):
    model.will_say(
        plan({"id": "a", "shell": "echo 41"}, {"id": "b", "needs": ["a"]}, {"id": "c", "needs": ["b"]}),
        {"answer": "42"},
        plan({"id": "c", "tool": "write_file", "args": {"path": "n.txt", "text": {"$from": "b"}}}),
        done(),
    )
    await ask("go")
    assert "<output>\n41" in model.prompt(1)
    assert texts(home) == {"n.txt": "42"}


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ([{"id": "a", "needs": ["b"], "shell": ":"}, {"id": "b", "needs": ["a"], "shell": ":"}], "in a cycle"),
        ([{"id": "a", "needs": ["z"], "shell": ":"}], "needs 'z', which is not a step"),
        ([{"id": "a", "tool": "levitate"}], "'levitate', which is not a tool"),
        ([{"id": "a", "tool": "read_file"}], "needs the argument 'path'"),
    ],
)
async def test_a_bad_plan_goes_back_once(model, steps, complaint):
    model.will_say(plan(*steps), plan({"id": "a", "shell": ":"}), done(), plan(*steps), plan(*steps))
    assert (await ask("go")).status == "done"
    assert complaint in model.requests[1]["messages"][-1]["content"]
    twice = await ask("go")
    assert (twice.status, twice.events[-1].model_calls) == ("failed", 2)
    assert complaint in twice.answer


async def test_the_code_that_passed_is_kept_and_later_called_by_name(home, model, either_mode):
    make(home, {"a.txt": "one two"})
    step = {"id": "a", "python": COUNT_WORDS, "args": {"path": "a.txt"}}
    model.will_say(plan({**step, "python": COUNT_WORDS.replace("split", "splat")}), plan(step))
    example = {"setup": "open('b', 'w').write('x')", "args": {"path": "b"}, "check": "assert result == 1"}
    model.will_say(done(a=9) | {"examples": {"a": example}})
    first = await ask("count the words in a.txt", "approve", "approve")
    assert "AttributeError" in model.prompt(1)
    assert first.seen(events.ToolLearned) == [events.ToolLearned("count_words", 9, 1, either_mode == "rehearsal")]
    library = Friday().tools
    assert library.source(library.get("count_words")) == COUNT_WORDS

    model.will_say(plan({"id": "a", "tool": "count_words", "args": {"path": "a.txt"}}), done(), {"answer": "Hi"})
    assert (await ask("how many words has a.txt?", "approve")).output == "2"
    assert "count_words(path: Path) -> int: Count the words" in model.prompt(3)
    assert library.get("count_words").uses == 1
    await ask("good morning")
    assert "count_words" not in model.prompt(5)


@pytest.mark.parametrize(("score", "choice"), [(8, "approve"), (10, "reject")])
async def test_nothing_is_learned_from_a_low_score_or_a_rejected_task(home, model, score, choice):
    make(home, {"a.txt": "", "b": ""})
    steps = {"id": "a", "python": COUNT_WORDS, "args": {"path": "a.txt"}}, {"id": "b", "shell": "rm b"}
    model.will_say(plan(*steps), done(a=score))
    await ask("go", choice)
    assert all(tool.origin == "built-in" for tool in Friday().tools.all())


async def test_repairs_are_capped_and_the_status_is_true(home, model):
    model.will_say(*[plan({"id": "a", "title": "Try", "shell": "touch x; echo no >&2; exit 7"})] * 9)
    user = await ask("go")
    assert user.events[-1] == events.TaskFinished(
        "failed", "“Try” failed after 3 repairs: no (exit status 7). Nothing was changed.", 4
    )
    assert texts(home) == {}


async def test_replans_are_capped(model):
    for number in range(9):
        model.will_say(plan({"id": "a", "shell": f"echo {number}"}), {"verdict": "replan", "reason": "Not yet."})
    user = await ask("go")
    assert (user.status, user.events[-1].model_calls) == ("failed", 6)


async def test_a_wrong_attempt_never_reaches_the_card(home, model):
    make(home, {"a.log": "a", "b.txt": "b"})
    model.will_say(
        plan({"id": "a", "shell": "rm *"}, {"id": "b", "needs": ["a"], "shell": "ls > left"}),
        {"verdict": "repair", "step": "a", "reason": "It deletes b.txt too."},
        plan({"id": "a", "shell": "rm *.log"}),
        done(),
    )
    user = await ask("delete the logs", "approve")
    assert [card.title for card in user.cards] == ["Create 1 file, delete 1 file"]
    assert texts(home) == {"b.txt": "b", "left": "b.txt\nleft\n"}


async def test_a_failing_verdict_applies_nothing(home, model):
    model.will_say(plan({"id": "a", "shell": "touch x"}), {"verdict": "failed", "answer": "There is no such file."})
    user = await ask("go")
    assert (user.status, user.answer, texts(home)) == ("failed", "There is no such file. Nothing was changed.", {})


async def test_asking_for_changes_revises_the_plan(home, model):
    make(home, {"a": "a", "b": "b"})
    model.will_say(
        plan({"id": "x", "shell": "rm a b"}), done(), {"steps": [{"id": "y", "shell": "rm a"}], "drop": ["x"]}
    )
    model.will_say(done())
    await ask("delete them", Decision("revise", "keep b"), "approve")
    assert "keep b" in model.prompt(2)
    assert "keep b" in model.prompt(3)
    assert texts(home) == {"b": "b"}


async def test_asking_for_changes_to_guarded_code_asks_again(home, model, guarded):
    model.will_say(plan({"id": "a", "shell": "touch x"}), plan({"id": "a", "shell": "touch y"}), done())
    user = await ask("go", Decision("revise", "call it y"), "approve")
    assert (user.status, texts(home)) == ("done", {"y": ""})


async def test_a_post_arrives_exactly_once_across_a_repair_and_a_replan(home, model):
    posts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        code = f"import urllib.request as u; u.urlopen('http://127.0.0.1:{server.server_port}', open('m', 'rb').read())"
        post = {"id": "b", "needs": ["a"], "python": code, "uses": ["network"], "inputs": ["m"]}
        model.will_say(
            plan({"id": "a", "shell": "printf hi > m"}, post, {"id": "c", "needs": ["b"], "shell": "false"}),
            done(),
            plan({"id": "c", "shell": "true"}, {**post, "title": "Again"}),
            {"verdict": "replan", "reason": "Say bye."},
            plan({"id": "a", "shell": "echo bye"}, {**post, "needs": []}),
            done(),
        )
        user = await ask("send it", *["approve"] * 5)
        server.shutdown()
    assert (user.status, posts, len(user.cards)) == ("done", [b"hi"], 1)


async def test_repeating_a_real_step_asks_again_and_says_so(home, model):
    step = {"id": "a", "title": "Send", "shell": "echo x >> sent; exit 1", "uses": ["system"]}
    model.will_say(plan(step), plan(step))
    user = await ask("go", "approve", "reject")
    assert "“Send” already ran once" in user.cards[1].warning
    assert (texts(home), user.answer) == ({"sent": "x\n"}, "Rejected. “Send” had run for real, which can't be undone.")


async def test_the_model_hears_what_really_happened(home, model):
    make(home, {"a": "a"})
    for choice in ("reject", "approve"):
        model.will_say(plan({"id": "a", "shell": "rm a"}), done("I deleted it."))
        await ask("delete a", choice, conversation="chat")
    Friday().undo()
    model.will_say({"answer": "Yes."})
    await ask("is it there?", conversation="chat")
    assert "Friday (rejected): Rejected. Nothing was changed." in model.prompt(4)
    assert "Friday (done; undone since by the user: Delete 1 file): I deleted it." in model.prompt(4)


async def test_a_secret_that_the_user_typed_reaches_the_step_but_not_the_model_or_the_history(home, model):
    key = "ghp_" + "A1b2" * 9
    model.will_say(plan({"id": "a", "tool": "write_file", "args": {"path": "k", "text": "[secret-1]"}}), done())
    await ask(f"save {key} in k")
    assert texts(home) == {"k": key}
    assert key not in json.dumps(model.requests)
    assert not any(key in file.read_text() for file in Friday().data_folder.rglob("*.json"))


async def test_steps_that_never_ran_end_skipped(model):
    model.will_say(plan({"id": "a", "shell": "false"}, {"id": "b", "needs": ["a"], "shell": ":"}), {"cannot": "No."})
    user = await ask("go")
    assert (states(user, "a"), states(user, "b")) == (["running", "failed"], ["skipped"])
