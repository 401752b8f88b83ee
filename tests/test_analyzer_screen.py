"""The analyzer's widgets, driven from Python."""

import random
import re
from dataclasses import replace

import pytest
from advice_cases import case
from played import played_match

from gin_core import analyze, knock_or_wait, parse_cards, parse_position, settle
from gin_core.analysis.assess import forget
from gin_core.formats import position_edits as edits
from gin_core.formats.position import format_position
from gin_core.lab.positions import decisions
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.tutor.examples import EXAMPLES
from gin_widgets.analyzer import AnalyzerScreen, Calculator, KnockPanel, MeldsPanel, OutsPanel
from gin_widgets.analyzer.editor import PositionEditor
from gin_widgets.kit.chart import ChartView
from gin_widgets.kit.context import Context
from gin_widgets.play.side import SidePanels

LATE, SEVENS = EXAMPLES["late"].view, EXAMPLES["sevens"].view


@pytest.fixture
def editor(context):
    editor = PositionEditor(context, lambda: None)
    editor.load(LATE)
    return editor


def text(widget):
    return re.sub(r"<[^>]*>", "", widget.value)


def shown(panel):
    return panel.answer.layout.display is None and "is-stale" not in panel._dom_classes


def drawn(panel):
    return [kind for kind, chart in panel.charts.items() if "image/svg+xml" in chart.picture.value]


def test_a_panel_hides_its_answer_at_once_and_ends_on_the_last_position(context):
    panel = MeldsPanel(LATE, context=context)
    context.wait()
    assert shown(panel)

    with context.lock:
        panel.show(EXAMPLES["early"].view)
        assert not shown(panel)
        panel.show(SEVENS)
    context.wait()

    assert shown(panel) and "for 14 deadwood; in 7♣ 7♦ 7♥ it would be 17" in text(panel.html)
    context.set_language("zh")
    assert "散牌 14 点" in text(panel.html)


def test_a_few_cards_are_enough_for_melds_and_outs(context):
    melds, outs = MeldsPanel("7♣ 8♣ 9♣ 7♥ 7♦", context=context), OutsPanel("5♦ 6♦ 6♠", context=context)
    context.wait()

    assert "for 14 deadwood" in text(melds.html)
    assert f"4 live outs: about {4 / 49:.0%}" in text(outs.html) and "To Gin" not in text(outs.html)
    with pytest.raises(GinError, match="not 3"):
        KnockPanel("5♦ 6♦ 6♠", context=context)


def test_the_knock_panel_shows_the_engines_answer_for_the_opponent_chosen(context):
    panel = KnockPanel(LATE, context=context)
    with context.lock:
        panel.level.choose("novice")
    context.wait()

    assert panel.result == knock_or_wait(LATE, opponent="novice")
    assert "against Novice" in text(panel.details)
    assert drawn(panel) == ["points"]

    panel.more.toggle()
    context.wait()
    assert drawn(panel) == ["points", "endings", "spread", "race"]


def test_no_chart_is_drawn_of_figures_that_the_verdict_will_leave_behind(context, monkeypatch):
    charted = []
    monkeypatch.setattr(ChartView, "show", lambda _chart, draw, *_, **__: charted.append(draw.args[0]))
    forget()

    panel = KnockPanel(LATE, context=context)
    context.wait()

    assert [result.plans for result in charted] == [panel.result.plans]


def test_beside_the_table_the_outs_are_cards_and_their_chances_are_folded(context):
    panel = OutsPanel("5♦ 6♦ 6♠", context=context, compact=True)
    context.wait()

    assert sorted(re.findall(r"\d[♣♦♥♠]", text(panel.html))) == sorted(["4♦", "7♦", "6♣", "6♥"])
    assert "To a meld" in text(panel.details)


@pytest.mark.all_worlds
def test_beside_the_table_the_verdict_is_sound_plays_with_a_note_on_the_level_faced(context):
    view, side = case("panel-knocks-hint-waits"), SidePanels(context)

    side.show(view, "novice")
    context.wait()

    assert side.knock.result == knock_or_wait(view) and side.knock.result.verdict == "wait"
    assert "Against Novice in particular" in text(side.knock.notes)
    assert not side.knock.result.by_style, "his way of playing is known"


def test_the_analyzer_answers_why_not_a_selected_card_until_the_position_changes(context):
    screen = AnalyzerScreen(context, position=LATE)

    screen.board.press("why_not", "Jd")
    context.wait()
    assert "discard J♦" in re.sub("<[^>]*>", "", screen.why_not.state["html"])

    screen.editor.load(SEVENS)
    assert not screen.why_not.shown


def test_beside_the_table_waiting_plans_are_compared_only_when_asked(context):
    panel = KnockPanel(EXAMPLES["gin_only"].view, context=context, compact=True)
    assert not panel.busy and "Gin only" in text(panel.status)

    panel.ask.click()
    context.wait()

    assert shown(panel) and "Gin or nothing" in text(panel.verdict)


@pytest.mark.parametrize("topic", ["outs", "reading", "melds"])
def test_the_side_panels_follow_a_deal_from_one_seat(context, topic):
    context.remember("side_topic", topic)
    side, deal = SidePanels(context), played_match(1, deals=1).deal

    for view in [*(before.view(0) for before, _ in list(decisions(deal))[:7]), deal.view(0)]:
        side.show(view, "casual")
        context.wait()
        [(name, panel)] = [(name, panel) for name, panel in side.panels.items() if panel.view]
        assert (name, panel.view) == ("knock" if view.can_knock else topic, view)
        assert shown(panel) != bool(panel.status.value)


