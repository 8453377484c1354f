// The boxes that set the population. They unfold below the charts, so they cover nothing.

/** @import { Field, PopulationData, Switches } from "./types.js" */

import { NumberField } from "../board/fields.js";
import { button, element } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { Choice } from "./choice.js";

export class Population {
  /** @type {PopulationData | null} */ #data = null;
  /** @type {Map<string, NumberField>} */ #fields = new Map();
  /** Until the user decides, it opens once the population has been changed. @type {boolean | undefined} */ #isOpen;

  /** @param {(switches: Switches) => void} change */
  constructor(change) {
    this.change = change;
    this.opener = button("Set the population", () => this.#unfold((this.#isOpen = !!this.root.hidden)));
    const unrelated = button("No relationship", () => change(this.#data?.unrelated ?? {}));
    this.noise = new Choice("Break an assumption", (errors) => change({ errors }));
    this.reset = button("As the data", () => change(this.#data?.reset ?? {}));
    const attributes = { class: "lab-population", role: "group", "aria-label": "The population" };
    this.root = element("div", attributes, this.noise.root, unrelated, this.reset);
  }

  /** @param {PopulationData | null} data @param {Switches} unconfirmed */
  show(data, unconfirmed) {
    this.#data = data;
    this.opener.hidden = !data;
    if (data?.fields.some((field) => field.isSet)) this.#isOpen ??= true;
    this.#unfold(!!data && !!this.#isOpen);
    if (!data) return;
    for (const field of data.fields) {
      const value = Number(unconfirmed[field.name] ?? field.value);
      this.#boxFor(field).show(field.label, value, field.tolerance);
    }
    this.noise.show(data.noises, String(unconfirmed.errors ?? data.errors));
    this.reset.disabled = !data.reset;
  }

  /** @param {boolean} isOpen */
  #unfold(isOpen) {
    this.root.hidden = !isOpen;
    this.opener.setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {Field} field */
  #boxFor({ name, least, most, isWhole }) {
    let box = this.#fields.get(name);
    if (box) return box;
    const wanted = `Type a ${isWhole ? "whole " : ""}number from ${number(least)} to ${number(most)}.`;
    const fits = (/** @type {number} */ value) =>
      least <= value && value <= most && (!isWhole || Number.isInteger(value));
    box = new NumberField(
      name.replace("_", "-"),
      (value) => this.change({ [name]: value }),
      (value) => (fits(value) ? "" : wanted),
    );
    this.#fields.set(name, box);
    this.noise.root.before(box.root);
    return box;
  }
}
