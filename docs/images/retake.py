"""Retake the screenshots in this folder from the running app: `uv run python docs/images/retake.py`."""

import io
import sys
import tempfile
from itertools import count
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from harness import HAND, Server, Visitor, chromium  # noqa: E402
from PIL import Image  # noqa: E402
from screens import at_rest  # noqa: E402

from gin_core import STANDARD, bot, knock_or_wait  # noqa: E402
from gin_core.app.next_step import LESSONS_DECLINED  # noqa: E402
from gin_core.rules.match import Match  # noqa: E402

PHONE = {"width": 390, "height": 720, "is_mobile": True, "has_touch": True, "device_scale_factor": 1.5}


def high_knock():
    """Return a match of `strong` against itself, stopped where a knock loses and waiting gains."""
    for seed in count():
        match, player = Match.start(STANDARD, seed=seed), bot("strong", seed=seed)
        while match.winner is None and len(match.deals) <= 3:
            view = match.deal.view(0)
            if all(match.scores) and view.can_knock and view.opponent_has and 7 <= len(view.pile) <= 11:
                plans = knock_or_wait(view, worlds=300, seed=1).plans
                if plans["knock_now"].points < -2 and plans["best_wait"].points > 4:
                    return match, knock_or_wait(view).plans["best_wait"].move.card
            deal = match.deal
            match = match.next_deal() if deal.result else match.play(player.choose(deal.view(deal.to_move)))


def save(page, name):
    at_rest(page, quiet=3)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, kmeans=2, dither=Image.Dither.NONE).save(HERE / f"{name}.png", optimize=True)


def main():
    match, card = high_knock()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        for name, window in {"table": {"width": 1366, "height": 960}, "phone": PHONE}.items():
            visitor = Visitor(browser, server, **window)
            visitor.store.set_setting(LESSONS_DECLINED, True)
            visitor.store.start(match, level="strong", replacing=visitor.store.current())
            page = visitor.open()
            page.click(f'{HAND}[data-card="{card}"]')
            if window is not PHONE:  # which starts without the analysis
                page.locator(".gin-chart img").first.wait_for()
            save(page, name)
            visitor.close()


if __name__ == "__main__":
    main()
