"""Cost caps, and prompts that stay small and fit."""

import json

from friday_desktop import events
from friday_desktop.app.friday import Friday
from friday_desktop.memory.conversations import Turn
from friday_desktop.tools.drafts import Draft
from tests.support.files import make
from tests.support.harness import ask, friday
from tests.support.scripted import Raw, done, event_stream, plan


def remember_turns(count):
    for number in range(count):
        turn = Turn(f"t{number}", "chat", f"request {number} " + "x" * 900, "/", number, "done", "y" * 9000)
        Friday().conversations.save(turn)


def keep_tools(numbers):
    library = Friday().tools
    for number in numbers:
        code = f'def count_things_{number}(n: int) -> int:\n    """Count things."""'
        library.kept.create(Draft.of_code(code), "learned", score=9)


async def test_the_call_limit_pauses_and_asks(model):
    Friday().settings.update(task_call_limit=1)
    model.will_say(*[plan({"id": "a", "shell": ":"}), done()] * 2)
    assert (await ask("go", "approve")).status == "done"
    refused = await ask("go")
    assert (refused.cards[0].title, refused.status, len(model.requests)) == ("Keep going?", "failed", 3)


async def test_the_price_is_reported_and_capped(model):
    def costing(reply):
        chunks = [
            {"choices": [{"index": 0, "delta": {"content": json.dumps(reply)}, "finish_reason": "stop"}]},
            {"choices": [], "usage": {"prompt_tokens": 3000, "completion_tokens": 10, "cost": 0.6}},
        ]
        return event_stream(*chunks)

    model.will_say(costing(plan({"id": "a", "shell": ":"})))
    user = await ask("go")
    assert user.seen(events.UsageChanged) == [events.UsageChanged(1, 3000, 10, 0.6)]
    assert "$0.60" in user.cards[0].detail


async def test_prompts_do_not_grow_with_the_tools_or_the_history(model):
    model.will_say({"answer": "."}, {"answer": "."})
    keep_tools(range(10, 20))
    remember_turns(20)
    await ask("count things", conversation="chat")
    keep_tools(range(20, 99))
    remember_turns(90)
    await ask("count things", conversation="chat")
    assert len(model.prompt(1)) < len(model.prompt(0)) + 20
    assert "request 89" in model.prompt(1)
    assert "earlier requests are left out" in model.prompt(1)
    assert model.requests[0]["messages"][0] == model.requests[1]["messages"][0]


async def test_prompts_fit_a_small_window_and_keep_the_request(home, model):
    Friday().settings.update(context_tokens=4096)
    remember_turns(20)
    model.will_say(plan({"id": "a", "shell": "seq 100000"}), done())
    await ask("the last words", conversation="chat")
    for number in (0, 1):
        assert len(model.prompt(number)) < 3 * 3072
        assert "Request: the last words" in model.prompt(number)
    assert "characters left out" in model.prompt(1)


async def test_an_overflow_is_refitted(model):
    remember_turns(20)
    error = {"error": {"type": "exceed_context_size_error", "message": "too long", "n_ctx": 3000}}
    model.will_say(Raw(400, json.dumps(error)), {"answer": "Fits."})
    assert (await ask("hi", conversation="chat")).answer == "Fits."
    assert len(model.prompt(1)) < len(model.prompt(0))


async def test_a_request_that_cannot_fit_is_refused_and_not_cut(model):
    Friday().settings.update(context_tokens=4096)
    user = await ask("word " * 5000)
    assert (user.status, model.requests) == ("failed", [])
    assert "doesn't fit the model's window" in user.answer


async def test_no_call_is_made_unless_the_user_asks(home, model):
    make(home, {"a": ""})
    app = Friday()
    await app.warm_up()
    await app.close()
    for command in (["run", "--shell", "rm a", "--approve=all"], ["undo"], ["history"], ["tools", "list"]):
        assert friday(*command).returncode == 0
    assert model.headers == []


async def test_the_user_can_see_exactly_what_was_sent(model):
    model.will_say(plan({"id": "a", "shell": ":"}), done())
    await ask("go")
    shown = friday("sent").stdout
    assert all(message["content"] in shown for request in model.requests for message in request["messages"])
