from dataclasses import dataclass, field
from datetime import timedelta

import pytest

from tests.headlines import ACME, NOW, headline, listing
from tickerbrief.domain.clock import Deadline
from tickerbrief.domain.errors import InputError, SourceError
from tickerbrief.services.news import NewsService
from tickerbrief.services.sources import open_market, open_news
from tickerbrief.sources.duckduckgo import Bing, DuckDuckGo, YahooSearch
from tickerbrief.workspace.aliases import brand_aliases

RECALL, FOUND = "Acme recalls its arms", "Acme Robotics wins a contract"


@dataclass
class Wire:
    """A source of news alone. With `items` None, it is down."""

    items: tuple | None = ()
    asked: list = field(default_factory=list)
    name: str = "yahoo"

    def headlines(self, symbol):
        self.asked.append(symbol)
        if self.items is None:
            raise SourceError("Yahoo answered with an error")
        return self.items

    def search_news(self, query, count):
        return self.headlines(query)


@pytest.fixture
def service(workspace, duckduckgo):
    def make(wire, hours_later=0, log=None, fallback=True, seconds=30, second=None):
        now = NOW + timedelta(hours=hours_later)
        sources = [wire, second, fallback and DuckDuckGo(Deadline.after(seconds))]
        return NewsService(workspace.db, list(filter(None, sources)), lambda: now, 4, log)

    return make


def titles(feed):
    return [each.title for each in feed.headlines]


def test_yahoos_nested_items_arrive_with_their_provenance(workspace, yahoo):
    yahoo.stock("ACME")
    yahoo.headline("ACME", RECALL, publisher="Harbour Wire")
    feed = open_news(workspace, open_market(workspace)).feeds([ACME])["ACME"]
    assert [(each.title, each.publisher) for each in feed.headlines] == [(RECALL, "Harbour Wire")]
    assert (feed.provenance.source, feed.provenance.fetched_at) == ("yahoo", workspace.clock())


@pytest.mark.parametrize(("hours_later", "cache_hit"), [(0, True), (3.9, True), (4, False), (-1, False)])
def test_news_is_reused_only_while_fresh(service, hours_later, cache_hit):
    wire = Wire((headline(RECALL),))
    service(wire).feeds([ACME])
    feed = service(wire, hours_later).feeds([ACME])["ACME"]
    assert (titles(feed), feed.provenance.cache_hit, len(wire.asked)) == ([RECALL], cache_hit, 2 - cache_hit)


def test_duckduckgo_stands_in_when_yahoo_fails(service, duckduckgo):
    duckduckgo.add(FOUND)
    duckduckgo.add("Acme undated", published=None, url="javascript:void(0)")
    feed = service(Wire(None)).feeds([ACME])["ACME"]
    assert (feed.failure, feed.provenance.source, duckduckgo.queries) == ("", "duckduckgo", ["Acme Robotics stock"])
    assert {each.title: (bool(each.url), bool(each.published)) for each in feed.headlines} == {
        FOUND: (True, True),
        "Acme undated": (False, False),
    }


def searching(workspace, wire):
    engines = [engine(Deadline.after(30)) for engine in (DuckDuckGo, YahooSearch, Bing)]
    return NewsService(workspace.db, [wire, *engines], lambda: NOW, 4, None)


def test_yahoos_web_search_stands_in_when_duckduckgo_is_blocked_too(workspace, duckduckgo):
    duckduckgo.status = 403
    duckduckgo.yahoo_search.append((FOUND, "3 hours ago"))
    duckduckgo.bing.append((RECALL, "3 hours ago"))
    feed = searching(workspace, Wire(None)).feeds([ACME])["ACME"]
    assert (feed.provenance.source, titles(feed), bool(feed.headlines[0].published)) == ("yahoo-search", [FOUND], True)


def test_bings_headlines_are_undated_so_they_answer_a_search_but_check_no_ticker(workspace, duckduckgo):
    duckduckgo.status = 403
    duckduckgo.bing.append((RECALL, "3 hours ago"))
    news = searching(workspace, Wire(None))
    assert [(each.title, each.published) for each in news.search("acme", 5).headlines] == [(RECALL, None)]
    assert news.feeds([ACME])["ACME"].failure.endswith("Bing has only undated headlines")


def test_a_second_source_with_headlines_is_asked_by_symbol_only_when_the_first_fails(service, duckduckgo):
    second = Wire((headline(FOUND),), name="second")
    service(Wire((headline(RECALL),)), second=second).feeds([ACME], cards=["ACME"])
    assert second.asked == []
    feed = service(Wire(None), 5, second=second).feeds([ACME], cards=["ACME"])["ACME"]
    assert (feed.provenance.source, second.asked, duckduckgo.queries) == ("second", ["ACME"], [])
    assert titles(feed) == [FOUND, RECALL]


