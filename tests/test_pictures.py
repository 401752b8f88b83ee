"""Question and answer pictures, the worksheet, and the command that writes them."""

import json
import re
import warnings
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest
from matplotlib.text import Text
from played import played_match

from gin_core import Workbook, parse_position, parse_workbook
from gin_core.analysis.assess import assess
from gin_core.app.cli import main
from gin_core.app.handouts import picture_files
from gin_core.charts import felt, worksheet
from gin_core.charts.lettering import UNKNOWN, drawable, ems, lines_of, undrawable
from gin_core.charts.picture import Posed, answer_picture, posed_items, question_picture
from gin_core.charts.style import render
from gin_core.rules.workbook import Item
from gin_core.text import LANGUAGES, catalog, paragraph, word
from gin_core.tutor.advice import on_knock, on_moves
from gin_core.tutor.grading import grade
from gin_core.tutor.solution import solve

pytestmark = pytest.mark.few_worlds

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "tests/cases/workbook-1.txt"
LATE = parse_position(
    "hand: 2-3-4♠ 5-6-7♥ J♣ J♦ J♠ 8♣ Q♦\npile: K♥ 9♦\nopponent has: 4♣ 7♦\nstock: 16\nscore: 40-72"
)
TAKE_THE_SIX = parse_position("hand: 4♣ 5♣ 9♥ 9♦ 9♠ J♥ Q♥ 2♠ A♦ K♦\npile: 10♠ 6♣")


def squeezed(*texts):
    """Lines break and cards change colour, so white space is no guide. Quotes are straight in English."""
    return re.sub(r"""[\s“”‘’"']""", "", "".join(texts))


def words(figure):
    return squeezed(*(text.get_text() for text in figure.findobj(Text)))


def test_a_question_shows_every_card_in_sight_and_the_facts(monkeypatch):
    drawn = []
    for name in ("face", "chip"):
        real = getattr(felt, name)
        monkeypatch.setattr(
            felt, name, lambda card, *a, real=real, **k: drawn.append(card) or real(card, *a, **k)
        )

    said = words(question_picture(Posed(LATE, "后半副", "敲不敲？", number=2), "zh"))

    assert sorted(drawn) == sorted([*LATE.hand, *LATE.pile, *LATE.opponent_has])
    assert all(part in said for part in ("2.后半副", "敲不敲？", "你40:72阿林/100", "敲牌≤10", "牌库16"))


def test_a_question_is_the_same_whatever_the_answer_and_the_note():
    plain, told = Item(TAKE_THE_SIX, "六"), Item(TAKE_THE_SIX, "六", note="拿！", answer="take")
    first, second = (
        picture_files(Posed.of(each), solve(each.view, each.answer), "zh") for each in (plain, told)
    )

    assert first[0] == second[0] and first[1] != second[1]
    assert "建议" not in words(question_picture(Posed.of(told), "zh"))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("view", [LATE, TAKE_THE_SIX])
def test_an_answer_says_what_the_analyzer_says_and_charts_a_knock(view, lang):
    found = assess(view)
    advice = on_knock(found.knock_or_wait) if view.can_knock else on_moves(found)

    figure = answer_picture(Posed(view, note="数一数"), solve(view), lang)

    assert squeezed(paragraph(advice.in_words(), lang)) in words(figure)
    assert squeezed(word(advice.against, lang)) in words(figure) and "数一数" in words(figure)
    assert len(figure.axes) == view.can_knock


def test_an_author_whom_the_judge_marks_down_is_shown_beside_it():
    wrong, right = (solve(LATE, LATE.check(move)) for move in ("discard 2s", assess(LATE).best))

    said = words(answer_picture(Posed(LATE), wrong, "en"))

    assert wrong.disputed and not right.disputed and wrong.best == right.best
    assert "discard2♠" in said and "Thecoachdisagrees.AgainstStrong" in said
    assert f"{grade(LATE, 'discard 2s').loss:.1f}points" in said


def test_the_moves_listed_as_also_right_are_those_that_pass():
    view = parse_position("hand: 2-3-4-5♠ 5-6-7♥ 9♣ 9♦ K♣ K♦\nstock: 24")  # ♣ and ♦ are alike
    passing = {move.card for move in view.legal_moves() if grade(view, move).good}

    solution = solve(view)

    assert len(passing) > 1
    assert {solution.best.card, *(name.facts["card"] for name in solution.also_good)} == passing


def test_every_moment_of_a_deal_has_both_pictures(size):
    deal = played_match(5, deals=1).deals[0]
    views = [each.view(seat) for each in deal.positions() for seat in (0, 1)]
    kinds = {(view.phase, view.my_turn): view for view in views}
    assert len(kinds) >= 6

    for view in size(kinds.values(), full=views):
        solution = solve(view)
        assert squeezed(word(solution.lead, "en")) in words(answer_picture(Posed(view), solution, "en"))
        assert f"Stock{view.stock}" in words(question_picture(Posed(view), "en"))


def test_a_note_stays_text_and_nothing_is_drawn_as_a_box():
    note = "$5 or $6 \\alpha \\$ ${\n<b>這張牌</b>佢哋 Łukasz 👍🏽✅\u200d\ufe0f 𠮷"
    figure = answer_picture(Posed(TAKE_THE_SIX, "$x^$", note=note), solve(TAKE_THE_SIX), "zh")

    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each character that it lacks.
        render(figure, "png", dpi=30)

    assert squeezed("$5 or $6 \\alpha \\$ ${<b>這張牌</b>佢哋 Łukasz ✓", UNKNOWN) in words(figure)
    assert undrawable(note) == "👍🏽𠮷"


