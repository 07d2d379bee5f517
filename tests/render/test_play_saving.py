"""Games that the browser keeps, and packs of levels."""

from playing import SOKOBAN, make, page

from leaper import Puzzle, solve
from leaper.render.html import pages
from leaper.render.html.game import game
from leaper.render.html.hints import Hints
from leaper.render.words.problems import picture_of

FROGS = Puzzle.load("four-frogs")
REFUSED = """<head><script>
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("refused"); } });
</script>"""
CORRIDORS = [Puzzle(start, "???$", moves=SOKOBAN) for start in (".@$.", "@$..")]


def pack(puzzles, names):
    hints = Hints(len(puzzles))
    games = [game(picture_of(each), solve(each, algorithm="bfs"), hints) for each in puzzles]
    return pages.pack([*zip(names, games, strict=True)], hints, "<i>Pack"), hints


def follow(tab, link, heading):
    tab.click_on(link)
    tab.wait(f"() => document.querySelector('h1').textContent === '{heading}'")


def test_a_game_goes_on_after_a_reload_with_its_undo_history_and_no_other_puzzle_has_it(tab):
    html = page(FROGS)[0]
    tab.open(html)
    make(tab, FROGS, "a1-b3")
    tab.press("r")
    make(tab, FROGS, "c1-b3 b3-c1 a3-c2")
    played = tab.position(FROGS.board), tab.each("#steps div"), tab.text("#status")
    tab.file.write_text(page(Puzzle.load("guarini"))[0], "utf-8")
    assert tab.come_back().each("#steps b") == []
    tab.file.write_text(html, "utf-8")
    tab.come_back()
    assert (tab.position(FROGS.board), tab.each("#steps div"), tab.text("#status")) == played
    tab.press("u", "u", "u")
    assert tab.each("#steps b") == ["a1-b3"]
    tab.js("() => { for (const key of Object.keys(localStorage)) localStorage[key] = '{'; }")
    assert tab.come_back().position(FROGS.board) == FROGS.start


def test_a_pack_leads_from_level_to_level_and_keeps_each_best_result(tab):
    tab.open(pack(CORRIDORS, ["</script>", ""])[0])
    assert (tab.text("h1"), tab.each(".levels i")) == ("<i>Pack", ["1 move", "2 moves"])
    follow(tab, ".levels a", "Level 1: </script>")
    tab.press("ArrowLeft", "ArrowRight", "ArrowRight")
    follow(tab, "#onward", "Level 2")
    tab.press("ArrowRight")
    tab.come_back("#2").wait("() => document.querySelector('.board[tabindex]')")
    tab.press("ArrowRight", "r", "ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight")
    assert tab.text("#best") == "Your best 2"
    follow(tab, "header a", "<i>Pack")
    assert tab.each(".levels em") == ["✓ Your best: 3", "★ Perfect: 2"]
    assert tab.text("#tally") == "2 of 2 solved"


def test_where_storage_is_refused_results_last_while_the_page_is_open(tab):
    tab.open(pack(CORRIDORS, ["", ""])[0].replace("<head>", REFUSED, 1))
    follow(tab, ".levels a", "Level 1")
    tab.press("ArrowRight")
    follow(tab, "header a", "<i>Pack")
    assert tab.each(".levels em") == ["★ Perfect: 1", ""]


def test_levels_share_the_distances_that_they_can():
    starts = ["W.W/.../B.B", "..W/..W/B.B", "W.B/.../B.W"]
    puzzles = [Puzzle(start, "B.B/.../W.W") for start in starts]
    assert len(pack(puzzles, ["", "", ""])[1].packed) == 1