def test_a_card_is_topped_up_by_the_next_source_that_answers_and_names_both(service, duckduckgo):
    duckduckgo.add(FOUND)
    news = service(Wire((headline("Bolt opens a plant"),)), second=Wire(None, name="second"))
    assert news.feeds([ACME], cards=["ACME"])["ACME"].provenance.source == "yahoo, duckduckgo"


def test_a_refused_search_makes_news_unavailable_not_quiet_and_is_tried_again(service, duckduckgo):
    duckduckgo.add(FOUND)
    duckduckgo.status = 403
    assert "found nothing or refused" in service(Wire(None)).feeds([ACME])["ACME"].failure
    assert service(Wire()).last_checked(["ACME"]) == {}
    assert titles(service(Wire((headline(RECALL),))).feeds([ACME])["ACME"]) == [RECALL]
    assert service(Wire()).last_checked(["ACME"]) == {"ACME": NOW}


def test_a_blocked_duckduckgo_is_left_alone_and_cards_were_asked_for_first(service, duckduckgo):
    duckduckgo.gives_token = False
    companies = [listing(f"C{number}", f"Cog{number} Inc.") for number in range(9)]
    feeds = service(Wire(None)).feeds(companies, cards=["C7"])
    assert all(feed.failure for feed in feeds.values())
    assert duckduckgo.queries == ["Cog7 stock", "Cog0 stock"]


@pytest.mark.parametrize(
    "had", [headline("Bolt opens a plant"), headline(RECALL, hours_ago=200), headline("Is Acme a buy?")]
)
def test_only_a_card_with_nothing_recent_about_it_is_searched_for_and_only_once(service, duckduckgo, had):
    duckduckgo.add(FOUND)
    wire = Wire((had,))
    assert titles(service(wire).feeds([ACME])["ACME"]) == [had.title]
    for _ in range(2):
        assert titles(service(wire).feeds([ACME], cards=["ACME"])["ACME"]) == [had.title, FOUND]
    assert (len(wire.asked), len(duckduckgo.queries)) == (1, 1)


def test_a_search_that_adds_nothing_leaves_yahoos_answer_and_is_not_repeated(service, duckduckgo):
    for _ in range(2):
        assert not service(Wire((headline("Bolt opens a plant"),))).feeds([ACME], cards=["ACME"])["ACME"].failure
    assert len(duckduckgo.queries) == 1


def test_duckduckgo_is_not_asked_when_there_is_news_no_fallback_or_no_time(service, duckduckgo):
    assert service(Wire(None), fallback=False).feeds([ACME], cards=["ACME"])["ACME"].failure
    assert service(Wire(None), seconds=0).feeds([ACME], cards=["ACME"])["ACME"].failure
    service(Wire((headline(RECALL),))).feeds([ACME], cards=["ACME"])
    assert duckduckgo.queries == []


def test_a_search_falls_back_is_capped_and_is_cached(service, duckduckgo):
    for number in range(3):
        duckduckgo.add(f"Robots story {number}")
    assert len(service(Wire()).search("robots", 2).headlines) == 2
    assert service(Wire()).search(" Robots ", 2).provenance.cache_hit


def test_each_search_is_appended_to_the_log_as_inert_markdown(service, home):
    log, wire = home / "logs" / "news.md", Wire((headline("Acme `x` <b>bold</b>\n# heading", "Wire"),))
    for hours_later in (0, 1, 5):
        service(wire, hours_later, log).feeds([ACME])
    lines = log.read_text().splitlines()
    assert sum(line.startswith("#") for line in lines) == 2
    assert lines[2] == "- 2026-02-27 `Acme 'x' <b>bold</b> # heading` `Wire` <https://news.example/30>"


def test_a_log_that_cannot_be_written_loses_no_news(service, home, caplog):
    assert titles(service(Wire((headline(RECALL),)), log=home).feeds([ACME])["ACME"]) == [RECALL]
    assert "Cannot write the news log" in caplog.text


def test_a_workspaces_aliases_add_to_the_shipped_ones(workspace, home):
    (home / "knowledge").mkdir()
    (home / "knowledge/aliases.yaml").write_text("\ufeffon: onsemi, No\ngoog: [Nest]\n", encoding="utf-8")
    aliases = brand_aliases(workspace.folders("knowledge"))
    assert aliases["ON"] == ("onsemi", "No", "Onsemi")
    assert aliases["GOOG"][:2] == ("Nest", "Google")


@pytest.mark.parametrize("text", ["ACME: [open", "- ACME", "ACME: {a: b}", "ACME: [[a]]"])
def test_a_broken_aliases_file_is_named_with_a_hint(home, text):
    (home / "aliases.yaml").write_text(text)
    with pytest.raises(InputError, match=r"aliases\.yaml.*such as"):
        brand_aliases([home])
