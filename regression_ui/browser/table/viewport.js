// Lays out the few cells of a table that are in sight, however many it has.

import { element } from "../shared/dom.js";

/** The row of the columns' names, and the column of the rows' numbers. */
export const [NAMES, NUMBERS] = [0, -1];
// Firefox lays out nothing taller than about 17 million pixels. A taller table scrolls faster instead.
const MOST_PIXELS = 16e6;
const SPARE_ROWS = 4;
const BY_TOUCH = matchMedia("(pointer: coarse)");
const THUMB_PIXELS = 44;

/** @typedef {{ first: number, last: number, width: number }} Shape Rows by their numbers, and a count of columns. */
/** @typedef {{ row: number, column: number }} Place */
/** @typedef {{ node: HTMLElement, cells: Map<number, { node: HTMLElement }> }} Line */

export class Viewport {
  /** @type {Shape} */ shape = { first: 1, last: 1, width: 1 };
  longestName = 0;
  /** @type {Map<number, Line>} */ #lines = new Map();

  /** @param {(place: Place) => HTMLElement} makeCell */
  constructor(makeCell) {
    this.makeCell = makeCell;
    this.sheet = element("div", { role: "grid", "aria-label": "The table" });
    this.scroller = element("div", { class: "lab-cells" }, this.sheet);
  }

  /** In pixels. `speed` is how far the table moves for each pixel that is scrolled. */
  get #sizes() {
    const { first, last, width } = this.shape;
    const { clientWidth, clientHeight } = this.scroller;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const row = Math.round(Math.max(1.9 * rem, BY_TOUCH.matches ? THUMB_PIXELS : 0));
    const numbers = Math.round((2.3 + 0.55 * Math.max(2, String(last).length)) * rem);
    const room = clientWidth - numbers;
    const forNames = Math.min((1 + 0.53 * this.longestName) * rem, room / 2.2);
    const column = Math.floor(Math.min(11 * rem, Math.max(6.2 * rem, forNames, room / width)));
    const whole = (last - first + 2) * row;
    const height = Math.min(whole, MOST_PIXELS);
    const speed = whole > height ? (whole - clientHeight) / (height - clientHeight) : 1;
    return { row, numbers, column, height, speed };
  }

  get rowsInSight() {
    return Math.max(1, Math.floor(this.scroller.clientHeight / this.#sizes.row) - 1);
  }

  /** Makes the cells in sight, and keeps the one in use. @param {Place} kept @returns {{ from: Place, to: Place }} */
  layOut(kept) {
    const [sizes, { first, last, width }] = [this.#sizes, this.shape];
    const style = { "--row": sizes.row, "--column": sizes.column, "--numbers": sizes.numbers };
    const extent = { height: sizes.height, width: sizes.numbers + width * sizes.column };
    for (const [name, pixels] of Object.entries({ ...style, ...extent }))
      this.sheet.style.setProperty(name, `${pixels}px`);
    this.sheet.setAttribute("aria-rowcount", String(last - first + 2));
    this.sheet.setAttribute("aria-colcount", String(width + 1));

    const { scrollTop, scrollLeft, clientWidth } = this.scroller;
    const top = first + Math.floor((scrollTop * sizes.speed) / sizes.row);
    const from = { row: Math.max(first, top - SPARE_ROWS), column: Math.floor(scrollLeft / sizes.column) };
    const to = {
      row: Math.min(last, top + this.rowsInSight + SPARE_ROWS),
      column: Math.min(width - 1, Math.floor((scrollLeft + clientWidth) / sizes.column)),
    };
    const columns = [NUMBERS, kept.column, ...range(from.column, to.column)];
    keepOnly(this.sheet, this.#lines, [NAMES, kept.row, ...range(from.row, to.row)], () => ({
      node: element("div", { role: "row" }),
      cells: new Map(),
    }));
    for (const [row, line] of this.#lines) {
      line.node.setAttribute("aria-rowindex", String(row === NAMES ? 1 : row - first + 2));
      const down = (row - first + 1) * sizes.row - scrollTop * (sizes.speed - 1);
      if (row !== NAMES) line.node.style.top = `${Math.min(down, sizes.height - sizes.row)}px`;
      keepOnly(line.node, line.cells, columns, (column) => {
        const node = this.makeCell({ row, column });
        node.setAttribute("aria-colindex", String(column + 2));
        node.style.setProperty("--place", String(column));
        return { node };
      });
    }
    return { from, to };
  }

  /** @returns {Generator<[Place, HTMLElement]>} */
  *cells() {
    for (const [row, line] of this.#lines)
      for (const [column, { node }] of line.cells) yield [{ row, column }, node];
  }

  /** @param {Place} place */
  cellAt({ row, column }) {
    return this.#lines.get(row)?.cells.get(column)?.node;
  }

  /** Scrolls no further than it takes to show the cell. @param {Place} place */
  reveal({ row, column }) {
    const [sizes, box] = [this.#sizes, this.scroller];
    if (row !== NAMES) {
      const highest = (row - this.shape.first) * sizes.row;
      const lowest = highest + 2 * sizes.row - box.clientHeight;
      box.scrollTop = Math.min(highest / sizes.speed, Math.max(lowest / sizes.speed, box.scrollTop));
    }
    if (column !== NUMBERS) {
      const least = sizes.numbers + (column + 1) * sizes.column - box.clientWidth;
      box.scrollLeft = Math.min(column * sizes.column, Math.max(least, box.scrollLeft));
    }
  }
}

/** @param {number} from @param {number} to Included. */
function range(from, to) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, step) => from + step);
}

/**
 * Gives `parent` a child for each key, in order. One that stays is never moved, which would take its focus.
 * @template {{ node: HTMLElement }} Child
 * @param {HTMLElement} parent @param {Map<number, Child>} children @param {number[]} keys
 * @param {(key: number) => Child} make
 */
function keepOnly(parent, children, keys, make) {
  const wanted = new Set(keys);
  for (const [key, child] of children) {
    if (wanted.has(key)) continue;
    children.delete(key);
    child.node.remove();
  }
  let next = null;
  for (const key of [...wanted].sort((one, other) => other - one)) {
    const child = children.get(key) ?? make(key);
    if (!children.has(key)) parent.insertBefore(child.node, next);
    children.set(key, child);
    next = child.node;
  }
}
