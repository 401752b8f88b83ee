"""The table through Voila: a whole deal by mouse, and the keyboard, dragging and touch."""

import json
from pathlib import Path

import pytest
from harness import HAND
from playwright.sync_api import expect
from screens import choose
from stacked import GIN_IN_HAND, MAY_KNOCK, stacked_match

from gin_core.bots import bot
from gin_core.rules.match import Match
from gin_core.rules.variants import CLASSIC, STANDARD, house_rules


def card(page, name):
    return page.locator(f'{HAND}[data-card="{name}"]')


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def hand(page):
    return page.locator(HAND).evaluate_all("cards => cards.map((card) => card.dataset.card)")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, target):
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(target), steps=3)
    page.mouse.up()


def test_a_deal_is_played_to_its_settlement_and_is_there_after_a_reload(desk):
    page = desk.seat(Match.start(STANDARD, seed=13))
    my_turn, sheet = page.locator(".gin-at-player .is-on-turn"), page.locator(".gin-sheet")

    while True:
        my_turn.or_(sheet).wait_for()
        deal = desk.store.current().match.deal
        if deal.result:
            break
        move = bot("novice", seed=0).choose(deal.view(0))
        if move.card:
            card(page, move.card).click()
        button = action(page, move.action).element_handle()
        button.click()
        button.wait_for_element_state("hidden")

    expect(sheet).to_contain_text(f"得 {abs(deal.result.points_for(0))} 分")
    settlement = sheet.inner_text()
    desk.reopen()
    assert sheet.inner_text() == settlement
    expect(page.locator(".gin-hand [data-card]")).to_have_count(20)

    action(page, "next").dblclick()
    expect(page.locator(".gin-score-sheet")).to_contain_text("进行中")
    assert not [event for event in desk.store.current().match.deal.table.history if event.seat == 0]


def test_a_move_leaves_the_other_cards_elements_alone(desk):
    page = desk.seat(stacked_match(MAY_KNOCK))
    kept = page.locator(f'{HAND}:not([data-card="Kd"]) svg').element_handles()

    card(page, "Kd").click()
    page.get_by_role("button", name="查看").click()
    rows = page.locator(".gin-arrangement .gin-chips").all_text_contents()
    assert sorted(rows) == ["4♣4♦4♥", "6♥", "9♠10♠J♠", "A♣2♣3♣"]
    action(page, "discard").click()

    expect(page.locator(HAND)).to_have_count(10)
    assert [face.evaluate("face => face.isConnected") for face in kept] == [True] * 10
    expect(page.locator(f"{HAND}:is(.is-drawn, .is-selected), .gin-hand .gin-tag")).to_have_count(0)
    expect(page.locator(".gin-felt")).to_be_focused()


def test_the_hand_is_sorted_dragged_and_played_by_keyboard(desk):
    page = desk.seat(stacked_match(GIN_IN_HAND), lang="en")

    for sort in ("Suit", "Rank"):
        page.get_by_role("button", name=sort, exact=True).click()
    assert [name[0] for name in hand(page)] == list("A2344489TJK")
    drag(page, card(page, "Kd"), card(page, "2c"))
    assert hand(page).index("Kd") in (1, 2)

    drag(page, card(page, "Js"), page.locator('[data-zone="pile"]'))
    expect(page.get_by_role("dialog")).to_contain_text("You have Gin")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="ace of clubs").focus()
    for key in ("Space", "g"):
        page.keyboard.press(key)
    expect(page.locator(".gin-at-prompt")).to_contain_text("Gin needs all ten cards")

    for key in ["ArrowRight"] * hand(page).index("Kd") + ["Shift+ArrowRight", "Space", "g"]:
        page.keyboard.press(key)
    expect(page.locator(".gin-sheet")).to_contain_text("Gin! You scored 51")


@pytest.mark.full_only
def test_a_dragged_order_outlasts_a_reload(visit):
    visitor, saved = visit(), (Path(__file__).parents[1] / "cases" / "hand-order-1.json").read_text("utf-8")
    visitor.context.add_init_script(f"if (location.port) localStorage['gin-tutor-order'] ??= {saved!r}")
    visitor.store.set_setting("side_panels", False)
    visitor.store.start(stacked_match(MAY_KNOCK), level="novice")
    page = visitor.open()
    assert hand(page) == json.loads(saved)["cards"]

    drag(page, card(page, "Kd"), card(page, "Ts"))
    dragged = hand(page)
    visitor.open(page)

    assert hand(page) == dragged != json.loads(saved)["cards"]


# Notes each card that is set moving, by its name or as "back", with the zone that it is going to.
WATCH_MOTION = """() => {
  const animate = Element.prototype.animate;
  window.moved = [];
  Element.prototype.animate = function (...how) {
    const name = this.closest("[data-card]")?.dataset.card ?? "back";
    moved.push(`${name} to ${this.closest("[data-zone]")?.dataset.zone}`);
    return animate.apply(this, how);
  };
}"""


def test_on_a_phone_all_eleven_cards_can_be_tapped_and_each_move_is_seen_as_movement(phone):
    page = phone.seat(stacked_match(MAY_KNOCK), height=844)
    page.emulate_media(reduced_motion="no-preference")
    names = hand(page)
    assert len(names) == 11
    for name in reversed(names):
        box = card(page, name).bounding_box()
        assert box["width"] >= 24
        assert 0 <= box["x"] <= 390 - box["width"]
        card(page, name).tap()
        expect(card(page, name)).to_have_attribute("aria-pressed", "true")

    page.evaluate(WATCH_MOTION)
    page.locator('[data-zone="pile"]').tap()
    expect(page.locator(".gin-at-caption")).to_contain_text("阿林摸了一张暗牌，弃了")
    thrown = phone.store.current().match.deal.view(0).pile[-1]
    assert {"Ac to pile", "back to opponent", f"{thrown} to pile"} <= set(page.evaluate("moved.splice(0)"))

    page.emulate_media(reduced_motion="reduce")
    action(page, "undo").tap()
    card(page, "Ac").wait_for()
    assert page.evaluate("moved") == []

    page.emulate_media(reduced_motion="no-preference")
    card(page, "Kd").tap()
    action(page, "knock").tap()
    expect(page.locator(".gin-sheet")).to_contain_text("25 + 6 − 2 = 29")
    assert {"Qs to hand", "Ks to hand", "4s to hand"} <= set(page.evaluate("moved"))


def test_house_rules_are_chosen_at_the_table_and_outlast_a_reload(desk):
    page = desk.seat(Match.start(STANDARD, seed=13))
    settings = page.locator(".gin-settings")
    expect(settings.locator("[data-rule]")).to_have_count(0)

    choose(page, "custom", ".gin-settings")
    choose(page, "classic", ".gin-settings")
    gin, apply = settings.locator('[data-rule="gin_bonus"]'), settings.get_by_text("按这套规则打")
    expect(gin).to_have_value("20")
    gin.fill("60")
    apply.click()
    expect(settings).to_contain_text("Gin 奖励应是 0 到 50 的整数")
    gin.fill("30")
    apply.click()

    expect(settings).to_contain_text("Gin 30 · 反敲 10")
    assert desk.store.current().match.variant == house_rules(CLASSIC, gin_bonus=30)
    desk.reopen()
    action(page, "rules").click()
    expect(page.locator(".gin-rules-page")).to_contain_text("30 + 对方的散牌")
