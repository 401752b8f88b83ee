"""What holds on every screen: addresses, keys and the settings."""

import pytest
from playwright.sync_api import expect
from screens import at_rest, choose, go, play_move
from stacked import MAY_KNOCK, stacked_match

from gin_core.rules.moves import as_move

COUNT_SOUNDS = """() => {
  window.sounds = 0;
  for (const { prototype } of [AudioBufferSourceNode, OscillatorNode]) {
    const start = prototype.start;
    prototype.start = function (...when) { sounds++; start.apply(this, when); };
  }
}"""

# A busy page hears of the tab and of its address together. The address is changed between the two.
LEAVE_AS_A_TAB_OPENS = """() => {
  const tab = '[data-option="rivals"]';
  new MutationObserver((_, observer) => {
    if (!document.querySelector(`${tab}[aria-pressed="true"]`)) return;
    observer.disconnect();
    location.hash = "learn";
  }).observe(document.body, { subtree: true, attributes: true, childList: true });
  document.querySelector(tab).click();
  for (const end = performance.now() + 300; performance.now() < end; );
}"""


def seated(visitor):
    visitor.store.set_setting("side_panels", False)
    visitor.store.start(stacked_match(MAY_KNOCK), level="novice")
    return visitor.open()


def on_screen(page, name):
    expect(page.locator('.is-nav [aria-pressed="true"]')).to_have_attribute("data-option", name)


def test_back_forward_and_reload_stay_in_the_app_with_its_token_and_profile(desk, server):
    page = desk.seat(stacked_match(MAY_KNOCK))
    rules = page.locator(".gin-rules-page")
    page.click('[data-action="rules"]')
    expect(page).to_have_url(f"{server.url}#play/rules")
    go(page, "review")
    go(page, "learn")

    page.go_back()
    on_screen(page, "review")
    page.reload()
    expect(page.locator("#gin-loading")).to_have_count(0)
    on_screen(page, "review")
    page.go_back()
    expect(rules).to_be_visible()
    page.go_back()
    expect(page.locator('.gin-play [data-card="Kd"]')).to_be_visible()
    assert page.url == server.url
    page.go_forward()
    expect(rules).to_be_visible()

    page.evaluate("location.hash = 'nowhere'")
    expect(page).to_have_url(server.url)
    expect(rules).to_be_hidden()


def test_an_address_gone_to_is_not_lost_to_a_late_word_from_the_kernel(desk):
    page = desk.seat(stacked_match(MAY_KNOCK))
    # The tab is slow to open at first, and its address comes after "hashchange". Then it comes before.
    for _ in range(2):
        go(page, "review")
        choose(page, "progress")
        at_rest(page)
        page.evaluate(LEAVE_AS_A_TAB_OPENS)
        on_screen(page, "learn")
        at_rest(page)
        page.wait_for_function("location.hash.startsWith('#learn')")


def test_the_tables_keys_work_after_any_other_control_but_not_in_a_field(desk):
    page = desk.seat(stacked_match(MAY_KNOCK))
    rules = page.locator(".gin-rules-page")

    def keys_work():
        page.keyboard.press("r")
        expect(rules).to_be_visible()
        page.keyboard.press("Escape")
        expect(rules).to_be_hidden()

    for control in ('.is-nav [data-option="play"]', ".gin-side > button"):
        page.click(control)
        keys_work()
    page.locator(".gin-settings select").first.focus()
    keys_work()
    page.keyboard.press("ArrowDown")  # It opens the list, and changes no rules on the way.
    assert page.locator(".gin-settings select").first.evaluate("menu => menu.selectedIndex") == 0
    page.keyboard.press("Escape")

    choose(page, "custom", ".gin-settings")
    field = page.locator('[data-rule="gin_bonus"]')
    field.clear()
    field.press("r")
    expect(field).to_have_value("r")


@pytest.mark.full_only
def test_settings_apply_at_once_and_outlast_a_reload(visit):
    visitor = visit()
    page = seated(visitor)
    page.evaluate(COUNT_SOUNDS)

    def looks(selector, name):
        every = page.locator(selector)
        return set(every.evaluate_all("(all, name) => all.map((e) => getComputedStyle(e)[name])", name))

    def colours():
        kinds = ":is(.gin-face, .gin-chip, .gin-name)"
        return [looks(f".gin-play {kinds}.is-{suit}", "color") for suit in "hdc"]

    play_move(page, as_move("discard Kd"))
    expect(page.locator(".gin-at-caption")).to_contain_text("弃了")
    at_rest(page)
    assert colours()[0] == colours()[1]
    assert page.evaluate("sounds") == 0

    page.click(".is-settings")
    for name in ("大字", "四色牌", "音效"):
        page.get_by_text(name, exact=True).click()
    page.wait_for_function("sounds === 2")
    page.keyboard.press("s")
    page.wait_for_function("sounds === 3")
    page.keyboard.press("Escape")
    expect(page.locator(".gin-preferences")).to_be_hidden()

    visitor.open(page)
    at_rest(page)
    assert [len(suit) for suit in colours()] == [1, 1, 1]
    assert len(set.union(*colours())) == 3
    assert looks(".gin-log", "fontSize") == {"17px"}
