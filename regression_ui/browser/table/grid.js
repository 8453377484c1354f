// The Data page's table. Python sends a window of its cells, and is told of each change.
// The cells are plain boxes, because Streamlit's editor drops keys while the page reruns.

import * as outbox from "../app/outbox.js";
import { element, setText } from "../shared/dom.js";
import { followRoom } from "../shared/first_screen.js";
import { randomId } from "../shared/random_id.js";
import { rowsOf, startsWithNames } from "./clipboard.js";
import { FormulaBar } from "./formula_bar.js";
import { NAMES, NUMBERS, Viewport } from "./viewport.js";

/** @typedef {import("./viewport.js").Place} Place */
/** @typedef {[row: number, column: number, text: string]} Typed */
/** @typedef {{ number: number, cells: string[], role: string, reason: string, is_used: boolean | null, edited: number[] }} Row */
/** @typedef {{ name: string, axis: string, is_text: boolean, formula: string, is_fixed: boolean }} Head */
/** @typedef {{ kind: string, cells?: Typed[], row?: number, formula?: string, position?: number | null }} Action */
/** @typedef {Action & { id: string, of: string }} Change */

/**
 * @typedef {object} GridData See `panels/data/grid.py`.
 * @property {string} of
 * @property {{ first: number, last: number, width: number, left: number, heads: Head[], rows: Row[], can_widen: boolean }} window
 * @property {[rows: number, columns: number]} size
 * @property {number} mostCells
 * @property {boolean} canCalculate
 * @property {{ id: string, message: string, start: number, end: number } | null} refusal
 * @property {{ changes: Change[] }} [pending]
 */

const SCROLL_PAUSE_MILLISECONDS = 80;
const BOX = {
  type: "text",
  spellcheck: "false",
  autocomplete: "off",
  autocapitalize: "off",
  enterkeyhint: "enter",
};

export class Grid {
  /** Those that Python has not confirmed. They are shown as if it had. @type {Change[]} */ #changes = [];
  /** @type {Map<string, string>} */ #typed = new Map();
  /** @type {Place} */ #active = { row: NAMES, column: 0 };
  /** The box that holds text which has not been entered yet. @type {HTMLInputElement | null} */ #editing =
    null;
  /** Whether the left and right arrows move within the cell. */ #hasCaret = false;
  /** Where a run of Tabs began. As in a spreadsheet, Enter goes back to it. @type {number | null} */ #home =
    null;
  /** The last change, until its outcome has been shown. @type {Change | null} */ #awaited = null;
  #wanted = { top: 0, left: 0 };
  #timer = 0;
  #listening = new AbortController();

