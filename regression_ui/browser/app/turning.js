// Changes of page that go through Python. It follows the links of text/advice.py, so that the visitor's
// scene goes with them, and says when the page that Python has turned to is here.

import { focusPages } from "./page_links.js";

export class Turning {
  #listening = new AbortController();

  /** @param {HTMLElement} _root @param {unknown} _data @param {(body: object) => void} report */
  constructor(_root, _data, report) {
    this.report = report;
    const follow = (/** @type {MouseEvent} */ click) => {
      const link = click.target instanceof Element && click.target.closest("a.lab-advice");
      if (!(link instanceof HTMLAnchorElement)) return;
      click.preventDefault();
      report({ advice: link.hash.slice(1) });
      // The link is about to go, and the view that it leads to is read from its top.
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
      focusPages();
    };
    document.addEventListener("click", follow, { signal: this.#listening.signal });
  }

  /** @param {{ destination: string | null, pending?: object }} data */
  update({ destination, pending }) {
    if (destination && !pending) this.report({ arrived: destination });
  }

  destroy() {
    this.#listening.abort();
  }
}
