// What the board's pages share: the line, the scatter plot, the sliders, the buttons, and one redraw a frame.

/** @import { Plot } from "../shared/plot.js" */
/** @import { BoardData, Line } from "../shared/types.js" */

import { button, element, prefersStillness, setText } from "../shared/dom.js";
import { isReference } from "../shared/fits.js";
import { saveButton, saveImage } from "../shared/save.js";
import { Model } from "./model.js";
import * as readings from "./readings.js";
import { Scatter } from "./scatter.js";
import { Sliders } from "./sliders.js";

const GLIDE_MILLISECONDS = 900;

/**
 * A page extends this, fills `root`, and adds its own parts to `show`, `draw` and `plots`.
 * It serves one `attempt`: a line that belongs to other data needs a new board.
 */
export class Board {
  /** What depends on the kind of thing being fitted. A page about a curve brings its own. */
  static Model = Model;
  /** @type {new (model: any) => Pick<Sliders, "root" | "fields" | "show" | "draw">} */
  static Sliders = Sliders;

  #frameRequest = 0;
  #glideRequest = 0;
  #steadier;

  /** @param {HTMLElement} root @param {BoardData} data @param {(value: unknown) => void} report */
  constructor(root, data, report) {
    const model = new new.target.Model(data, report, (settled) =>
      settled ? this.#settled() : this.#drawSoon(),
    );
    this.model = model;
    this.scatter = new Scatter(model, () => this.draw());
    this.sliders = new new.target.Sliders(model);
    this.equation = element("p", { class: "lab-equation", "data-testid": "equation" });
    this.#steadier = keepHeight(this.equation, () => this.equationOf(model.longest));
    this.announcer = element("p", { class: "lab-unseen", role: "status", "data-testid": "announcement" });
    const waiting = { class: "lab-button lab-waiting" };
    this.undoButton = button("Previous line", () => model.undo(), waiting);
    this.resetButton = button("Reset", () => model.reset(), waiting);
    this.saveButton = saveButton(this.scatter.plot, () => this.#save());
    this.actions = element("div", { class: "lab-row lab-actions" }, this.undoButton, this.resetButton);
    this.root = element("div", { class: `lab-page lab-page-${data.page}` });
    root.replaceChildren(this.root, this.announcer);
  }

  /** @param {BoardData} data */
  update(data) {
    this.model.receive(data);
    // The text comes first, because the plots take the room that it leaves.
    this.show();
    this.draw();
    this.showScatter();
  }

  /** After a new payload. */
  show() {
    const { data, showsOwnLine } = this.model;
    this.scatter.tips.onPick =
      data.sums && !data.fixedPoints ? (row, leftOut) => this.model.pick(row, leftOut) : null;
    this.undoButton.hidden = this.resetButton.hidden = !showsOwnLine || !!data.locked;
    this.sliders.show();
  }

  /** Once a frame, while anything moves. */
  draw() {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    const { subject, subjectLook, history, points } = this.model;
    const missing = points.n < 2 ? "it takes at least two points" : "every point has the same x";
    const undefinedLine = this.model.sums?.sxx === 0 ? `No line is defined: ${missing}.` : null;
    setText(this.equation, undefinedLine ?? (subject ? this.equationOf(subject) : ""));
    this.equation.style.borderColor = subjectLook.colour;
    this.undoButton.ariaDisabled = String(history.length < 2);
    // They appear with the first move, and then stay, so that neither vanishes with the focus on it.
    if (!this.model.isUnmoved)
      for (const wayBack of [this.undoButton, this.resetButton])
        wayBack.classList.toggle("lab-waiting", false);
    this.scatter.draw();
    this.sliders.draw();
  }

  /** @param {Line} line */
  equationOf(line) {
    return readings.equation(this.model, line);
  }

  /** @returns {Plot[]} */
  plots() {
    return [this.scatter.plot];
  }

  /** Each line on show, with its own scores. */
  caption() {
    const { model } = this;
    const scored = model.sums ? this.scatter.fits.filter((fit) => !isReference(fit)) : [];
    return scored.map((fit) => readings.summary(model, fit));
  }

  /** What a screen reader hears after a move. */
  announcement() {
    return this.caption()[0] ?? this.equation.textContent;
  }

  /** @param {Line | null} to */
  glide(to) {
    if (!to) return;
    const { model } = this;
    const [from, began] = [model.line, performance.now()];
    let last = from;
    const step = () => {
      // Any other move of the line takes over.
      if (!model.same(model.line, last)) return;
      const time = prefersStillness() ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MILLISECONDS);
      last = model.between(from, to, time * time * (3 - 2 * time));
      model.move(last);
      if (time < 1) this.#glideRequest = requestAnimationFrame(step);
      else model.settle();
    };
    // On a phone, the button may be a screen away from the chart.
    this.scatter.plot.root.scrollIntoView({ block: "nearest" });
    cancelAnimationFrame(this.#glideRequest);
    step();
  }

  destroy() {
    cancelAnimationFrame(this.#frameRequest);
    cancelAnimationFrame(this.#glideRequest);
    clearTimeout(this.model.timer);
    this.#steadier.disconnect();
    for (const plot of this.plots()) plot.destroy();
  }

  async #save() {
    const { model, scatter } = this;
    const { names, results, start } = model.data;
    scatter.omitsOwnLine = !!results?.length && model.same(model.line, start);
    scatter.show();
    try {
      await saveImage(this.plots(), [names.data, ...this.caption(), ...(results ?? [])]);
    } finally {
      scatter.omitsOwnLine = false;
      scatter.show();
    }
  }

  #drawSoon() {
    this.#frameRequest ||= requestAnimationFrame(() => this.draw());
  }

  #settled() {
    this.draw();
    this.showScatter();
    setText(this.announcer, this.announcement());
  }

  /** The y axis may have changed, to hold a line that was typed. */
  showScatter() {
    const { names, points } = this.model.data;
    this.scatter.show();
    this.scatter.plot.describe(
      `Scatter plot of ${names.y} against ${names.x}, ${points.n} points. ${this.equation.textContent}`,
    );
  }
}

/**
 * Keeps room for the longest text, and for any that has once wrapped, so that the chart under it stays still.
 * @param {HTMLElement} text @param {() => string} longest
 */
function keepHeight(text, longest) {
  let width = 0;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (text.clientWidth !== width) text.style.minHeight = "";
      width = text.clientWidth;
      for (const words of [longest(), text.textContent ?? ""]) {
        setText(text, words);
        text.style.minHeight = `${text.getBoundingClientRect().height}px`;
      }
    }),
  );
  observer.observe(text);
  return observer;
}
