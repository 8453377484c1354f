// Fit by hand: the scatter plot, the map if it is asked for, and the numbers.

/** @import { BoardData } from "../shared/types.js" */

import { button, element } from "../shared/dom.js";
import { Board } from "./board.js";
import { Editor } from "./editor.js";
import { ErrorMap } from "./map.js";
import { Pins } from "./pins.js";
import * as readings from "./readings.js";
import { Gauges, Scores } from "./readouts.js";
import { Zoom } from "./zoom.js";

export class FitPage extends Board {
  static ErrorMap = ErrorMap;

  /** @type {ErrorMap | null} */ #map = null;
  #newMap;

  /** @param {HTMLElement} root @param {BoardData} data @param {(value: unknown) => void} report */
  constructor(root, data, report) {
    super(root, data, report);
    const { model, scatter } = this;
    this.scores = new Scores(model);
    this.gauges = new Gauges(model);
    this.editor = new Editor(model, scatter.plot);
    this.zoom = new Zoom(model, scatter);
    this.pins = new Pins(model);
    scatter.paintMore = () => this.pins.paint(scatter.plot);
    this.glideButton = button("Glide to least squares", () => this.glide(model.answer));
    this.actions.prepend(this.glideButton);
    const { ErrorMap: Kind } = new.target;
    this.#newMap = () => new Kind(model, () => this.draw());
    this.mapNote = element("p", { class: "lab-aside" }, "Every line is a dot on this map.");
    this.mapPanel = element("div", { class: "lab-panel" }, this.mapNote);
    const scores = data.sums ? [this.scores.headline, this.scores.root, this.gauges.root] : [];
    this.root.append(
      element(
        "div",
        { class: "lab-main" },
        this.equation,
        element("div", { class: "lab-charts" }, scatter.plot.root, this.mapPanel),
        this.pins.root,
        this.zoom.root,
      ),
      element("div", { class: "lab-side" }, ...scores, this.sliders.root, this.editor.root, this.actions),
    );
  }

  show() {
    super.show();
    const { data, showsOwnLine } = this.model;
    this.scores.show();
    this.glideButton.hidden = !this.model.answer || !showsOwnLine || !!data.locked;
    this.mapPanel.hidden = !data.map;
    if (data.map) {
      this.#map ??= this.#newMap();
      if (!this.#map.plot.root.isConnected) this.mapPanel.append(this.#map.plot.root);
      this.#map.show(data.map, data.plane);
    } else {
      this.#map?.plot.destroy();
      this.#map?.plot.root.remove();
      this.#map = null;
    }
  }

  draw() {
    this.zoom.draw();
    super.draw();
    for (const part of [this.#map, this.scores, this.gauges, this.editor, this.pins]) part?.draw();
  }

  announcement() {
    const { model } = this;
    const best = readings.error(model, model.best, "squared").text;
    return `${super.announcement()}${model.showsOwnLine ? ` Your best so far: ${best}.` : ""}`;
  }

  caption() {
    return [...super.caption(), ...this.pins.caption()];
  }

  plots() {
    return this.#map ? [...super.plots(), this.#map.plot] : super.plots();
  }
}
