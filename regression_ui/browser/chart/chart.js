// A chart with no moving parts.

import { Plot } from "../shared/plot.js";
import { PointTips } from "../shared/points.js";
import { followRoom } from "../shared/first_screen.js";
import { saveButton, saveImage } from "../shared/save.js";

/** @typedef {{ of: string, rows: [number, boolean][] }} Picks */

/**
 * @typedef {object} ChartData
 * @property {string} figure
 * @property {number} scale
 * @property {string} description
 * @property {string[]} caption
 * @property {string | null} picksOf Names the data, where its points can be left out.
 * @property {Picks} [pending]
 */

export class Chart {
  /** @param {HTMLElement} root @param {ChartData} data @param {(picks: Picks) => void} report */
  constructor(root, data, report) {
    this.data = data;
    this.report = report;
    this.unfollow = followRoom(root);
    /** @type {Plot} */
    this.plot = new Plot(() => this.tips.refresh());
    this.tips = new PointTips(this.plot);
    saveButton(this.plot, () => saveImage([this.plot], this.data.caption));
    root.append(this.plot.root);
  }

  /** @param {ChartData} data */
  update(data) {
    this.data = data;
    this.tips.onPick = data.picksOf ? (row, leftOut) => this.#pick(row, leftOut) : null;
    this.plot.describe(data.description);
    this.plot.show(data.figure, data.scale);
  }

  destroy() {
    this.unfollow();
    this.plot.destroy();
  }

  /** A report replaces the last, so it repeats any picks still on their way. @param {number} row @param {boolean} leftOut */
  #pick(row, leftOut) {
    const { pending, picksOf } = this.data;
    const earlier = pending?.of === picksOf ? pending.rows : [];
    this.data.pending = { of: picksOf ?? "", rows: [...earlier, [row, leftOut]] };
    this.report(this.data.pending);
  }
}
