"""Driving the app's page as a person would: between screens, and through a deal."""

from harness import HAND, PATIENCE
from playwright.sync_api import expect

from gin_core.rules.moves import Action

# One click towards the end of the deal. The last card of a hand sorted by meld is loose and high.
PLAY_ON = """() => {
  const find = (selector) => [...document.querySelectorAll(`.gin-play ${selector}`)].at(-1);
  const order = ["end_replay", "again", "result", "next", "gin", "knock", "discard", "draw", "pass"];
  const button = order.map((id) => find(`[data-action="${id}"]:not([aria-disabled])`)).find(Boolean);
  if (button) button.click();
  else if (find('[data-action="discard"]')) find('[data-zone="hand"] [data-card]:not(.is-selected)').click();
}"""

_AT_REST = """([quiet, most]) => new Promise((resolve, reject) => {
  const busy = () => [...document.querySelectorAll('.gin-chart-wait, .is-stale')].some((e) => e.offsetParent);
  let last = performance.now();
  const began = last;
  const watcher = new MutationObserver(() => (last = performance.now()));
  for (const root of document.querySelectorAll(".gin:not(.gin *)")) {
    watcher.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  const timer = setInterval(() => {
    const now = performance.now();
    if (now - began < most && (now - last < quiet || busy())) return;
    clearInterval(timer);
    watcher.disconnect();
    now - began < most ? resolve() : reject(new Error("the page never came to rest"));
  }, 50);
})"""


def at_rest(page, quiet=0.4):
    """Wait until no chart is being drawn and the page has not changed for `quiet` seconds."""
    page.evaluate(_AT_REST, [quiet * 1000, PATIENCE * 1000])


def hand(page):
    return sorted(page.locator(HAND).evaluate_all("cards => cards.map(card => card.dataset.card)"))


def choose(page, option, within=".gin"):
    """Pick an option of a `ui.Choice` or a `Menu`, and wait until the kernel has taken it."""
    named = f'[data-option="{option}"]'
    control = page.locator(f"{within} :is(button{named}, select:has({named})):visible").first
    if control.evaluate("control => control.matches('select')"):
        control.select_option(control.locator(named).get_attribute("value"))
        expect(control.locator(named)).to_have_attribute("selected", "")
    else:
        control.click()
        expect(page.locator(f'{within} {named}[aria-pressed="true"]').first).to_be_attached()


def speak(page, lang):
    """Change the language. The bar offers only the one not in use."""
    button = page.locator(f'.is-language [data-option="{lang}"]')
    if button.get_attribute("aria-pressed") == "false":
        button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def go(page, screen):
    choose(page, screen, ".is-nav")
    at_rest(page)


def press(page, action):
    page.locator(f'[data-action="{action}"]:visible').click()


def play_move(page, move):
    """Click a move on the table, once the table offers it."""
    if move.card:
        page.locator(f'[data-action="{Action.DISCARD}"]:visible').wait_for()
        card = page.locator(f'[data-zone="hand"] [data-card="{move.card}"]:visible')
        if not card.evaluate("card => card.matches('.is-selected')"):  # A hint selects its card.
            card.click(position={"x": 8, "y": 20})
    page.locator(f'[data-action="{move.action}"]:not([aria-disabled]):visible').click()
