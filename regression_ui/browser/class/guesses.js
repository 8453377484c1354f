// The projector's view of a class's guesses: as lines, as dots on the map, and as names that light them up.

/** @import { Line, Look, Looks, Pair } from "../shared/types.js" */

import { element } from "../shared/dom.js";
import * as paint from "../shared/paint.js";
import { Plot } from "../shared/plot.js";
import { saveButton, saveImage } from "../shared/save.js";
import { clamp, heightAt } from "../shared/stats.js";
import { Labels } from "./labels.js";

/** @typedef {{ seat: number, name: string, line: Line, rank: number | null, error: string | null }} Guess */

/**
 * @typedef {object} GuessesData See panels/classroom/projector.py. Ranks and answers come with the reveal.
 * @property {string} scatter
 * @property {string} map
 * @property {Pair[]} points Painted again over the lines, where they are few.
 * @property {number} pivot
 * @property {string} description
 * @property {string[]} caption
 * @property {string | null} errorName
 * @property {{ line: Line, look: Look, error: string }[]} answers
 * @property {Guess[]} guesses
 * @property {Looks} looks
 * @property {number} scale
 */

const REACH = 18;
const MOST_NAMED = 20;

export class Guesses {
  /** @param {HTMLElement} root @param {GuessesData} data */
  constructor(root, data) {
    this.data = data;
    /** Seats: the one that was clicked stays lit, except while the pointer is on another. */
    this.picked = 0;
    this.hovered = 0;
    this.listed = "";
    this.lines = new Plot(() => this.#paint());
    this.map = new Plot(() => this.#paint());
    this.list = element("table", { "aria-label": "The guesses" });
    this.map.root.addEventListener("pointermove", (event) => this.#hover(this.#near(event)));
    this.map.root.addEventListener("click", (event) => this.#pick(this.#near(event), true));
    for (const part of [this.map.root, this.list])
      part.addEventListener("pointerleave", () => this.#hover(0));
    saveButton(this.lines, () => saveImage([this.lines, this.map], this.data.caption));
    this.scroller = element("div", {}, this.list);
    const side = element("div", { class: "lab-names" }, this.scroller);
    root.append(this.lines.root, this.map.root, side);
  }

  /** @param {GuessesData} data */
  update(data) {
    // A new ranking opens on its best guesses, and no lit line hides the reveal.
    if (data.errorName !== this.data.errorName) this.scroller.scrollTop = 0;
    if (data.errorName && !this.data.errorName) this.picked = this.hovered = 0;
    this.data = data;
    this.lines.describe(data.description);
    this.map.describe("Each guess as a dot on the map of all lines.");
    this.lines.show(data.scatter, data.scale);
    this.map.show(data.map, data.scale);
    const listed = JSON.stringify([data.errorName, data.guesses]);
    if (listed !== this.listed) this.#fillList();
    this.listed = listed;
    this.#paint();
  }

  destroy() {
    this.lines.destroy();
    this.map.destroy();
  }

  #fillList() {
    const { errorName, answers, guesses } = this.data;
    /** @param {Node | string} name @param {string | null} value */
    const row = (name, value) =>
      element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, value ?? ""));
    const best = answers.map(({ look, error }) => {
      const style = `background: ${look.colour}`;
      const swatch = element("i", { class: `lab-swatch lab-${look.symbol}`, style });
      return row(element("span", {}, swatch, look.name), error);
    });
    const rows = guesses.map(({ seat, name, rank, error }) => {
      const pick = element("button", { type: "button", "data-seat": String(seat) });
      pick.append(rank ? `${rank}. ` : "", element("bdi", {}, name));
      const made = row(pick, error);
      made.addEventListener("click", () => this.#pick(seat));
      made.addEventListener("pointermove", ({ pointerType }) => pointerType === "touch" || this.#hover(seat));
      return made;
    });
    const count = `${guesses.length} ${guesses.length === 1 ? "guess" : "guesses"}`;
    const head = element("thead", {}, row(count, errorName), ...best);
    this.list.replaceChildren(head, element("tbody", {}, ...rows));
  }

  /** @param {number} seat */
  #hover(seat) {
    if (seat === this.hovered) return;
    this.hovered = seat;
    this.#paint();
  }

  /** @param {number} seat */
  #pick(seat, isFromMap = false) {
    [this.picked, this.hovered] = [seat === this.picked ? 0 : seat, 0];
    this.#paint();
    if (isFromMap) this.list.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** A guess beyond the map sits on its edge, so that none is missing. @param {Line} line @returns {Pair} */
  #dot(line) {
    /** @param {number} value @param {Pair} range */
    const within = (value, [low, high]) => clamp(value, low + (high - low) / 50, high - (high - low) / 50);
    return [within(heightAt(line, this.data.pivot), this.map.xRange), within(line.beta, this.map.yRange)];
  }

  /** @param {Line} line @returns {Pair} */
  #pixel(line) {
    const [level, slope] = this.#dot(line);
    return [this.map.toLeft(level), this.map.toTop(slope)];
  }

  /** @param {MouseEvent} event */
  #near(event) {
    const box = this.map.root.getBoundingClientRect();
    const distances = this.data.guesses.map(({ line }) => {
      const [left, top] = this.#pixel(line);
      return Math.hypot(box.left + left - event.clientX, box.top + top - event.clientY);
    });
    return this.data.guesses[distances.indexOf(Math.min(REACH, ...distances))]?.seat ?? 0;
  }

