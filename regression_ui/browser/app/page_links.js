// The row of links to the pages. Streamlit gives them no landmark, and marks the current one only by colour.

const row = document.querySelector(".st-key-lab-pages");

if (row) {
  row.setAttribute("role", "navigation");
  row.setAttribute("aria-label", "Pages");
  new MutationObserver(() => mark(row)).observe(row, {
    subtree: true,
    childList: true,
    attributeFilter: ["class"],
  });
  new ResizeObserver(() => centre(row)).observe(row);
  row.addEventListener("scroll", () => hint(row));
  mark(row);
}

/** @param {Element} links */
function mark(links) {
  for (const link of links.querySelectorAll("a")) {
    // The first page's address is empty, which in a new tab would mean this page.
    if (!link.getAttribute("href")) link.href = "./";
    const isCurrent = document.title.startsWith(`${link.textContent} ·`);
    if (isCurrent && !link.hasAttribute("aria-current")) {
      link.setAttribute("aria-current", "page");
      centre(links, link);
    }
    if (!isCurrent) link.removeAttribute("aria-current");
  }
  hint(links);
}

/** @param {Element} links @param {Element | null} link */
function centre(links, link = links.querySelector("[aria-current]")) {
  link?.scrollIntoView({ block: "nearest", inline: "center" });
  hint(links);
}

/** For a control that leads to another page. The row is on every page, so it keeps the focus. */
export function focusPages() {
  if (!(row instanceof HTMLElement)) return;
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

/** @param {Element} links */
function hint(links) {
  links.toggleAttribute("data-has-more", links.scrollLeft + links.clientWidth < links.scrollWidth - 20);
}

// The row is within Streamlit's main part, so its link to skip would stop short.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.matches("[data-testid=stSkipToContent]"))) return;
  const start = document.querySelector(".lab-lesson, .lab-title");
  if (!(start instanceof HTMLElement)) return;
  start.tabIndex = -1;
  start.focus();
});
