"""Repairs, replans and wishes, as real models write them."""

from friday_desktop.app.friday import Friday
from friday_desktop.cards import Decision
from tests.support.files import make, texts
from tests.support.harness import ask, run
from tests.support.scripted import done, plan


async def test_a_repair_may_mend_the_earlier_step_that_caused_it(home, model):
    reading = {"id": "b", "needs": ["a"], "shell": "cp right out"}
    model.will_say(
        plan({"id": "a", "shell": "touch wrong"}, reading), plan({"id": "a", "shell": "touch right"}, reading), done()
    )
    await ask("go")
    assert texts(home).keys() == {"right", "out"}


async def test_a_repair_cannot_take_an_unrelated_steps_id(model):
    mended = {"id": "b", "shell": ":"}
    model.will_say(
        plan({"id": "b", "shell": "false"}, {"id": "c", "shell": "echo old"}),
        plan({"id": "c", "shell": "echo new"}, mended),
        plan(mended),
        done(),
    )
    assert (await ask("go")).status == "done"
    assert "already a step 'c'" in model.prompt(2)


async def test_when_a_step_becomes_several_its_followers_wait_for_them_all(home, model):
    model.will_say(
        plan({"id": "a"}, {"id": "b", "needs": ["a"], "shell": "cp f g"}),
        plan({"id": "a", "shell": "echo 1 > f"}, {"id": "a2", "needs": ["a"], "shell": "sleep 0.2; echo 2 >> f"}),
        done(),
    )
    await ask("go")
    assert texts(home)["g"] == "1\n2\n"


async def test_an_open_step_is_written_again_when_its_input_has_changed(home, model):
    make(home, {"n.txt": "v1"})
    model.will_say(plan({"id": "a", "shell": "cat n.txt"}, {"id": "b", "needs": ["a"]}))
    for text in ("V1", "V2"):
        model.will_say(plan({"id": "b", "tool": "write_file", "args": {"path": "n.txt", "text": text}}), done())
    await ask("shout it", lambda _: make(home, {"n.txt": "v2"}) or "approve", "approve")
    assert ("<output>\nv2" in model.prompt(3), texts(home)) == (True, {"n.txt": "V2"})


async def test_a_real_act_under_a_new_id_is_still_a_repeat(model):
    act = {"title": "Send", "shell": "echo sent", "uses": ["system"]}
    model.will_say(plan({"id": "a", **act}), {"verdict": "replan"}, {"steps": [{"id": "z", **act}], "drop": ["a"]})
    assert "already ran once" in (await ask("go", "approve")).cards[1].warning


async def test_nothing_starts_after_a_no(home):
    make(home, {".cfg": ""})
    steps = [{"shell": "true"}, {"shell": "true", "inputs": ["~/.cfg"]}, {"shell": "echo started"}]
    user = await run([{**step, "uses": ["network"]} for step in steps], "approve", "reject")
    assert (user.status, user.cards[1].title, user.output) == ("rejected", "Look at ~/.cfg", "")


async def test_a_wish_stays_in_later_prompts_and_may_end_the_task(home, model):
    make(home, {"a": "a"})
    model.will_say(plan({"id": "x", "shell": "rm a"}), done(), plan({"id": "x", "shell": "false"}))
    model.will_say(plan({"id": "x", "shell": "mv a b"}), done(), {"drop": ["x"]})
    user = await ask("delete a", Decision("revise", "rename it"), Decision("revise", "never mind"))
    assert "rename it" in model.prompt(3)
    assert (user.status, user.answer) == ("rejected", "That leaves nothing to do. Nothing was changed.")


async def test_a_typed_password_is_kept_out_of_the_history_and_the_tools(model):
    code = 'def log_in(word: str = "[secret-1]") -> int:\n    """Log in."""\n    return len(word)'
    model.will_say(plan({"id": "a", "python": code}), done("I used [secret-1].", a=10))
    assert (await ask("log in with password: Hunter2abc99")).answer == "I used Hunter2abc99."
    assert not any(b"Hunter2" in file.read_bytes() for file in Friday().data_folder.rglob("*") if file.is_file())


async def test_the_mark_of_a_redaction_is_never_written_to_a_file(home, model):
    writing = {"id": "a", "tool": "write_file", "args": {"path": "b", "text": "password=[redacted-secret]"}}
    model.will_say(plan(writing), {"cannot": "No."})
    await ask("copy the settings")
    assert ("stands for a secret" in model.prompt(1), texts(home)) == (True, {})


async def test_an_unusable_score_costs_nothing(model):
    model.will_say(plan({"id": "a", "shell": ":"}), done(a="N/A", b=None, c=11))
    assert (await ask("go")).status == "done"


async def test_a_repair_may_mend_a_later_step_with_the_same_fault(model):
    steps = [{"id": "a", "shell": "ehco 1"}, {"id": "b", "needs": ["a"], "shell": "ehco 2"}]
    model.will_say(plan(*steps), plan(*(step | {"shell": step["shell"].replace("hc", "ch")} for step in steps)), done())
    user = await ask("go")
    assert (user.status, user.output[-4:], len(model.requests)) == ("done", "1\n2\n", 3)


async def test_code_that_imports_what_it_cannot_goes_back_before_it_runs(model):
    code = "def f():\n    if 0:\n        from friday import read_file as read, my_tool"
    model.will_say(plan({"id": "a", "python": code}), plan({"id": "a", "python": code[:-9]}), done())
    assert (await ask("go")).status == "done"
    assert "imports my_tool" in model.prompt(1)
