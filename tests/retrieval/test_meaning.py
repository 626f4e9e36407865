import pytest

from benchmarks import retrieval as benchmark
from friday_desktop.retrieval.index import Index
from friday_desktop.retrieval.words import words

FACTS = {
    "invoices": "invoices go in ~/Finance",
    "printer": "The office printer is called HP-3F",
    "resume": "我的简历放在 ~/文档/求职",
    "cat": "Кошку зовут Мурка",
}


def found(folder, entries, request):
    return [hit.key for hit in Index(folder / "index", entries.items).related(request, 5)]


@pytest.mark.parametrize(
    ("request_", "key"),
    [
        ("file this bill", "invoices"),
        ("把这张发票归档", "invoices"),
        ("把這張發票歸檔", "invoices"),
        ("打印两份", "printer"),
        ("更新一下简历", "resume"),
        ("send my curriculum vitae", "resume"),
        ("как зовут кошку?", "cat"),
    ],
)
def test_a_fact_comes_up_in_other_words_and_languages(tmp_path, request_, key):
    assert key in found(tmp_path, FACTS, request_)


@pytest.mark.parametrize("request_", ["", "?!", "12345", "hello", "你好", "why is the sky blue?", "rotate this video"])
def test_nothing_comes_up_when_nothing_fits(tmp_path, request_):
    assert found(tmp_path / "few", FACTS, request_) == []
    assert found(tmp_path / "one", {"invoices": FACTS["invoices"]}, request_) == []


@pytest.mark.parametrize("form", ["Send this to the printer: {}", "{} Send this to the printer."])
def test_what_is_pasted_does_not_drown_the_request(tmp_path, form):
    pasted = "Whales migrate across oceans each winter, singing as they travel south. " * 3000
    assert found(tmp_path, FACTS, form.format(pasted))[:1] == ["printer"]


def test_names_are_split_and_numbers_dropped():
    assert words("listOpenIssues: Mia's clip_2.MP4, 25kg 发票pdf") == [
        *("list", "open", "issues", "mia", "clip", "mp4", "video", "发票", "pdf")
    ]


@pytest.mark.parametrize(("search_words", "floor"), [(False, 65), (True, 85)])
def test_recall_among_a_thousand_tools(tmp_path, search_words, floor):
    asked = [request for request in benchmark.requests("development") if request.key]
    offers = benchmark.offers(tmp_path / "index", benchmark.tools(search_words=search_words), asked)
    assert sum(request.key in keys for request, keys in zip(asked, offers, strict=True)) >= floor
