from benchmarks.year.__main__ import run_in


def test_tasks_of_every_kind_through_the_window_leave_nothing_behind(home):
    early, late = run_in(home, "-m", "benchmarks.year.leaks", "20")
    grown = {name: late[name] - early[name] for name in early}
    assert grown["widgets"] <= 0 and grown["mounts"] == 0
    assert grown["descriptors"] <= 1  # the connection to the model may or may not be open
    assert late["processes"] == late["staging folders"] == 0
    assert grown["threads"] <= 2 and grown["Python objects"] < 2000  # pools and caches are still filling
