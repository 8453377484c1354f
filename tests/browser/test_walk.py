"""A seeded random walk over whatever is on screen. WALK_STEPS and WALK_SEEDS make it longer."""

import contextlib
import os
import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import Error, expect

from regression_ui.model.view import ONCE_SHARED
from tests.browser.actions import drag, go_to, press, rescale, settle, upload

STEPS = int(os.environ.get("WALK_STEPS", "30"))
SEEDS = [int(seed) for seed in os.environ.get("WALK_SEEDS", "1").split(",")]
FILES = [
    "hours,score,class,error\n1,51,a,2\n2,60,b,3\n4,,a,1\n7,88,b,4\n9,85,a,2\n12,97,b,5\n",
    "day;rain\n2020-01-05;1,5\n2020-02-05;0\n2020-04-05;7,25\n2020-09-05;3\n",
    "a,b\n1,2\n",
]
TYPED = ["0", "-1", "2", "0.5", "7", "60", "1000"]
# These save a file, leave the lab, or begin a round, which has tests of its own.
AVOIDED = (
    "Save|Report|CSV|script|Lab file|Lessons|Take a lesson|Upload|Start a|Join|Collect|collect|Play|Glide"
    "|Let phones"
)
NOT_SWITCHES = {"v", "data", "line", "steps", "tx", "ty", "edited", *ONCE_SHARED}
AREA = ":is([data-testid=stMain], [data-testid=stPopoverBody])"
IS_OPEN = "(menu) => menu.ariaExpanded === 'true' || !!menu.parentElement.open"
SNAPSHOT = """(area) => [...document.querySelectorAll(`${area} :is(
    [role=radio], [role=switch], input[type=checkbox], input[type=number], [role=combobox], .stSlider input,
    [data-testid=rows-used], [data-testid=equation], [data-testid=step],
    [data-testid=alpha], [data-testid=beta])`)]
  .filter((found) => !found.closest("details:not([open]), [role=grid]"))
  .filter((found) => found.closest("[data-testid=stElementContainer]")?.offsetParent)
  .map((found) => [
    found.ariaLabel ?? found.dataset.testid ?? found.textContent,
    found.type === "checkbox" ? found.checked : found.ariaChecked ?? found.value ?? found.textContent,
  ].join(": "))"""


def switches(page):
    query = dict(parse_qsl(urlsplit(page.url).query))
    return {
        key: value for key, value in query.items() if key not in NOT_SWITCHES and not key.startswith("g.")
    }


def table_state(page):
    return page.locator("[data-testid=rows-used], [data-testid=step]").all_text_contents()


def name_of(control):
    return control.get_attribute("aria-label") or control.inner_text().split("\n")[0]


class Walker:
    """Each move returns what it did, and how many switches that may set."""

    def __init__(self, page, seed):
        self.page, self.chance = page, random.Random(seed)

    def any_of(self, selector, area=None):
        is_open = self.page.get_by_test_id("stPopoverBody").count()
        area = area or f"[data-testid={'stPopoverBody' if is_open else 'stMain'}]"
        found = self.page.locator(f"{area} {selector}").filter(visible=True).all()
        return self.chance.choice(found) if found else None

    def close_menu(self):
        if (menu := self.page.get_by_test_id("stPopoverBody")).count():
            menu.first.focus()
            self.page.keyboard.press("Escape")
            expect(menu).to_have_count(0)

    def menu(self):
        self.close_menu()
        return self.click("[data-testid=stPopoverButton], summary", 0)

    def switch(self):
        return self.click("[role=radio]:enabled, .stCheckbox label:has(input:enabled)", 2)

    def button(self):
        avoided = f":text-matches('{AVOIDED}')"
        return self.click(f":is(.stButton button, .lab-button):not({avoided}, :has({avoided}))", 2)

    def click(self, selector, allowed):
        if control := self.any_of(f":is({selector}):not(:disabled, [aria-disabled=true])"):
            name = name_of(control)
            control.click(timeout=10_000)
            return f"click {name}", allowed
        return None

    def choose(self):
        if box := self.any_of("[role=combobox]:enabled"):
            name = name_of(box)
            box.click()
            with contextlib.suppress(Error):
                self.page.get_by_role("option").first.wait_for(timeout=3_000)
                option = self.chance.choice(self.page.get_by_role("option").all())
                name += f" → {option.inner_text()}"
                option.click(timeout=3_000)
            if self.page.get_by_role("option").count():
                self.page.keyboard.press("Escape")
            return f"choose {name}", 1
        return None

    def type(self):
        if box := self.any_of("input[type=number]:enabled"):
            name, text = name_of(box), self.chance.choice(TYPED)
            if (
                float(box.get_attribute("min") or "-inf")
                <= float(text)
                <= float(box.get_attribute("max") or "inf")
            ):
                box.fill(text.replace("0.5", "5") if box.get_attribute("step") == "1" else text)
                box.press("Enter")
                return f"type {text} in {name}", 1
        return None

    def drag(self):
        self.close_menu()
        if handle := self.any_of(":is([data-testid^=handle-], [data-testid=chosen-point])"):
            name = handle.get_attribute("data-testid")
            drag(self.page, name, (self.chance.randint(-40, 40), self.chance.randint(-90, 90)))
            return f"drag {name}", 0
        return None

    def upload(self):
        self.close_menu()
        if (box := self.page.locator("input[type=file]")).count():
            number = self.chance.randrange(len(FILES))
            with self.page.expect_response(lambda reply: "upload_file" in reply.url):
                box.set_input_files(
                    {"name": f"{number}.csv", "mimeType": "text/csv", "buffer": FILES[number].encode()}
                )
            self.page.get_by_role("heading", name=f"{number}.csv").first.wait_for()
            return f"upload {number}.csv", 0
        return None

    def turn_page(self):
        self.close_menu()
        links = self.page.get_by_role("navigation").get_by_role("link").all()
        link = self.chance.choice(links + links[:2] * 2)
        link.click()
        return f"go to {link.inner_text()}", 0

    def rescale(self):
        rescale(self.page, "x", "ln")
        expect(self.page.get_by_test_id("step")).to_have_count(1)
        return "take ln x", 0

    def undo(self):
        """Redo must bring back just what Undo took."""
        self.close_menu()
        if not self.page.get_by_role("button", name="Undo", exact=True, disabled=False).count():
            return None
        before = table_state(self.page)
        for name in ("Undo", "Redo"):
            press(self.page, name)
            settle(self.page)
        assert table_state(self.page) == before
        press(self.page, "Undo")
        return "undo", 0

    def reload(self):
        self.page.reload()
        return "reload", 0

    def step(self):
        moves = {self.menu: 5, self.switch: 7, self.button: 4, self.choose: 4, self.type: 2}
        moves |= {self.drag: 3, self.upload: 4, self.turn_page: 3, self.reload: 1, self.undo: 2}
        while not (done := self.chance.choices(list(moves), list(moves.values()))[0]()):
            continue
        return done