  #paint() {
    const lit = this.data.guesses.find(({ seat }) => seat === (this.hovered || this.picked));
    this.lines.paint(() => this.#paintLines(lit));
    this.map.paint(() => this.#paintDots(lit));
    for (const pick of this.list.querySelectorAll("button"))
      pick.setAttribute("aria-pressed", String(Number(pick.dataset.seat) === this.picked));
  }

  /** Thinner as there are more, and each a stroke of its own, so that where many agree is darker. @param {Guess} [lit] */
  #paintLines(lit) {
    const { lines: plot, data } = this;
    const { yours, mean } = data.looks;
    const crowd = Math.sqrt(data.guesses.length);
    const [width, opacity] = [clamp(6 / crowd, 0.7, 3), clamp(4 / crowd, 0.3, 0.9)];
    const look = lit ? { ...yours, colour: mean.colour } : yours;
    for (const { line } of data.guesses) paint.line(plot, line, look, width, lit ? opacity / 2.5 : opacity);
    for (const { line } of data.answers) paint.line(plot, line, { ...yours, colour: plot.paper }, 8);
    for (const answer of data.answers) paint.line(plot, answer.line, answer.look, 5);
    if (lit) paint.line(plot, lit.line, yours, 6);
    for (const point of data.points) paint.mark(plot, point, data.looks.data, 5.5);
    if (!lit) return;
    const [from, to] = paint.visibleSpan(plot, lit.line);
    const x = from + 0.9 * (to - from);
    const y = clamp(heightAt(lit.line, x), ...plot.yRange);
    new Labels(plot, []).add(lit.name, [plot.toLeft(x), plot.toTop(y)], true);
  }

  /** @param {Guess} [lit] */
  #paintDots(lit) {
    const { map, data } = this;
    const { guesses, answers, looks } = data;
    const radius = clamp(40 / Math.sqrt(guesses.length), 3.5, 7);
    let beyond = 0;
    for (const { line } of guesses) {
      const dot = this.#dot(line);
      const isBeyond = dot[0] !== heightAt(line, data.pivot) || dot[1] !== line.beta;
      beyond += Number(isBeyond);
      paint.mark(map, dot, looks.yours, radius, lit ? 0.3 : 0.8);
      if (isBeyond) paint.mark(map, dot, { ...looks.yours, colour: map.paper }, radius - 1.8);
    }
    for (const { line, look } of answers) paint.mark(map, this.#dot(line), look, 8);
    const labels = new Labels(map, lit ? [] : [...guesses, ...answers].map(({ line }) => this.#pixel(line)));
    if (beyond) labels.note(`${beyond} hollow: beyond the map`);
    if (lit) {
      paint.mark(map, this.#dot(lit.line), { ...looks.yours, colour: map.ink }, 11);
      paint.mark(map, this.#dot(lit.line), looks.yours, 9);
      labels.add(lit.name, this.#pixel(lit.line), true);
    } else if (guesses.length <= MOST_NAMED) {
      for (const { name, line } of guesses) labels.add(name, this.#pixel(line));
    }
  }
}
