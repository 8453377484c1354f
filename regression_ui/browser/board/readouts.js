// The numbers beside the chart on Fit by hand: the scores, and the balance gauges.

/** @import { Fit, Look } from "../shared/types.js" */
/** @import { Model } from "./model.js" */
/** @import { Reading } from "./readings.js" */

import { element, setReading, setText } from "../shared/dom.js";
import { ANSWER, YOURS, isReference, straight } from "../shared/fits.js";
import * as format from "../shared/format.js";
import * as stats from "../shared/stats.js";
import { Meter } from "./meter.js";
import * as readings from "./readings.js";

/** @typedef {(model: Model, fit: Fit) => Reading} Reader */

/** @type {Record<string, Reader>} */
const SCORES = {
  ssr: (model, fit) => readings.score(model, fit, "squared"),
  sae: (model, fit) => readings.score(model, fit, "absolute"),
  "r-squared": (model, fit) => readings.score(model, fit, "r_squared"),
  r: ({ sums }) => readings.reading(sums && stats.correlation(sums), format.rSquared),
  best: (model) => readings.error(model, model.best, "squared"),
};

/** @param {Look} look */
export function swatch({ symbol, colour }) {
  return element("i", { class: `lab-swatch lab-${symbol}`, style: `background: ${colour}` });
}

/**
 * `headline` is the squared error with its bar. `root` has the absolute error or, once there is an answer,
 * a table that sets the fits side by side.
 */
export class Scores {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.headline = element("div", { class: "lab-score lab-headline" });
    this.root = element("div", { class: "lab-scores" });
    this.meter = new Meter(model);
    this.bestLabel = element("span");
    /** @type {{ cell: HTMLElement, key: string, read: Reader }[]} */
    this.cells = [];
    this.shape = "";
  }

  show() {
    const { data, fits } = this.model;
    this.headline.hidden = !this.model.showsOwnLine;
    this.meter.show();
    const columns = fits.filter((fit) => !isReference(fit));
    // Points that are being moved may define no line just now, and its column must not come and go.
    if (data.editing && !this.model.answer)
      columns.unshift(straight(ANSWER, data.answerLook, this.model.line));
    const shape = JSON.stringify([
      columns.map(({ key, look, parameters }) => [key, look, Object.keys(parameters)]),
      data.names,
      !data.points.xSigmas,
    ]);
    if (shape === this.shape) return;
    [this.shape, this.cells] = [shape, []];
    if (columns.some(({ key }) => key === ANSWER)) {
      this.headline.replaceChildren(element("b", {}, data.names.ssr), this.meter.root);
      this.root.replaceChildren(this.#table(columns));
    } else this.#showOwnErrors();
  }

  draw() {
    const { model } = this;
    const { fits } = model;
    for (const { cell, key, read } of this.cells) {
      const fit = fits.find((shown) => shown.key === key);
      setReading(cell, fit ? read(model, fit) : readings.reading(null));
    }
    this.meter.draw();
    const isAtBest = model.error(model.best, "squared") >= model.error(model.line, "squared");
    const isAtStart = model.same(model.line, model.data.start);
    const praise = isAtStart ? "How short can you make this bar?" : "Your best so far!";
    setText(this.bestLabel, isAtBest ? praise : "Your best so far: ");
    this.headline.classList.toggle("lab-at-best", isAtBest);
  }

  /** @param {"td" | "b"} tag @param {string} key The fit's. @param {string} testId */
  #cell(tag, key, testId, read = SCORES[testId]) {
    const cell = element(tag, { "data-testid": testId });
    this.cells.push({ cell, key, read });
    return cell;
  }

  #showOwnErrors() {
    const { names } = this.model.data;
    const named = (/** @type {string} */ name, /** @type {string} */ score) =>
      element("p", {}, element("span", {}, name), " ", this.#cell("b", YOURS, score));
    this.headline.replaceChildren(
      named(`${names.ssr}: ${names.ssrMeaning}`, "ssr"),
      this.meter.root,
      element("div", { class: "lab-best" }, this.bestLabel, this.#cell("b", YOURS, "best")),
    );
    this.root.replaceChildren(element("div", { class: "lab-score" }, named(names.saeMeaning, "sae")));
  }

  /** @param {Fit[]} columns */
  #table(columns) {
    const { names } = this.model.data;
    /** @param {string} name @param {string} title @param {HTMLElement[]} cells */
    const row = (name, title, cells, meaning = title) =>
      element(
        "tr",
        { class: `lab-row-${name}` },
        element("th", { scope: "row", title: meaning }, title),
        ...cells,
      );
    const isStraight = !!columns[0].line;
    const symbols = new Map(Object.entries(isStraight ? { alpha: names.alpha, beta: names.beta } : {}));
    const parameters = [...new Set(columns.flatMap((fit) => Object.keys(fit.parameters)))].map((name) => {
      /** @type {Reader} */
      const read = (model, fit) => readings.parameter(model, fit, name);
      // The plain names of α and β belong to their boxes.
      return row(
        name,
        symbols.get(name) ?? name,
        columns.map(({ key }) => this.#cell("td", key, `${key}-${name}`, read)),
      );
    });
    const scores = (/** @type {string} */ name) =>
      columns.map(({ key }, place) =>
        name === "r" && key !== ANSWER
          ? element("td")
          : this.#cell("td", key, place && name !== "r" ? `${key}-${name}` : name, SCORES[name]),
      );
    const rows = [
      ...(isStraight && names.slopeFirst ? parameters.reverse() : parameters),
      row("ssr", names.ssr, scores("ssr"), names.ssrMeaning),
      row("sae", names.sae, scores("sae"), names.saeMeaning),
    ];
    const isYorks = !!this.model.points.xSigmas;
    if (!isYorks) rows.push(row("r-squared", "R²", scores("r-squared")));
    if (isStraight && !isYorks)
      rows.push(row("r", "r", scores("r"), "The correlation. Its square is the R² of least squares."));
    const header = columns.map(({ look }) => element("th", { scope: "col" }, swatch(look), look.name));
    const table = element(
      "table",
      {},
      element("thead", {}, element("tr", {}, element("td"), ...header)),
      element("tbody", {}, ...rows),
    );
    return element(
      "div",
      {
        class: "lab-table",
        role: "group",
        tabindex: "0",
        "aria-label": isStraight ? "Lines compared" : "Curves compared",
      },
      table,
    );
  }
}

/** The two sums that least squares makes zero. */
export class Gauges {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.parts = ["sum-e", "sum-xe"].map((id) => {
      const [name, bar, value] = [element("span"), element("i"), element("b", { "data-testid": id })];
      return { name, bar, value, row: [name, element("u", {}, bar), value] };
    });
    this.root = element("div", { class: "lab-gauges" }, ...this.parts.flatMap((part) => part.row));
  }

  draw() {
    const { data, sums, subject } = this.model;
    this.root.hidden = !data.gauges;
    if (!data.gauges || !sums || !subject) return;
    const [low, high] = data.frame.y;
    const fullScales = [sums.n, Math.sqrt(sums.n * sums.sxx)].map((size) => (size * (high - low)) / 3);
    stats.balance(sums, subject).forEach((value, i) => {
      const share = stats.clamp(value / fullScales[i] || 0, -1, 1);
      setText(this.parts[i].name, data.names.balances[i]);
      setReading(this.parts[i].value, readings.reading(value));
      // The root keeps the last small imbalance visible.
      this.parts[i].bar.style.scale = `${Math.sign(share) * Math.sqrt(Math.abs(share))} 1`;
    });
  }
}