def assert_twin_agrees(page, twin):
    """A new tab builds every control from the address, so it shows what the scene really holds."""
    in_address = not any(
        part in page.url for part in ("edited=", "data=t-", "source=generate", "source=type", "lesson=")
    )
    kept = {} if in_address else page.evaluate("({ ...sessionStorage })")
    twin.evaluate("(kept) => (sessionStorage.clear(), Object.assign(sessionStorage, kept))", kept)
    twin.goto(page.url)
    settle(twin)
    assert twin.url == page.url
    page.wait_for_function("!document.getAnimations().some((one) => one.effect.target?.matches('details'))")
    # A click on a section would close a menu, so the sections go first.
    for menus in (".stMain summary", ".stMain [data-testid=stPopoverButton]"):
        for place, menu in enumerate(page.locator(menus).all()):
            wanted, same = menu.evaluate(IS_OPEN), twin.locator(menus).nth(place)
            if wanted != same.evaluate(IS_OPEN):
                same.evaluate("(menu) => menu.click()")
                has_followed = f"(menu) => ({IS_OPEN})(menu) === {str(wanted).lower()}"
                twin.wait_for_function(has_followed, arg=same.element_handle())
                settle(twin)
    assert page.evaluate(SNAPSHOT, AREA) == twin.evaluate(SNAPSHOT, AREA)


def assert_twin_leaves_the_steps_alone(page, twin, chance):
    """The twin was opened before the page's last action, and now moves its line."""
    expected = table_state(page)
    if not twin.get_by_test_id("handle-right").count():
        go_to(twin, "Fit by hand")
    Walker(twin, chance.random()).drag()
    for tab in (twin, page):
        settle(tab)
        expect(tab.locator("[data-testid=rows-used], [data-testid=step]")).to_have_text(expected)


def own_table(page):
    key = dict(parse_qsl(urlsplit(page.url).query)).get("data", "")
    return key if key.startswith("t-") else None


@pytest.mark.parametrize("seed", SEEDS)
def test_no_order_of_actions_in_two_tabs_breaks_the_scene(visit, seed):
    page = visit("/data", reduced_motion="reduce")
    upload(page, FILES[0], "0.csv")
    twin, walker = page.context.new_page(), Walker(page, seed)
    twin.goto(page.url)
    settle(twin)
    page.bring_to_front()
    for number in range(STEPS):
        before, state = switches(page), table_state(twin)
        done, allowed = walker.step() if number else walker.rescale()
        print(number, done)
        settle(page)
        expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1_000)
        assert "None" not in page.url
        # A lesson's address names its step, and none of the step's switches.
        if "lesson" not in before:
            assert len(switches(page).items() - before.items()) <= allowed, page.url
        # A table that is being typed belongs to one tab, and hides the steps of the one in use.
        is_typing = page.get_by_text("No rows used yet").count() or "No rows used yet" in state
        if (
            not is_typing
            and own_table(page)
            and own_table(page) == own_table(twin)
            and table_state(page) != state
        ):
            Walker(twin, seed).close_menu()
            assert_twin_leaves_the_steps_alone(page, twin, walker.chance)
        # A choice that was refused stays in its control, to be put right, and is no part of the scene.
        if not page.locator(".lab-problem").count():
            assert_twin_agrees(page, twin)