def test_the_card_turns_to_a_legal_knock_unless_another_topic_is_picked_there(context):
    side, topics = SidePanels(context), []
    with context.lock:
        for view, pick in [(SEVENS, None), (LATE, None), (LATE, "reading"), (SEVENS, None), (LATE, None)]:
            side.show(view, "strong")
            side.topic.choose(pick or side.topic.value)
            side.show(view, "strong")
            topics.append(side.topic.value)

    assert topics == ["outs", "knock", "reading", "reading", "knock"]


def test_ranked_moves_count_as_a_hint_and_are_not_remembered(context):
    hints = []
    side = SidePanels(context, on_hint=lambda: hints.append(1))
    with context.lock:
        side.show(SEVENS, "strong")
        assert not hints
        side.topic.choose("moves")
        side.offer(always=False)

    assert hints == [1] and not any(panel.view for panel in side.panels.values())
    assert SidePanels(context).topic.value == "outs"


def test_asking_for_the_best_move_by_another_route_is_a_hint_too(context):
    hints = []
    side = SidePanels(context, on_hint=lambda: hints.append(1))
    with context.lock:
        side.show(SEVENS, "strong")
        side.topic.choose("knock")
        side.knock.ask.click()
        side.to_screen.click()

    assert hints == [1, 1]


def test_a_larger_stock_drops_the_oldest_discards_until_undone(editor):
    editor.stock.receive({"value": 28})

    assert (editor.view.stock, editor.view.pile) == (28, LATE.pile[-3:])
    editor.buttons["undo"].click()
    assert editor.view == LATE and editor.stock.state["value"] == 16


def test_clicking_cards_swaps_one_and_undo_brings_it_back(editor):
    editor.grid.press("pick", "8c")
    editor.grid.press("pick", "Ad")

    assert set(editor.view.hand) ^ set(LATE.hand) == set(parse_cards("8c Ad"))
    assert parse_position(editor.text.control.value) == editor.view
    editor.buttons["undo"].click()
    editor.buttons["undo"].click()
    assert editor.view == LATE


def test_the_stock_the_limit_and_the_score_can_be_turned(editor):
    editor.stock.receive({"value": 5})
    editor.rules.control.value = "4"
    editor.doubled.control.value = True
    editor.scores[1].control.value = 120

    view = editor.view
    assert (view.stock, view.knock_limit, view.multiplier, view.scores) == (5, 4, 2, (0, 120))
    editor.rules.control.value = "standard"
    assert editor.view is None and "120" in text(editor.echo)


def test_bad_text_is_kept_and_refused_as_text(editor, context):
    editor.text.control.value = "hand: <img src=x> 7c"
    context.set_language("zh")

    assert editor.view is None and editor.text.control.value == "hand: <img src=x> 7c"
    assert "第 1 行" in editor.echo.value and "<img" not in editor.echo.value


def test_a_position_from_the_table_keeps_its_history_until_a_change_contradicts_it():
    deal, _ = list(decisions(played_match(2, deals=1).deal))[9]
    view = deal.view(deal.to_move)

    assert edits.checked(replace(view, scores=(50, 60))).history == view.history
    assert edits.checked(edits.toggled(view, view.unseen[0], "pile")).history is None


def test_any_clicks_give_a_position_with_those_cards_or_a_reason():
    rng, valid = random.Random(1), 0
    for _ in range(300):
        draft = rng.choice(list(EXAMPLES.values())).view
        for _ in range(3):
            draft = edits.toggled(draft, rng.choice(DECK), rng.choice(edits.ZONES))
        try:
            view = edits.checked(draft)
        except GinError as error:
            assert error.key != "position.at_line" and str(error)
            continue
        valid += 1
        assert [edits.zone_of(view, card) for card in DECK] == [edits.zone_of(draft, card) for card in DECK]
        assert parse_position(format_position(view)) == view
    assert 50 < valid < 300


def test_the_screen_opens_on_an_example_and_drops_the_answer_for_a_broken_position(context):
    screen = AnalyzerScreen(context)
    assert screen.editor.view == LATE and screen.workbooks.menu.value == "late"

    with context.lock:
        screen.enter(view=SEVENS, opponent="casual")
    context.wait()
    moves = screen.panels["moves"]
    assert shown(moves) and "against Strong" in moves.html.html, "as at the table, whoever was faced"

    screen.editor.grid.press("pick", "7c")
    assert not shown(moves) and "9" in text(moves.status)


def test_the_calculator_settles_the_guides_hands_as_they_change(context):
    calculator = Calculator(context=context)
    assert "25 + 6 − 2 = 29" in text(calculator.result)

    calculator.side.choose("defender")
    calculator.grid.press("pick", "Qs")
    assert "Defender: 9 cards" in text(calculator.problem) and not calculator.result.value
    calculator.grid.press("pick", "3h")
    assert "15 − 6 = 9" in text(calculator.result)

    calculator.fields["upcard"].control.value = "黑桃7"
    assert calculator.showdown.points == 18
    calculator.fields["upcard"].control.value = "5h"
    assert calculator.showdown is None and "5" in text(calculator.problem)


def test_a_value_draws_itself_in_the_pages_language_without_opening_the_store(data_dir):
    assert "牌库 16" in LATE._repr_html_() and not list(data_dir.iterdir())

    Context().set_language("en")

    assert "Stock 16" in LATE._repr_html_()


def test_cards_positions_and_results_draw_themselves():
    showdown = settle("9s Ts Js  4c 4d 4h  Ac 2c 3c  6h", "5d 6d 7d  8c 8d 8h  Qs Ks 4s 2h")

    assert parse_cards("As Td")._repr_html_().count('class="gin-chip ') == 2
    assert "牌库 16" in LATE._repr_html_()
    assert "被敲方得 29 分" in showdown._repr_html_()
    assert "比建议差" in analyze(SEVENS, worlds=64)._repr_html_()
