"""A tab in Chromium and a tab in Firefox, behind the same few methods."""

import gc
import json
import os
import shutil
import time

import pytest

DESKTOP, PHONE = (1280, 800), (360, 700)
SLIPS = """<script>
slips = [];
onerror = onunhandledrejection = (slip) => slips.push(`${slip.reason ?? slip}`);
</script>"""

# The middle of a square on the screen, and what each piece is painted on.
CENTRE = """([column, row, width, height]) => {
  const box = document.querySelector(".stage .ground").getBoundingClientRect();
  const [x, y] = [(column + 0.5) / width * box.width, (row + 0.5) / height * box.height];
  return [box.x + x, box.y + y].map(Math.round);
}"""
PIECES = """([selector, width, height]) => {
  const board = document.querySelector(selector);
  const box = board.querySelector(".ground").getBoundingClientRect();
  const pieces = [...board.querySelectorAll(".piece")].filter((e) => e.style.display !== "none");
  return pieces.flatMap((piece) => {
    const [label, block] = [piece.querySelector("title").textContent, piece.querySelector("path")];
    const {x, y, width: w, height: h} = piece.getBoundingClientRect();
    const row = Math.floor((y + h / 2 - box.y) / box.height * height);
    const column = Math.floor((x + w / 2 - box.x) / box.width * width);
    if (!block) return [[row * width + column, label]];
    const middle = (i) => new DOMPoint(
      box.x + (i % width + 0.5) / width * box.width,
      box.y + (Math.floor(i / width) + 0.5) / height * box.height,
    ).matrixTransform(block.getScreenCTM().inverse());
    const squares = [...Array(width * height).keys()];
    return squares.filter((i) => block.isPointInFill(middle(i))).map((i) => [i, label]);
  });
}"""


class Tab:
    """What the tests ask of a page. Each browser adds `go`, `js`, `resize` and the inputs."""

    def open(self, html):
        """Show a page, once the last one has been found to run without an error."""
        assert self.js("() => window.slips ?? []") == []
        self.js("() => { try { localStorage.clear(); } catch {} }")
        self.file.write_text(html.replace("<head>", f"<head>{SLIPS}", 1), "utf-8")
        return self.come_back()

    def come_back(self, fragment=""):
        """Leave the page and open it again, with all that the browser has stored."""
        if fragment:
            self.go("about:blank")
        self.go(self.file.as_uri() + fragment)
        self.wait("() => !document.querySelector('.game .stage .board:not([tabindex])')")
        return self

    def wait(self, condition):
        deadline = time.monotonic() + 60
        while not self.js(condition):
            assert time.monotonic() < deadline, self.js("() => slips")
            time.sleep(0.02)

    def each(self, selector, expression="e.textContent.trim()"):
        return self.js(
            f"(s) => [...document.querySelectorAll(s)].map((e) => {expression})", selector
        )

    def text(self, selector):
        return " ".join(self.each(selector, "e.innerText")[0].split())

    def box(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")[0]

    def out_of_view(self, selector):
        """The elements that do not lie wholly in the window, or that are not shown at all."""
        hidden = """{
          const { left, top, right, bottom, width } = e.getBoundingClientRect();
          const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
          return width && inside ? null : e.outerHTML.slice(0, 60);
        }"""
        found = self.each(selector, hidden)
        assert found
        return [*filter(None, found)]

    def middle(self, selector):
        """Where an element is on the screen, after scrolling to it."""
        self.each(selector, "e.scrollIntoView({block: 'nearest'}) && null")
        box = self.box(selector)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def click_on(self, selector):
        self.click(self.middle(selector))

    def choose(self, selector, value):
        event = "e.dispatchEvent(new Event(e.matches('select') ? 'change' : 'input'))"
        self.each(selector, f"(e.value = {json.dumps(value)}, {event})")

    def centre(self, board, square, right=0, down=0):
        """The point on the screen so many squares right of and below a square's middle."""
        row, column = board.index(square)
        return self.js(CENTRE, [column + right, row + down, board.width, board.height])

    def position(self, board, selector=".stage .board"):
        """The position as the browser paints it."""
        found = dict(self.js(PIECES, [selector, board.width, board.height]))
        squares = [(x, y) for y in reversed(range(board.height)) for x in range(board.width)]
        return tuple(found.get(i, "." if s in board else "#") for i, s in enumerate(squares))


class Chromium(Tab):
    def __init__(self, program, folder):
        from playwright.sync_api import sync_playwright

        self.driver = sync_playwright().start()
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
        browser = self.driver.chromium.launch(executable_path=program, args=quiet)
        self.page = browser.new_page(reduced_motion="reduce", offline=True, has_touch=True)
        self.session = self.page.context.new_cdp_session(self.page)
        self.go, self.js, self.close = self.page.goto, self.page.evaluate, self.driver.stop

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def click(self, point, count=1):
        self.page.mouse.click(*point, click_count=count)

    def drag(self, source, target):
        self.page.mouse.move(*source)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=2)
        self.page.mouse.up()

    def tap(self, point):
        self.page.touchscreen.tap(*point)

    def swipe(self, source, *way, lift=True):
        self.touch("Start", source)
        for point in way:
            self.touch("Move", point)
        if lift:
            self.lift()

    def lift(self):
        self.touch("End")

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


