// A bar that shrinks with the learner's squared error, and marks their best so far.

/** @import { Line } from "../shared/types.js" */
/** @import { Model } from "./model.js" */

import { element } from "../shared/dom.js";
import * as readings from "./readings.js";

/** How much of the track the starting error fills. */
const START_LENGTH = 0.8;
/** A start that is wilder than this many times the mean's error would leave no room for good fits. */
const WILDEST_START = 4;

export class Meter {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.fill = element("i", { class: "lab-meter-fill" });
    this.bestMark = element("i", { class: "lab-meter-best" });
    this.answerMark = element("i", { class: "lab-meter-answer" });
    this.root = element(
      "div",
      { class: "lab-meter", role: "meter", "data-testid": "meter" },
      this.fill,
      this.bestMark,
      this.answerMark,
    );
    this.startError = 1;
  }

  /** The scale comes from the start and the mean alone, so it tells nothing of where the least error lies. */
  show() {
    const { model } = this;
    const { names, start, answerLook } = model.data;
    const ofMean = WILDEST_START * (model.sums?.tss ?? 0);
    this.startError = Math.min(model.error(start, "squared"), ofMean || Number.MAX_VALUE) || ofMean || 1;
    this.root.ariaLabel = names.ssr;
    this.answerMark.style.color = answerLook.colour;
  }

  draw() {
    const { model, root } = this;
    if (!root.isConnected) return;
    const { line, best, answer } = model;
    const length = this.#lengthOf(line);
    this.fill.style.scale = `${length} 1`;
    this.bestMark.style.translate = `${100 * this.#lengthOf(best)}%`;
    this.answerMark.hidden = !answer;
    if (answer) this.answerMark.style.translate = `${100 * this.#lengthOf(answer)}%`;
    const [now, least] = [line, best].map((one) => readings.error(model, one, "squared").text);
    root.ariaValueNow = (100 * length).toFixed(1);
    root.ariaValueText = now === least ? `${now}, your best so far` : `${now}. Your best so far: ${least}`;
  }

  /**
   * From 0 to 1. Errors fall by factors of ten or of millions, and the cube root keeps both in sight.
   * Above the start the bar nears the track's end ever more slowly, so that it always moves.
   * @param {Line} line
   */
  #lengthOf(line) {
    const root = Math.cbrt(this.model.error(line, "squared") / this.startError);
    return root <= 1 ? START_LENGTH * root : 1 - ((1 - START_LENGTH) / root ** 4 || 0);
  }
}
