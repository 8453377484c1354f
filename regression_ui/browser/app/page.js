// What the whole page needs, whichever views are on it.

import "./menus.js";
import "./number_boxes.js";
import "./page_links.js";
import { element } from "../shared/dom.js";

// The first page brings the styles, unless Streamlit or a host has answered the address with its own.

if (!document.getElementById("lab-style")) {
  const href = new URL("../lab.css", import.meta.url).href;
  document.body.append(element("link", { rel: "stylesheet", href }));
}

// Streamlit adds a history entry for every change of the query. The query changes with every drag,
// which would bury the Back button, so only a change of page makes an entry.

const pushState = history.pushState.bind(history);

history.pushState = (state, unused, url) => {
  const samePage = new URL(url ?? "", location.href).pathname === location.pathname;
  if (samePage) history.replaceState(state, unused, url);
  else pushState(state, unused, url);
};

// Streamlit's date box reports only once the focus has gone to another element. Every other box takes Enter.

document.addEventListener("keydown", enterDate, { capture: true });

/** @param {KeyboardEvent} press */
function enterDate({ key, target }) {
  const isDatePart = target instanceof Element && target.matches("[data-type]");
  const widget = key === "Enter" && isDatePart && target.closest("[data-testid=stDateInput]");
  if (!(widget instanceof HTMLElement)) return;
  widget.tabIndex = -1;
  widget.focus();
}

// A box reports its text as it loses the focus, and a change of page in the same moment discards that report.
// So a link to another page waits for it.

const REPORT_MILLISECONDS = 400;
const MOST_WAIT_MILLISECONDS = 3000;
let [isTyping, typingEnded] = [false, -Infinity];

document.addEventListener("input", ({ target }) => {
  isTyping ||= target instanceof Element && target.matches("textarea, [type=text], [type=number]");
});
document.addEventListener("focusout", () => {
  if (isTyping) [isTyping, typingEnded] = [false, performance.now()];
});
document.addEventListener("click", waitForReport, { capture: true });

/** @param {MouseEvent} click */
async function waitForReport(click) {
  const link = click.target instanceof Element && click.target.closest("a[data-testid$=NavLink]");
  const waited = () => performance.now() - typingEnded;
  if (!(link instanceof HTMLElement) || waited() > REPORT_MILLISECONDS || click.ctrlKey || click.metaKey)
    return;
  click.preventDefault();
  click.stopPropagation();
  const isRunning = () => !document.querySelector("[data-test-script-state=notRunning]");
  while (waited() <= REPORT_MILLISECONDS || (isRunning() && waited() < MOST_WAIT_MILLISECONDS)) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  link.click();
}