  /** @param {HTMLElement} root @param {GridData} data @param {(value: unknown) => void} report */
  constructor(root, data, report) {
    this.data = data;
    this.report = report;
    this.viewport = new Viewport((place) => this.#makeCell(place));
    this.bar = new FormulaBar((formula, position) => this.#tell({ kind: "formula", formula, position }));
    this.status = element("p", { class: "lab-aside", "aria-live": "polite" });
    this.problem = element("p", { role: "alert", hidden: "" });
    root.append(this.viewport.scroller, this.status, this.problem, this.bar.root);
    this.viewport.scroller.addEventListener("scroll", () => this.#draw());
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#refresh()));
    this.resizing.observe(this.viewport.scroller);
    this.unfollow = followRoom(root);
    // A cell that is being typed in as the page goes is entered, and reported by the next page.
    addEventListener("pagehide", () => (this.#enter(), outbox.store()), { signal: this.#listening.signal });
  }

  /** @param {GridData} data */
  update(data) {
    const isOther = data.of !== this.data.of;
    if (isOther) this.#enter();
    else this.#changes = data.pending?.changes ?? [];
    const wasWidth = this.data.window.width;
    this.data = data;
    if (isOther) {
      [this.#active, this.#wanted] = [
        { row: NAMES, column: 0 },
        { top: 0, left: 0 },
      ];
      this.#changes = data.pending?.changes ?? this.#changes;
      this.viewport.scroller.scrollTo(0, 0);
      this.bar.clear();
      this.#refuse("");
    }
    const { heads, width } = data.window;
    // The columns of a table too wide to be sent at once must not change as it scrolls.
    this.viewport.longestName = width > data.size[1] ? 0 : Math.max(...heads.map(({ name }) => name.length));
    this.bar.root.hidden = !data.canCalculate;
    this.#refresh();
    if (this.#awaited && !data.pending) this.#showOutcome(this.#awaited, data.window.width > wasWidth);
  }

  destroy() {
    this.#enter();
    clearTimeout(this.#timer);
    this.resizing.disconnect();
    this.unfollow();
    this.#listening.abort();
  }

  /** @param {Change} change @param {boolean} isWider */
  #showOutcome(change, isWider) {
    const { refusal, window } = this.data;
    this.#awaited = null;
    if (refusal?.id === change.id) {
      this.#refuse(refusal.message);
      if (change.formula) this.bar.pointTo(change.formula, refusal.start, refusal.end);
    } else if (change.kind === "formula") {
      if ([change.formula, ""].includes(this.bar.box.value) || !change.formula) this.bar.clear();
      if (isWider) this.viewport.reveal({ row: NAMES, column: window.width - 1 });
    }
  }

  /** @param {string} message */
  #refuse(message) {
    this.problem.hidden = !message;
    this.problem.className = message ? "lab-notice lab-problem" : "";
    setText(this.problem, message);
  }

  /** @param {Action} action */
  #tell(action) {
    const id = randomId();
    this.#awaited = { ...action, id, of: this.data.of };
    this.#changes = [...this.#changes, this.#awaited];
    this.#refuse("");
    this.#send();
    this.#refresh();
  }

  #send() {
    this.report({ of: this.data.of, ...this.#wanted, changes: this.#changes });
  }

  /** There is always an empty row to go on in, and an empty column. */
  #refresh() {
    const { first, can_widen } = this.data.window;
    let { last, width } = this.data.window;
    this.#typed.clear();
    for (const { of, cells } of this.#changes) {
      for (const [row, column, text] of of === this.data.of ? (cells ?? []) : []) {
        this.#typed.set(`${row} ${column}`, text);
        [last, width] = [Math.max(last, row), Math.max(width, column + 1)];
      }
    }
    const [{ row, column }, isTyping] = [this.#active, this.#editing !== null];
    last = Math.max(last + 1, first + this.viewport.rowsInSight - 1, isTyping ? row : 0);
    width = Math.max(width + Number(can_widen), isTyping ? column + 1 : 0);
    this.viewport.shape = { first, last, width };
    this.#active = this.#within(this.#active);
    this.#draw();
  }

  #draw() {
    const { from, to } = this.viewport.layOut(this.#active);
    for (const [place, node] of this.viewport.cells()) this.#fill(place, node);
    const row = this.#rowOf(this.#active.row);
    const meaning = row?.role === "data" ? row.reason : [row?.role, row?.reason].filter(Boolean).join(": ");
    setText(this.status, meaning ? `Row ${this.#active.row}, ${meaning}` : "");

    clearTimeout(this.#timer);
    const { last, width } = this.data.window;
    const corners = [from, { row: Math.min(to.row, last), column: Math.min(to.column, width - 1) }];
    if (corners.every((corner) => this.#isKnown(corner))) return;
    const [rows, columns] = this.data.size;
    const top = Math.max(0, Math.round((from.row + to.row - rows) / 2));
    const left = Math.max(0, Math.round((from.column + to.column - columns) / 2));
    this.#timer = setTimeout(() => {
      this.#wanted = { top, left };
      this.#send();
    }, SCROLL_PAUSE_MILLISECONDS);
  }

  /** @param {number} number @returns {Row | undefined} */
  #rowOf(number) {
    const { rows } = this.data.window;
    return rows[number - rows[0]?.number];
  }

  /** @param {number} column @returns {Head | undefined} */
  #headOf(column) {
    return this.data.window.heads[column - this.data.window.left];
  }

  /** Whether Python has sent the cell, or has none there. @param {Place} place */
  #isKnown({ row, column }) {
    const { first, last, width } = this.data.window;
    return Boolean(
      (row < first || row > last || this.#rowOf(row)) && (column >= width || this.#headOf(column)),
    );
  }

  /** @param {Place} place */
  #textOf({ row, column }) {
    const sent =
      row === NAMES ? this.#headOf(column)?.name : this.#rowOf(row)?.cells[column - this.data.window.left];
    return this.#typed.get(`${row} ${column}`) ?? sent ?? "";
  }

  /** @param {Place} place */
  #makeCell(place) {
    const { row, column } = place;
    if (row === NAMES && column === NUMBERS) return element("div", { role: "columnheader" }, "Row");
    const label = row === NAMES ? `Name of column ${column + 1}` : `Row ${row}, column ${column + 1}`;
    const box =
      column === NUMBERS
        ? element("input", { type: "checkbox", "aria-label": `Use row ${row}` })
        : element("input", { ...BOX, "aria-label": label });
    box.addEventListener("keydown", (event) => this.#press(event, box));
    box.addEventListener("focus", () => {
      [this.#active, this.#hasCaret] = [place, false];
      this.bar.follow(column, this.#headOf(column)?.formula ?? "");
      this.#draw();
      box.select();
    });
    if (column === NUMBERS) {
      box.addEventListener("click", (event) => {
        if (box.getAttribute("aria-disabled") === "true") event.preventDefault();
        else this.#tell({ kind: box.checked ? "use" : "leave out", row });
      });
      return element("div", { role: "rowheader" }, element("label", {}, box, String(row)));
    }
    // The first click chooses the cell, and the next puts the caret in it.
    box.addEventListener("mousedown", (event) => {
      [this.#home, this.#hasCaret] = [null, true];
      if (document.activeElement === box) return;
      event.preventDefault();
      box.focus();
    });
    box.addEventListener("input", () => (this.#editing = box));
    box.addEventListener("blur", () => this.#enter());
    box.addEventListener("paste", (event) => this.#paste(event));
    return element("div", { role: row === NAMES ? "columnheader" : "gridcell" }, box);
  }

  /** @param {Place} place @param {HTMLElement} node */
  #fill(place, node) {
    const [box, row, head] = [
      node.querySelector("input"),
      this.#rowOf(place.row),
      this.#headOf(place.column),
    ];
    if (!box) return;
    const isActive = place.row === this.#active.row && place.column === this.#active.column;
    box.tabIndex = isActive ? 0 : -1;
    node.dataset.role = row?.role ?? "";
    if (place.column === NUMBERS) {
      const asked = this.#changes.findLast((change) => change.row === place.row);
      box.checked = asked ? asked.kind === "use" : Boolean(row?.is_used);
      box.setAttribute("aria-disabled", String(typeof row?.is_used !== "boolean"));
      node.title = row?.reason ?? "";
      return;
    }
    const isCalculated = Boolean(head?.formula) && place.row !== NAMES;
    box.readOnly =
      isCalculated || (Boolean(head?.is_fixed) && (place.row === NAMES || this.data.canCalculate));
    box.classList.toggle("lab-text", Boolean(head?.is_text));
    box.classList.toggle("lab-edited", Boolean(row?.edited.includes(place.column)));
    box.placeholder = this.#isKnown(place) ? "" : "…";
    if (place.row === NAMES) {
      node.dataset.axis = head?.axis ?? "";
      box.title = head?.formula || (head?.name ?? "");
      if (place.column >= this.data.window.width && !box.readOnly) box.placeholder = "New column";
    }
    const text = this.#textOf(place);
    if (box === this.#editing || box.value === text) return;
    box.value = text;
    if (document.activeElement === box) box.select();
  }

  /** Takes what has been typed in the cell. In an empty column, = begins a formula. */
  #enter() {
    const [text, { row, column }] = [this.#editing?.value, this.#active];
    this.#editing = null;
    if (text === undefined || (text === this.#textOf(this.#active) && this.#isKnown(this.#active))) return;
    const isFormula = this.data.canCalculate && column >= this.data.window.width && text.startsWith("=");
    this.#tell(
      isFormula ? { kind: "formula", formula: text } : { kind: "cells", cells: [[row, column, text]] },
    );
  }

  /** @param {KeyboardEvent} event @param {HTMLInputElement} box */
  #press(event, box) {
    const { key, shiftKey, isComposing } = event;
    if (isComposing || event.altKey) return;
    const isCommand = event.ctrlKey || event.metaKey;
    if (key === "Escape") {
      [this.#editing, this.#hasCaret] = [null, false];
      this.#draw();
    } else if (key === "F2" && box.type === "text") {
      this.#hasCaret = true;
      box.setSelectionRange(box.value.length, box.value.length);
    } else if (isCommand && /^[zy]$/i.test(key) && !this.#editing) {
      this.#tell({ kind: shiftKey || key === "y" ? "redo" : "undo" });
    } else if (/^(Delete|Backspace)$/.test(key) && !this.#editing && !this.#hasCaret && box.type === "text") {
      if (!box.readOnly) [box.value, this.#editing] = ["", box];
      this.#enter();
    } else {
      const target = this.#target(key, shiftKey, isCommand);
      if (!target) return;
      this.#home = key === "Tab" && !shiftKey ? (this.#home ?? this.#active.column) : null;
      this.#goTo(target);
    }
    event.preventDefault();
  }

  /**
   * Where a key leads. Past either side, Tab leaves the table, unless it enters a cell that widens it.
   * @param {string} key @param {boolean} isBack @param {boolean} isFar @returns {Place | undefined}
   */
  #target(key, isBack, isFar) {
    const { first, last, width, can_widen } = this.data.window;
    const { row, column } = this.#active;
    const [line, page] = [row === NAMES ? first - 1 : row, this.viewport.rowsInSight];
    const beside = column + (isBack ? -1 : 1);
    const hasRoom = beside < this.viewport.shape.width || (can_widen && Boolean(this.#editing?.value));
    /** @type {Record<string, Place | undefined>} */
    const targets = {
      Enter: { row: line + (isBack ? -1 : 1), column: this.#home ?? column },
      Tab: beside >= 0 && hasRoom ? { row, column: beside } : undefined,
      ArrowDown: { row: isFar ? last : line + 1, column },
      ArrowUp: { row: isFar ? first : line - 1, column },
      PageDown: { row: line + page, column },
      PageUp: { row: Math.max(first, line - page), column },
    };
    /** @type {Record<string, Place | undefined>} */
    const sideways = {
      ArrowLeft: { row, column: isFar ? 0 : column - 1 },
      ArrowRight: { row, column: isFar ? width - 1 : column + 1 },
      Home: { row: isFar ? first : row, column: 0 },
      End: { row: isFar ? last : row, column: width - 1 },
    };
    return targets[key] ?? (this.#hasCaret || isBack ? undefined : sideways[key]);
  }

  /** The nearest cell that there is. @param {Place} place @returns {Place} */
  #within(place) {
    const { first, last, width } = this.viewport.shape;
    const row = place.row < first ? NAMES : Math.min(place.row, last);
    return { row, column: Math.max(row === NAMES ? 0 : NUMBERS, Math.min(place.column, width - 1)) };
  }

  /** @param {Place} place */
  #goTo(place) {
    this.#enter();
    const target = this.#within(place);
    this.viewport.reveal(target);
    this.#active = target;
    this.#draw();
    const box = this.viewport.cellAt(target)?.querySelector("input");
    box?.focus({ preventScroll: true });
    // On a phone the table reaches below the screen.
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
    box?.select();
  }

  /** Spreads cells from a spreadsheet out from the one in use. @param {ClipboardEvent} event */
  #paste(event) {
    const rows = rowsOf(event.clipboardData?.getData("text/plain") ?? "");
    const count = rows.reduce((sum, row) => sum + row.length, 0);
    if (count < 2) return;
    event.preventDefault();
    this.#editing = null;
    const { mostCells, window } = this.data;
    if (count > mostCells)
      return this.#refuse("That is too many cells to paste into a table. Use Paste, above.");
    const { row, column } = this.#active;
    const top = row === NAMES ? window.first : row;
    // Names go above the numbers, where they are pasted on the names or on the top of an empty table.
    const isAtNames = row === NAMES || (row === window.first && window.last < window.first);
    const skipped = Number(isAtNames && startsWithNames(rows));
    const cells = rows.flatMap((texts, down) =>
      texts.map((text, across) => {
        return /** @type {Typed} */ ([down < skipped ? NAMES : top + down - skipped, column + across, text]);
      }),
    );
    this.#tell({ kind: "cells", cells });
  }
}
