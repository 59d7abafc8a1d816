"""The public corpora, played through the seam."""

import json
import re

import pytest

from judge.ruleset import Caption
from tests.diplomacy.table import lines, ruleset, with_orders

BODY = re.compile(r"^\w+ results for .*?(?=\n\nThe (next phase|game is over))", re.MULTILINE | re.DOTALL)


def cases(corpus, pattern):
    paths = sorted(corpus.glob(pattern))
    assert paths
    for path in paths:
        content = json.loads(path.read_text())
        yield from content if isinstance(content, list) else [content]


def tidy(value):
    if isinstance(value, dict):
        return {key: tidy(item) for key, item in value.items() if item not in ([], {})}
    return sorted(value) if isinstance(value, list) else value


def played_steps(case):
    """Each step with what was found after it, and the outcomes that led there. Every view is fed back in."""
    rules = ruleset()
    state = rules.start(0, case["position"])
    first = case["position"]["phase"]
    for number, step in enumerate(case["steps"]):
        phase = rules.phase_named(step.get("phase") or (first[:-1] + "R" if number else first))
        found, outcomes = {"dislodged": {}, "refused": 0}, []
        while state.phase.order <= phase.order:
            state, remarks = with_orders(state, step["orders"] if state.phase == phase else {})
            outcomes.append(state.advance(()))
            found = outcomes[-1].results() | {"refused": sum(remark.verdict.value == "error" for remark in remarks)}
            state = rules.start(0, outcomes[-1].state.view())
        yield step, state.view() | found, outcomes


def assert_failures_are_explained(outcome):
    explained = [explanation for explanation in outcome.explanations() if explanation.failed]
    failed = [result for result in outcome.results()["results"] if result["outcome"] != "ok"]
    for result in failed:
        place = re.search(r"[AF] (\w+)", result["order"])[1]
        assert any(text.startswith(result["power"]) and text.count(". ") for at, text, _ in explained if at == place)
    for units in outcome.results()["dislodged"].values():
        for unit in units:
            assert any("dislodged by" in text for at, text, _ in explained if at == unit[2:5])


@pytest.mark.parametrize("pattern", ["conformance/*.json", "games/*.json", "typed/orders.json"])
def test_every_case_ends_as_expected_and_every_failure_is_explained(corpus, pattern):
    for case in cases(corpus, pattern):
        for step, found, outcomes in played_steps(case):
            for key, expected in step["expect"].items():
                if key != "centres" or not found["phase"].endswith("R"):
                    assert tidy(found[key]) == tidy(expected), (case["id"], step.get("phase"), key)
            for outcome in outcomes:
                assert_failures_are_explained(outcome)


def replayed(record):
    """Each recorded report's text with the state before it and our outcome. Every state passes through the store."""
    rules = ruleset(rules="classic")
    state = rules.start(0)
    for phase in record["phases"]:
        state, _ = with_orders(state, phase["orders"])
        state = rules.restore(state.position(), state.filed())
        outcome = state.advance(())
        yield phase["report"], state, outcome
        state = outcome.state


def caption_of(report):
    marks = dict.fromkeys(re.findall(r"^(\w+):.*\(\* CD \*\)", report, re.MULTILINE), "CD")
    return Caption(re.search(r"\((\w+\.\d+)\)", report)[1], marks)


def test_reports_match_the_classic_judge_to_the_character(corpus):
    for record in cases(corpus, "classic/games/standard-*.json"):
        for report, _, outcome in replayed(record):
            assert outcome.report(caption_of(report)) == BODY.search(report)[0]
            assert bool(outcome.state.winners) == ("The game is over" in report)


def test_a_pasted_classic_report_gives_the_same_results_again(corpus):
    rules = ruleset(rules="classic")
    for record in cases(corpus, "classic/games/standard-[a-e]*.json"):
        for report, state, outcome in replayed(record):
            orders = {}
            for line in rules.without_report_text(lines(*filter(None, report.splitlines()))):
                orders.setdefault(line.text.partition(":")[0], []).append(line.text)
            again, remarks = with_orders(state.sandbox(), orders)
            assert [remark for remark in remarks if remark.verdict.value != "warning"] == []
            assert again.advance(()).results() == outcome.results()


def test_summaries_match_the_classic_judge(corpus):
    for record in cases(corpus, "classic/games/standard-*.json"):
        expected = re.search(r"Historical Supply.*progressed\.", record.get("summary") or "", re.DOTALL)
        # For a year with no winter the classic judge repeats the year before, against its own report.
        if expected and record["game"] != "larch":
            phases = list(replayed(record))
            views = [state.view() for _, state, _ in phases] + [phases[-1][2].state.view()]
            players = dict(re.findall(r"^  (\w+): +(\w+ \w+) ", record["summary"], re.MULTILINE))
            assert ruleset().summary(views, players) == expected[0], record["game"]


def test_recorded_listings_are_read_and_printed_back(corpus):
    listings = {
        listing[0]
        for record in cases(corpus, "classic/conversations/*.json")
        for step in record["steps"]
        for mail in step["sent"]
        if (listing := re.search(r"Status of the .*(units?\.|\*\))(?=\n\n)", mail["body"], re.DOTALL))
    }
    assert listings
    for listing in listings:
        state = ruleset().start(0, ruleset().position_in(listing))
        assert state.listing(caption_of(listing)) == listing.replace("  (* ABANDONED *)", "")


def test_the_board_is_the_published_one(corpus):
    published, facts = json.loads((corpus / "boards/standard.json").read_text()), ruleset().facts()
    for kind in ("army", "fleet"):
        assert facts[kind] == sorted(map(sorted, published[kind]))
    assert facts["supply"] == {key: entry["supply"] for key, entry in published["provinces"].items() if entry["supply"]}
