// The Sampling page's view: a sample beside the histogram of all of them. It needs no Streamlit.
// It takes a payload from figures/sampler.py, and reports the switches that the user has changed.

/** @import { SamplerData, Report, Switches } from "./types.js" */

import { button, element } from "../shared/dom.js";
import { followRoom } from "../shared/first_screen.js";
import { saveButton, saveImage } from "../shared/save.js";
import { Choice } from "./choice.js";
import { Histogram } from "./histogram.js";
import { Population } from "./population.js";
import { Sample } from "./sample.js";
import { Tail } from "./tail.js";

export class Sampler {
  /** What has been reported, and not yet confirmed. @type {Report | undefined} */ #pending;

  /** @param {HTMLElement} root @param {SamplerData} data @param {(report: Report) => void} report */
  constructor(root, data, report) {
    this.data = data;
    this.report = report;
    this.unfollow = followRoom(root);
    const change = (/** @type {Switches} */ switches) => this.#send(switches);
    this.sample = new Sample();
    this.tail = new Tail(change);
    this.histogram = new Histogram(this.tail, change);
    this.population = new Population(change);
    this.coverage = button("Intervals", () => change({ coverage: !this.data.coverage }));
    this.method = new Choice("Intervals to draw", (method) => change({ method }));
    this.method.label.classList.add("lab-unseen");
    saveButton(this.sample.plot, () => saveImage([this.sample.plot, this.histogram.plot], this.data.caption));
    const actions = element(
      "div",
      { class: "lab-row" },
      this.population.opener,
      this.coverage,
      this.method.root,
    );
    root.append(
      this.sample.plot.root,
      this.histogram.plot.root,
      this.tail.root,
      actions,
      this.population.root,
    );
  }

  /** @param {SamplerData} data */
  update(data) {
    this.data = data;
    this.#pending = data.pending?.attempt === data.attempt ? data.pending : undefined;
    const unconfirmed = this.#pending?.switches ?? {};
    this.sample.tips.onPick = data.canLeaveOut ? (row, leftOut) => this.#send({}, [[row, leftOut]]) : null;
    this.sample.show(data);
    this.tail.show(data, unconfirmed);
    this.histogram.show(data);
    this.population.show(data.population, unconfirmed);
    this.coverage.hidden = data.coverage === null;
    this.coverage.setAttribute("aria-pressed", String(!!data.coverage));
    this.method.show(data.methods, String(unconfirmed.method ?? data.method));
    this.method.root.hidden = !data.coverage || Object.keys(data.methods).length < 2;
  }

  destroy() {
    this.unfollow();
    this.sample.destroy();
    this.histogram.plot.destroy();
  }

  /** A report replaces the last, so it repeats what is still on its way. @param {Switches} switches @param {Report["picks"]} picks */
  #send(switches, picks = []) {
    this.#pending = {
      attempt: this.data.attempt,
      switches: { ...this.#pending?.switches, ...switches },
      picks: [...(this.#pending?.picks ?? []), ...picks],
    };
    this.report(this.#pending);
  }
}