def test_the_font_has_the_common_characters_of_both_scripts_and_all_that_advice_can_say():
    simplified = (bytes([row, cell]) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))
    cells = (*range(0x40, 0x7F), *range(0xA1, 0xFF))
    traditional = (bytes([row, cell]) for row in range(0xA4, 0xC6) for cell in cells)
    common = "".join(each.decode("gb2312", "ignore")[:1] for each in simplified)
    common += b"".join(traditional).decode("big5")
    areas = ("picture", "coach", "why", "draw", "discard", "timing", "knock", "house", "review")
    said = "".join(text for area in areas for entry in catalog(area).values() for text in entry.values())

    assert len(set(common)) > 8500 and undrawable(common + said) == ""


@pytest.mark.parametrize(
    "text", ["敲" * 99, "w" * 300, "打 10♦，别打 K♠。" * 20, "？" * 50, "a\n\n\n\nb " * 9]
)
def test_lines_fit_their_room_and_lose_nothing(text):
    lines = lines_of(text, 12)

    assert max(map(ems, lines)) <= 12 and squeezed(*lines) == squeezed(drawable(text))


def test_a_long_note_is_cut_short_in_a_picture_and_whole_in_the_worksheet():
    posed = Posed(TAKE_THE_SIX, note="\n".join(f"第{n}行" for n in range(250)), number=1)
    solution = solve(TAKE_THE_SIX)

    said = words(answer_picture(posed, solution, "zh"))
    pages = worksheet.lay_out([posed], [solution], "zh")

    labels = [label for page in pages for label in page.labels]
    assert "全文见题集" in said and "第30行" in said and "第99行" not in said
    assert re.findall(r"第(\d+)行", "".join(label.text for label in labels)) == [str(n) for n in range(250)]
    assert all(0 < label.baseline < worksheet.HEIGHT - 20 for label in labels)


def test_a_worksheet_has_six_questions_a_page_and_the_answers_only_at_the_back():
    book = Workbook("题集", [Item(TAKE_THE_SIX, f"题{n}号", note="悄悄话") for n in range(7)])

    pages = worksheet.lay_out(posed_items(book), [solve(TAKE_THE_SIX)] * 7, "zh")

    first, second, *back = ("".join(label.text for label in page.labels) for page in pages)
    assert [len(re.findall(r"题\d号", page)) for page in (first, second)] == [6, 1]
    assert not re.search("建议|悄悄话", first + second) and "".join(back).count("悄悄话") == 7


def test_a_title_cannot_lead_a_file_elsewhere():
    posed = Posed(TAKE_THE_SIX, '../..\\C:<早敲?>*|"' + "长" * 80, number=3)

    (name, _), _ = picture_files(posed, solve(TAKE_THE_SIX), "en")

    assert name == f"03-C-早敲-{'长' * 35}-question.png"


def test_the_command_writes_an_a4_worksheet_and_two_pictures_an_item(tmp_path, capsys):
    count = len(parse_workbook(SAMPLE.read_text(encoding="utf-8")).items)
    pdf, folder = tmp_path / "卷 子.pdf", tmp_path / "new" / "图"

    assert main(["workbook", str(SAMPLE), "--pdf", str(pdf), "--pictures", str(folder)]) == 0

    out, progress = capsys.readouterr()
    pictures = [path.read_bytes() for path in folder.iterdir()]
    assert len(set(pictures)) == 2 * count and {int.from_bytes(png[16:20]) for png in pictures} == {1080}
    assert len(re.findall(rb"/MediaBox \[ 0 0 595.28 841.89 \]", pdf.read_bytes())) >= 2
    assert str(pdf) in out and str(folder) in out and f"/{count}" in progress


@pytest.mark.parametrize(
    ("damage", "options", "cause"),
    [
        (("\nend", ""), ["--pictures", "out"], "end"),
        (("", ""), ["--pdf", "book.txt"], "is not one"),
        (("", ""), ["--pdf", "out.pdf", "--pictures", "book.txt"], "is not one"),
    ],
)
def test_bad_input_is_one_line_and_nothing_is_written(tmp_path, monkeypatch, capsys, damage, options, cause):
    monkeypatch.chdir(tmp_path)
    text = SAMPLE.read_text(encoding="utf-8").replace(*damage)
    Path("book.txt").write_text(text, encoding="utf-8")

    assert main(["workbook", "book.txt", "--lang", "en", *options]) == 2

    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text]


def test_a_workbook_draws_its_questions_in_a_notebook():
    item = Item(TAKE_THE_SIX, '"><i>', note="<b>拿</b>")

    html = Workbook("<u>", [item, replace(item, note="")])._repr_html_()

    assert html.count("data:image/png") == 2 and html.count("<details") == 1
    assert "&lt;b&gt;拿" in html and not re.search("<[ibu]>", html)


def test_the_cards_in_pictures_are_the_tables():
    source = (ROOT / "widgets/static/table/faces.js").read_text(encoding="utf-8")
    made = json.loads((ROOT / "gin_core/charts/faces.json").read_text(encoding="utf-8"))

    assert made["source"] == sha256(source.encode()).hexdigest(), "run widgets/static/make_faces.py"
