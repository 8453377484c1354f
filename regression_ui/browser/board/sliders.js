// A box and a slider each for α and β. Far from x = 0, the slope turns the line about x̄, and α follows.

/** @import { Pair } from "../shared/types.js" */
/** @import { Model } from "./model.js" */

import { element, setText } from "../shared/dom.js";
import * as format from "../shared/format.js";
import { NumberField } from "./fields.js";
import { onArrows } from "./gestures.js";

const NOTCHES = 2000;
const KEY_STEPS_PER_SLIDER = 400;

export class Sliders {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** The last α typed. While the line still has it, a typed β completes that equation. */
    this.typedAlpha = NaN;
    /** @param {number} alpha @param {number} beta */
    const set = (alpha, beta) => {
      model.move({ alpha, beta });
      model.settle();
    };
    this.alpha = new NumberField("alpha", (alpha) => set((this.typedAlpha = alpha), model.line.beta));
    this.beta = new NumberField("beta", (beta) => {
      const keepsAlpha = model.line.alpha === this.typedAlpha;
      set(keepsAlpha ? model.line.alpha : model.level - beta * model.data.plane.pivot, beta);
    });
    this.fields = [this.alpha, this.beta];
    this.levelSlider = rangeSlider(
      model,
      "level-slider",
      () => [model.level, model.data.plane.levels],
      (level) => model.move(model.through([model.data.plane.pivot, level], model.line.beta)),
    );
    this.slopeSlider = rangeSlider(
      model,
      "slope-slider",
      () => [model.line.beta, model.data.plane.slopes],
      (slope) => model.move(model.tilted(this.heldLevel ?? model.level, slope)),
    );
    /** Keeps rounding from creeping into the height while the slope slider is dragged. @type {number | null} */
    this.heldLevel = null;
    this.slopeSlider.addEventListener("pointerdown", () => (this.heldLevel = model.level));
    this.slopeSlider.addEventListener("change", () => (this.heldLevel = null));
    this.slopeSlider.addEventListener("keydown", () => (this.heldLevel = null), { capture: true });
    this.turning = element("p", { class: "lab-aside lab-turning" });
    this.rows = [
      element("div", { class: "lab-slider" }, this.alpha.root, this.levelSlider),
      element("div", { class: "lab-slider" }, this.beta.root, this.slopeSlider),
    ];
    this.root = element("div", { class: "lab-sliders" }, ...this.rows, this.turning);
  }

  show() {
    const { data, showsOwnLine } = this.model;
    const first = this.rows[data.names.slopeFirst ? 1 : 0];
    if (this.root.firstChild !== first) this.root.prepend(first);
    setText(this.turning, (this.slopeSlider.title = data.names.turning));
    this.root.hidden = !showsOwnLine || !!data.locked;
  }

  draw() {
    const { data, line, level } = this.model;
    const { names, plane } = data;
    const tolerances = format.lineTolerances(data.tolerance, data.frame.x);
    this.alpha.show(`intercept ${names.alpha}`, line.alpha, tolerances.alpha);
    this.beta.show(`slope ${names.beta}`, line.beta, tolerances.beta);
    position(this.levelSlider, this.alpha, level, plane.levels);
    position(this.slopeSlider, this.beta, line.beta, plane.slopes);
  }
}

/** @param {Model} model @param {string} testId @param {() => [number, Pair]} read @param {(value: number) => void} write */
export function rangeSlider(model, testId, read, write) {
  const slider = element("input", { type: "range", min: "0", max: String(NOTCHES), "data-testid": testId });
  slider.addEventListener("input", () => {
    const [, [low, high]] = read();
    write(low + (slider.valueAsNumber / NOTCHES) * (high - low));
  });
  slider.addEventListener("change", () => model.settle());
  // The browser fires no change where the thumb was held back by the edge of the chart.
  slider.addEventListener("pointerup", () => model.settle());
  onArrows(
    slider,
    () => model,
    (across, up) => {
      const [value, [low, high]] = read();
      const step = 10 ** Math.round(Math.log10((high - low) / KEY_STEPS_PER_SLIDER));
      write(Math.min(Math.max(high, value), Math.max(Math.min(low, value), value + (across + up) * step)));
    },
  );
  return slider;
}

/** @param {HTMLInputElement} slider @param {NumberField} field @param {number} value @param {Pair} range */
export function position(slider, field, value, [low, high]) {
  slider.value = String(((value - low) / (high - low)) * NOTCHES);
  Object.assign(slider, { ariaLabel: `${field.label.textContent} slider`, ariaValueText: field.shown });
}
