// R²: the squares about the mean beside those about the line, the bar that compares them, and the formula.

/** @import { BoardData } from "../shared/types.js" */

import { button, element, setReading, setText } from "../shared/dom.js";
import { straight } from "../shared/fits.js";
import * as format from "../shared/format.js";
import * as paint from "../shared/paint.js";
import { PointTips } from "../shared/points.js";
import { clamp, sameLine } from "../shared/stats.js";
import { Board } from "./board.js";
import { DataPlot } from "./data_plot.js";
import { Model } from "./model.js";
import * as readings from "./readings.js";

// The bar runs from this R² to 1. A worse line runs off its end.
const LOWEST = -0.2;

/**
 * A line that is fresh from the start lies at the mean here, where R² is 0. Other pages get it once it moves.
 * A line that a link names has no best yet, and so is kept.
 * @param {BoardData} data
 */
function startedAtMean(data) {
  const start = { alpha: data.sums?.y_mean ?? 0, beta: 0 };
  const isFresh = [data.tries.at(-1), data.best].every((line) => line && sameLine(line, data.start));
  return { ...data, start, ...(isFresh && { tries: [...data.tries.slice(0, -1), start], best: start }) };
}

class FromMean extends Model {
  /** @param {ConstructorParameters<typeof Model>} parts */
  constructor(...[data, report, onChange]) {
    super(startedAtMean(data), report, onChange);
  }

  /** @param {BoardData} data */
  receive(data) {
    super.receive(startedAtMean(data));
  }
}

export class RSquaredPage extends Board {
  static Model = FromMean;