class Firefox(Tab):
    """Playwright needs its own build of Firefox, so Mozilla's Marionette drives this one."""

    def __init__(self, program, folder):
        marionette = pytest.importorskip("marionette_driver.marionette")

        prefs = {
            "network.dns.disabled": True,
            "ui.prefersReducedMotion": 1,
            "dom.w3c_touch_events.enabled": 1,
        }
        log = str(folder / "firefox.log")
        self.driver = marionette.Marionette(
            app="fxdesktop", bin=program, port=0, headless=True, prefs=prefs, gecko_log=log
        )
        self.driver.start_session()

    def go(self, address):
        self.driver.navigate(address)

    def close(self):
        self.driver.cleanup()
        del self.driver
        gc.collect()  # The profile deletes itself, which it cannot do once Python is exiting.

    def js(self, function, argument=None):
        return self.driver.execute_script(
            f"return ({function})(arguments[0])", [argument], sandbox=None
        )

    def resize(self, width, height):
        frame = self.js("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + frame[0], height=height + frame[1])

    def pointer(self, kind, point):
        return self.driver.actions.sequence("pointer", kind, {"pointerType": kind}).pointer_move(
            *point, duration=0
        )

    def click(self, point, count=1):
        pointer = self.pointer("mouse", point)
        for _ in range(count):
            pointer.click()
        pointer.perform()

    def drag(self, source, target):
        self.pointer("mouse", source).pointer_down().pointer_move(
            *target, duration=0
        ).pointer_up().perform()

    def tap(self, point):
        self.pointer("touch", point).click().perform()

    def swipe(self, source, *way, lift=True):
        finger = self.pointer("touch", source).pointer_down()
        for point in way:
            finger.pointer_move(*point, duration=0)
        (finger.pointer_up() if lift else finger).perform()

    def lift(self):
        self.driver.actions.sequence(
            "pointer", "touch", {"pointerType": "touch"}
        ).pointer_up().perform()

    def press(self, *keys):
        from marionette_driver.keys import Keys

        codes = [
            getattr(Keys, key.upper().replace("ARROW", "ARROW_")) if key[1:] else key
            for key in keys
        ]
        self.driver.actions.sequence("key", "keyboard").send_keys("".join(codes)).perform()


BROWSERS = {"chromium": (Chromium, "chromium"), "firefox": (Firefox, "firefox-esr")}


@pytest.fixture(scope="package", params=BROWSERS)
def browser(request, tmp_path_factory):
    """One browser for this folder. Playwright's event loop must end before other tests run."""
    kind, name = BROWSERS[request.param]
    if not (program := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {name} on PATH")
    folder = tmp_path_factory.mktemp(name)
    tab = kind(program, folder)
    tab.file = folder / "page.html"
    yield tab
    tab.close()


@pytest.fixture
def tab(browser):
    """A tab whose last page must run without an error, fetch nothing and fit a phone."""
    browser.resize(*DESKTOP)
    yield browser
    browser.resize(*PHONE)
    slips = browser.js("() => window.slips?.splice(0) ?? []")
    fetched = browser.js("() => performance.getEntriesByType('resource').map((each) => each.name)")
    assert (slips, fetched) == ([], [])
    assert browser.js("() => document.documentElement.scrollWidth <= innerWidth")
