// A step's question. It gives feedback only where it has been told what is right, which is for practice.

/** @import { Line } from "../shared/types.js" */

import { button, element, setText } from "../shared/dom.js";
import { number, parse } from "../shared/format.js";

/**
 * @typedef {object} Asked See `asked` in text/lessons.py.
 * @property {"line" | "number" | "choice" | "text"} kind
 * @property {string[]} choices
 * @property {{ words: string, bounds: [number, number] | null } | null} right A line's bounds are its error's.
 */

/** @typedef {{ get(id: string): string | Line | undefined, set(id: string, answer: string): unknown }} Answers */

const LONGEST = "1000";
const ONLY_BEGUN = /^[-−+.,\s]*$/;
const RIGHT = "✓ That’s right.";

export class Question {
  #misses = 0;

  /** @param {string} id @param {Asked} asked @param {Answers} answers */
  constructor(id, asked, answers) {
    this.asked = asked;
    this.feedback = element("span", { class: "lab-feedback", role: "status", "data-testid": "feedback" });
    this.root = element("div", { class: "lab-question lab-row", role: "group", "aria-label": "Your answer" });
    const earlier = answers.get(id);
    this.typed = typeof earlier === "string" ? earlier : "";
    this.root.append(...this.#fields());
    if (asked.right && asked.kind !== "choice") {
      this.root.append(button(asked.kind === "text" ? "Compare" : "Check", () => this.#check()));
    }
    this.root.append(this.feedback);
    this.root.addEventListener("input", ({ target }) => {
      this.typed = /** @type {HTMLInputElement} */ (target).value;
      answers.set(id, this.typed);
      setText(this.feedback, "");
      if (asked.kind === "choice") this.#check();
      // Not on leaving the box, when the words would move the button that is being pressed.
      if (asked.kind === "number" && !ONLY_BEGUN.test(this.typed)) this.#echo();
    });
  }

  /** @returns {HTMLElement[]} */
  #fields() {
    const { kind, choices } = this.asked;
    if (kind === "line") return [element("span", { class: "lab-aside" }, "Your line is your answer.")];
    if (kind === "choice") {
      return choices.map((choice) => {
        const radio = element("input", { type: "radio", name: "lab-choice", value: choice });
        radio.checked = choice === this.typed;
        return element("label", { class: "lab-choice" }, radio, element("bdi", {}, choice));
      });
    }
    const common = { "aria-label": "Your answer", "data-testid": "answer", autocomplete: "off" };
    if (kind === "text") {
      const attributes = { ...common, rows: "2", maxlength: LONGEST, placeholder: "Your answer" };
      return [element("textarea", attributes, this.typed)];
    }
    // A phone's keypad for decimals has no minus sign.
    const box = element("input", { ...common, type: "text", maxlength: "40", placeholder: "A number" });
    box.value = this.typed;
    box.addEventListener("keydown", ({ key }) => key === "Enter" && this.#check());
    return [box];
  }

  /** Says how a number was read, where there could be any doubt. @returns {boolean} Whether it is one. */
  #echo() {
    const value = parse(this.typed);
    if (!Number.isFinite(value)) setText(this.feedback, "Type a number alone, such as 12.5, with no unit.");
    else if (this.typed.includes(","))
      setText(this.feedback, `Read as ${number(value, 12).replaceAll(",", "")}.`);
    return Number.isFinite(value);
  }

  #check() {
    const { kind, right } = this.asked;
    if (!right || (kind === "number" && !this.#echo())) return;
    if (kind === "text") return setText(this.feedback, `One answer: ${right.words}`);
    const error = document.querySelector("[data-testid=ssr]")?.getAttribute("data-value");
    const value = kind === "line" ? parseFloat(error ?? "") : parse(this.typed);
    const [low, high] = right.bounds ?? [];
    const isRight = low === undefined ? this.typed === right.words : value >= low && value <= Number(high);
    if (isRight) return setText(this.feedback, kind === "line" ? "✓ That is close to the best line." : RIGHT);
    this.#misses += 1;
    if (kind === "line") return setText(this.feedback, "Not yet. Another line misses the points by less.");
    const tells = kind === "number" && this.#misses > 1;
    setText(this.feedback, tells ? `Not yet. The answer is ${right.words}.` : "Not yet. Try again.");
  }
}
