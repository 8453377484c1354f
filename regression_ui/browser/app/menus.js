// Streamlit draws an open popover at the end of the page, and leaves the focus on its button. Here the focus
// goes in, stays in through Tab and reruns, and comes back when the menu closes. Escape is Streamlit's own.

import { element } from "../shared/dom.js";

/** @type {HTMLElement | null} */ let opener = null;
/** @type {HTMLElement | undefined} */ let menu;
/** The name of the control that last had the focus, which a rerun may replace with its like. @type {string | undefined} */
let focused;

// Tab reaches one of these as it leaves the menu, and is sent round to the other end.
const [before, after] = [-1, 0].map((end) => {
  const guard = element("span", { tabindex: "0", class: "lab-unseen" });
  guard.addEventListener("focus", () => (controls().at(end) ?? menu)?.focus());
  return guard;
});
// It watches only while a menu is open, so that it costs a drag nothing.
const watcher = new MutationObserver(follow);

document.addEventListener("click", noteOpener, { capture: true });
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target !== menu) focused = nameOf(target);
});

/** @param {MouseEvent} click */
function noteOpener({ target }) {
  const button = target instanceof Element && target.closest("[data-testid=stPopoverButton]");
  if (!(button instanceof HTMLElement)) return;
  opener = button;
  watcher.observe(document.body, { childList: true, subtree: true });
}

function follow() {
  // The last menu may still be closing.
  const newest = matching(document, "[data-testid=stPopoverBody]").at(-1);
  const [isNew, isLost] = [newest !== menu, document.activeElement === document.body];
  menu = newest;
  if (menu && isNew) {
    focused = undefined;
    menu.before(before);
    menu.after(after);
    // The menu itself, since its controls may have yet to come from the server.
    menu.tabIndex = -1;
    menu.focus({ preventScroll: true });
  } else if (menu && (isLost || document.activeElement === menu)) {
    (controls().find((control) => nameOf(control) === focused) ?? menu).focus({ preventScroll: true });
  } else if (isNew) {
    watcher.disconnect();
    before.remove();
    after.remove();
    if (isLost) opener?.focus({ preventScroll: true });
  }
}

function controls() {
  const candidates = menu ? matching(menu, "a, button, input, textarea, summary, [tabindex]") : [];
  return candidates.filter(
    (one) => one.tabIndex >= 0 && one.offsetParent && !one.matches(":disabled, details:not([open]) > div *"),
  );
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("aria-label") ?? control.textContent ?? "";
}

/** @param {ParentNode} parent @param {string} selector */
function matching(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}
