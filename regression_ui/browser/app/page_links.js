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
  new ResizeObserver(() => hint(row)).observe(row);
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
      link.scrollIntoView({ block: "nearest", inline: "center" });
      link.setAttribute("aria-current", "page");
    }
    if (!isCurrent) link.removeAttribute("aria-current");
  }
  hint(links);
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