  /** @param {HTMLElement} root @param {BoardData} data @param {(value: unknown) => void} report */
  constructor(root, data, report) {
    super(root, data, report);
    const { model, scatter } = this;
    Object.assign(scatter, { namesLines: false, showsGuides: true });
    this.meanPlot = new DataPlot(model, () => (this.#drawMean(), this.meanTips.refresh()));
    this.meanTips = new PointTips(this.meanPlot);
    this.meanTips.predict = () => [{ name: "The mean", y: this.model.data.start.alpha }];

    const span = (name = "", attributes = {}) => element("span", { class: `lab-${name}`, ...attributes });
    this.text = {
      about: element("span"),
      names: [element("span"), element("span")],
      totalNames: [element("span"), element("span")],
      ssr: [element("b", { "data-testid": "ssr" }), element("span")],
      tss: [element("b", { "data-testid": "tss" }), element("span")],
      result: element("b", { "data-testid": "r-squared" }),
      meaning: element("p", { class: "lab-meaning", "data-testid": "meaning" }),
    };
    this.bar = {
      removed: span("removed", { "data-testid": "removed" }),
      left: span("left-over", { "data-testid": "left-over" }),
      other: span("other"),
      otherText: element("span", { class: "lab-other-name", "data-testid": "other-r-squared" }),
    };
    const { about, names, totalNames, ssr, tss, result, meaning } = this.text;
    const { removed, left, other, otherText } = this.bar;
    const fraction = (/** @type {Node} */ top, /** @type {Node | string} */ bottom) =>
      element(
        "span",
        { class: "lab-fraction" },
        top,
        element("span", { class: "lab-unseen" }, " over "),
        element("span", {}, bottom),
      );
    const term = (/** @type {(Node | string)[]} */ ...parts) =>
      element("span", { class: "lab-term" }, ...parts);
    const formula = element(
      "p",
      { class: "lab-formula", "data-testid": "formula" },
      term("R² = 1 − ", fraction(names[0], totalNames[0])),
      term(" = 1 − ", fraction(ssr[1], tss[1])),
      term(element("span", { class: "lab-again" }, "R²"), " = ", result),
    );
    const scale = element("div", { class: "lab-scale" }, element("span", {}, "0"), element("span", {}, "1"));
    const whole = element("div", { class: "lab-whole" }, removed, left, other);
    const panel = (/** @type {DataPlot} */ plot, /** @type {(Node | string)[]} */ ...heading) =>
      element(
        "section",
        { class: "lab-panel" },
        element("h2", { class: "lab-heading" }, ...heading),
        plot.root,
      );
    this.glides = [
      button("Glide to the mean", () => this.glide(this.model.data.start)),
      button("Glide to least squares", () => this.glide(model.answer)),
    ];
    this.actions.replaceChildren(...this.glides, this.undoButton);
    this.root.append(
      element(
        "div",
        { class: "lab-charts" },
        panel(scatter.plot, about, term(names[1], " = ", ssr[0])),
        panel(this.meanPlot, "Squares about the mean: ", term(totalNames[1], " = ", tss[0])),
      ),
      element(
        "div",
        { class: "lab-side" },
        element(
          "div",
          { class: "lab-ratio" },
          formula,
          element("div", { class: "lab-bar" }, scale, whole, element("div", {}, otherText)),
          meaning,
        ),
        this.sliders.root,
        this.equation,
        this.actions,
      ),
    );
  }

  show() {
    super.show();
    this.meanTips.onPick = this.scatter.tips.onPick;
    const { data, sums, showsOwnLine, subjectLook } = this.model;
    setText(this.text.about, `Squares about ${subjectLook.name.toLowerCase()}: `);
    for (const name of this.text.names) setText(name, data.names.ssr);
    for (const name of this.text.totalNames) setText(name, data.names.tss);
    for (const cell of this.text.tss) setReading(cell, readings.reading(sums?.tss ?? null));
    for (const glide of this.glides) glide.hidden = !showsOwnLine;
    this.equation.hidden = showsOwnLine;
    this.root.style.setProperty("--subject", subjectLook.colour);
    this.meanPlot.describe(`The squares about the mean of ${data.names.y}.`);
  }

  draw() {
    super.draw();
    const { model, text } = this;
    const { subject } = model;
    if (!subject) return;
    for (const cell of text.ssr) setReading(cell, readings.error(model, subject, "squared"));
    const result = readings.rSquared(model, subject);
    setReading(text.result, result);
    this.#drawBar(result.value ?? 0);
    setText(text.meaning, this.#meaning(result));
  }

  /** The two plots keep the same axes, so that their squares compare. */
  showScatter() {
    super.showScatter();
    this.meanPlot.showWith([], paint.thinning(this.model.points, true));
    this.#drawMean();
  }

  plots() {
    return [this.meanPlot, ...super.plots()];
  }

  announcement() {
    return `${super.announcement()} ${this.text.meaning.textContent}`;
  }

  caption() {
    return [
      ...super.caption(),
      `Squares about the mean: ${this.model.data.names.tss} ${this.text.tss[0].textContent}.`,
    ];
  }

  #drawMean() {
    const { meanPlot: plot, model } = this;
    const look = { ...model.data.looks.mean, dash: [] };
    const mean = straight("mean", look, this.model.data.start);
    plot.paint(() => {
      paint.squares(plot, model.points, mean);
      paint.residuals(plot, model.points, mean);
      paint.line(plot, this.model.data.start, { ...look, colour: plot.ink }, 3, 0.75);
    });
    plot.paintPoints();
  }

  /** @param {readings.Reading} rSquared */
  #meaning({ value, text }) {
    const { data, subjectLook, showsOwnLine } = this.model;
    const [line, total] = [subjectLook.name, data.names.tss];
    if (!value)
      return `${line} does no better than the mean.${showsOwnLine ? " Drag an end to tilt it." : ""}`;
    if (value < 0) return `${line} is worse than the mean: its ${data.names.ssr} is larger than ${total}.`;
    return `${line} removes ${format.number(100 * format.parse(text), 12)}% of ${total}.`;
  }

  /** The whole bar is TSS. The line's squares fill it from the right, and R² is what they leave. @param {number} rSquared */
  #drawBar(rSquared) {
    const { model } = this;
    const { removed, left, other, otherText } = this.bar;
    const { looks, answerLook } = model.data;
    const shown = Math.max(LOWEST, rSquared);
    removed.style.width = `${100 * Math.max(0, shown)}%`;
    left.style.width = `${100 * (1 - shown)}%`;
    left.classList.toggle("lab-runs-off", rSquared < LOWEST);

    const [line, look] = model.showsOwnLine ? [model.answer, answerLook] : [model.line, looks.yours];
    const { value, text } = readings.rSquared(model, line ?? model.line);
    Object.assign(other.style, { left: `${100 * clamp(value ?? 0, LOWEST, 1)}%`, color: look.colour });
    // It slides along as far as its mark does, and so stays under the mark and within the bar.
    const share = 100 * clamp(value ?? 0, 0, 1);
    Object.assign(otherText.style, { left: `${share}%`, translate: `${-share}%` });
    setReading(otherText, {
      value,
      text: `${look.name}: ${text}${model.showsOwnLine ? ", the most" : ""}`,
    });
  }
}
