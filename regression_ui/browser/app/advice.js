// Follows the links of text/advice.py through Python, so that the visitor's scene goes with them.

import { focusPages } from "./page_links.js";

export class Advice {
  #listening = new AbortController();

  /** @param {HTMLElement} _root @param {unknown} _data @param {(key: string) => void} report */
  constructor(_root, _data, report) {
    const follow = (/** @type {MouseEvent} */ click) => {
      const link = click.target instanceof Element && click.target.closest("a.lab-advice");
      if (!(link instanceof HTMLAnchorElement)) return;
      click.preventDefault();
      report(link.hash.slice(1));
      // The link is about to go, and the view that it leads to is read from its top.
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
      focusPages();
    };
    document.addEventListener("click", follow, { signal: this.#listening.signal });
  }

  update() {}

  destroy() {
    this.#listening.abort();
  }
}
