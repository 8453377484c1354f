// A student's board: the points and their own line, with no score.

/** @import { BoardData, Line } from "../shared/types.js" */

import { Board } from "../board/board.js";
import { ANSWER, straight } from "../shared/fits.js";

export class Guessing extends Board {
  #shown = "";

  /** @param {HTMLElement} root @param {BoardData} data @param {(line: Line) => void} onSettled */
  constructor(root, data, onSettled) {
    super(root, data, () => onSettled(this.model.line));
    this.saveButton.remove();
    this.root.className = "lab-guessing";
    this.root.append(this.equation, this.scatter.plot.root, this.sliders.root);
  }

  /** The line on screen, with any number that was typed and not yet entered. */
  settledLine() {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && this.root.contains(focused)) focused.blur();
    this.model.settle();
    return this.model.line;
  }

  /** Why a box does not hold the number that was typed into it, or nothing. */
  typingProblem() {
    const field = this.sliders.fields.find(({ input }) => !input.validity.valid);
    return field ? `Check the ${field.label.textContent}. ${field.input.validationMessage}` : "";
  }

  /** @param {Line | null} guess @param {boolean} isClosed @param {Line | null} ols */
  follow(guess, isClosed, ols) {
    const { data, line, tries } = this.model;
    const locked = guess ?? (isClosed ? line : null);
    if (JSON.stringify([locked, ols]) === this.#shown) return;
    this.#shown = JSON.stringify([locked, ols]);
    this.update({ ...data, tries, locked, fits: ols ? [straight(ANSWER, data.answerLook, ols)] : [] });
  }
}
