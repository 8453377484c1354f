// Plays a path of gradient descent on the map, the scatter plot and the loss curve together.

/** @import { Line, Looks, Names, Pair, Sums } from "../shared/types.js" */

import { NumberField } from "../board/fields.js";
import { button, element, prefersStillness, setText } from "../shared/dom.js";
import * as format from "../shared/format.js";
import * as paint from "../shared/paint.js";
import { Plot } from "../shared/plot.js";
import { PointTips } from "../shared/points.js";
import { followRoom } from "../shared/first_screen.js";
import { saveButton, saveImage } from "../shared/save.js";
import * as stats from "../shared/stats.js";

/**
 * @typedef {object} DescentData The lists have an entry for each frame. Late frames are many steps apart.
 * @property {number[]} steps
 * @property {Pair[]} path On the map's scales, where x is (x − shift) / unit.
 * @property {Pair[]} lossCurve
 * @property {Sums} sums On the map's scales.
 * @property {number} shift
 * @property {number} unit
 * @property {number} rate
 * @property {string} map
 * @property {string} scatter
 * @property {string} loss
 * @property {Names} names
 * @property {string} lossName
 * @property {Looks} looks
 * @property {Pair} xRange
 * @property {number} tolerance
 * @property {number} scale
 */

const SLOW_FRAMES = 12;
const [SLOW_MILLISECONDS, FAST_MILLISECONDS] = [300, 30];

export class Descent {
  /** @param {HTMLElement} root @param {DescentData} data */
  constructor(root, data) {
    this.data = data;
    this.unfollow = followRoom(root);
    this.step = 0;
    this.timer = 0;
    this.plots = [
      "The path on the error map.",
      "The current line over the data.",
      "The loss at each step.",
    ].map((text) => {
      const plot = new Plot(() => this.draw());
      plot.describe(text);
      return plot;
    });
    this.tips = new PointTips(this.plots[1]);
    this.tips.predict = (x) => [{ name: "", y: stats.heightAt(this.#inOwnUnits(this.#position()), x) }];
    this.stepField = new NumberField(
      "descent-step",
      (step) => this.goTo(step),
      (step) =>
        Number.isInteger(step) && step >= 0 && step <= this.lastStep
          ? ""
          : `Type a whole number from 0 to ${format.number(this.lastStep)}, where this path ends.`,
    );
    this.stepField.input.addEventListener("focus", () => this.pause());
    this.playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
    this.scrubber = element("input", { type: "range", min: "0", "aria-label": "Position along the path" });
    this.scrubber.addEventListener("input", () => this.goTo(this.data.steps[this.scrubber.valueAsNumber]));
    this.status = element("p", { class: "lab-equation", "data-testid": "descent", role: "status" });
    const controls = [
      this.playButton,
      button("Step", () => this.goTo(this.step + 1)),
      button("Restart", () => this.goTo(0)),
      this.scrubber,
      this.stepField.root,
    ];
    saveButton(this.plots[0], () => saveImage(this.plots, [this.data.names.data, this.status.innerText]));
    root.append(
      element("div", { class: "lab-row" }, ...controls),
      this.status,
      element("div", { class: "lab-three" }, ...this.plots.map((plot) => plot.root)),
    );
  }

  get lastStep() {
    return this.data.steps[this.data.steps.length - 1];
  }

  /** The last one that the current step has reached. */
  get frame() {
    return this.data.steps.findLastIndex((step) => step <= this.step);
  }

  /** @param {DescentData} data */
  update(data) {
    const isNewPath = String(data.path) !== String(this.data.path);
    this.data = data;
    this.scrubber.max = String(data.steps.length - 1);
    [data.map, data.scatter, data.loss].forEach((figure, i) => this.plots[i].show(figure, data.scale));
    if (isNewPath) this.goTo(0);
    else this.draw();
  }

  play() {
    if (prefersStillness()) return this.goTo(this.lastStep);
    if (this.step === this.lastStep) this.step = 0;
    // A screen reader hears where the path stops, not every step.
    this.status.ariaLive = "off";
    setText(this.playButton, "Pause");
    const advance = () => {
      this.step = this.data.steps[this.frame + 1] ?? this.lastStep;
      if (this.step === this.lastStep) return this.goTo(this.lastStep);
      this.draw();
      this.timer = setTimeout(advance, this.frame < SLOW_FRAMES ? SLOW_MILLISECONDS : FAST_MILLISECONDS);
    };
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.status.ariaLive = "polite";
    setText(this.playButton, "Play");
  }

  /** @param {number} step */
  goTo(step) {
    this.pause();
    this.step = Math.min(step, this.lastStep);
    this.draw();
  }

  /** On the map's scales. Python's last frame is carried on to the current step. */
  #position() {
    const { data, frame } = this;
    let position = { alpha: data.path[frame][0], beta: data.path[frame][1] };
    for (let step = data.steps[frame]; step < this.step; step++)
      position = stats.descentStep(data.sums, position, data.rate);
    return position;
  }

  /** @param {Line} position @returns {Line} */
  #inOwnUnits({ alpha, beta }) {
    const { shift, unit } = this.data;
    return { alpha: alpha - (beta / unit) * shift, beta: beta / unit };
  }

  /** The current step's place on the curve, which is drawn straight from frame to frame. @returns {Pair} */
  #onLossCurve() {
    const { data, frame } = this;
    const [from, to = from] = data.lossCurve.slice(frame, frame + 2);
    const share = (this.step - data.steps[frame]) / (data.steps[frame + 1] - data.steps[frame]) || 0;
    return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
  }

  draw() {
    const { data, frame } = this;
    const [map, scatter, loss] = this.plots;
    const position = this.#position();
    const { alpha, beta } = this.#inOwnUnits(position);
    const look = data.looks.yours;
    for (const [plot, corners, here] of /** @type {[Plot, Pair[], Pair][]} */ ([
      [map, data.path, [position.alpha, position.beta]],
      [loss, data.lossCurve, this.#onLossCurve()],
    ])) {
      plot.paint(() => {
        if (plot === loss) paint.path(plot, corners, look, 2, 0.2);
        paint.path(plot, [...corners.slice(0, frame + 1), here], look, 2);
        for (const corner of corners.slice(0, Math.min(frame, 40))) paint.mark(plot, corner, look, 3);
        paint.mark(plot, here, look);
      });
    }
    scatter.paint(() => paint.line(scatter, { alpha, beta }, look, 4));
    this.tips.refresh();
    const equation = format.equation(
      { alpha, beta },
      data.names,
      format.lineTolerances(data.tolerance, data.xRange),
    );
    const step = `Step ${format.number(this.step)}`;
    const meanError = stats.ssr(data.sums, position) / data.sums.n;
    setText(this.status, `${step}: ${equation}. ${data.lossName}: ${format.number(meanError)}`);
    Object.assign(this.status.dataset, { step: this.step, alpha, beta });
    this.stepField.show("Go to step", this.step, 1);
    this.scrubber.value = String(frame);
    this.scrubber.ariaValueText = step;
  }

  destroy() {
    this.pause();
    this.unfollow();
    for (const plot of this.plots) plot.destroy();
  }
}
