import json

from friday_desktop import events
from friday_desktop.cards import Decision
from friday_desktop.plan import Plan
from tests.support.harness import ask
from tests.support.scripted import done, event_stream, plan

STEPS = [{"id": name, "title": f"Make {name}", "shell": f"touch {name}", "args": {"title": "x"}} for name in "ab"]


async def test_titles_show_while_the_plan_is_written(model):
    text = json.dumps(plan(*STEPS))
    chunks = [{"choices": [{"delta": {"content": text[at : at + 5]}}]} for at in range(0, len(text), 5)]
    model.will_say(event_stream(*chunks, {"choices": [{"finish_reason": "stop"}]}, "data: [DONE]"), done())
    drafts = [tuple(each.titles) for each in (await ask("make two")).seen(events.PlanDrafted)]
    assert list(dict.fromkeys(drafts)) == [("Make a",), ("Make a", "Make b")]


async def test_plan_first_runs_the_plan_as_the_user_left_it(model, home):
    model.will_say(plan(*STEPS), done())
    broken, edited = (Plan(steps=[step]) for step in ({"id": "a", "tool": "nope"}, {"id": "a", "shell": "touch c"}))
    user = await ask("make two", Decision("approve", plan=broken), Decision("approve", plan=edited), plan_first=True)
    assert "not a tool" in user.seen(events.Notice)[0].text
    assert [path.name for path in home.glob("[abc]")] == ["c"]
    assert "Don't do these: Make b" in model.prompt(1)


async def test_nothing_runs_of_a_plan_that_is_sent_back_or_rejected(model):
    model.will_say(plan(*STEPS), plan(STEPS[0]))
    user = await ask("make two", Decision("revise", "only one"), "reject", plan_first=True)
    assert (user.status, user.seen(events.StepChanged)) == ("rejected", [])
    assert "only one" in model.prompt(1)
