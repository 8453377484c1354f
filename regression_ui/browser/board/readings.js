// A line's numbers, each with its text.

/** @import { Fit, Line, Loss } from "../shared/types.js" */
/** @import { Model } from "./model.js" */

import * as format from "../shared/format.js";
import * as stats from "../shared/stats.js";

/** @typedef {{ value: number | null, text: string }} Reading */

/** @param {number | null} value @param {(value: number | null) => string} [spell] @returns {Reading} */
export function reading(value, spell = format.number) {
  return { value, text: spell(value) };
}

/** @param {Model} model @param {Line} line @param {"alpha" | "beta"} name @returns {Reading} */
export function coefficient({ data }, line, name) {
  const tolerances = format.lineTolerances(data.tolerance, data.frame.x);
  return { value: line[name], text: format.coefficients(line, tolerances)[name] };
}

/** Marked as an estimate until Python has summed every point. @param {Model} model @param {Line} line @param {Loss} loss @returns {Reading} */
export function error(model, line, loss) {
  const { data, points, isCurrent } = model;
  if (loss === "squared" && !points.xSigmas) return reading(model.error(line, loss));
  const scored = isCurrent ? [data.tried, ...data.fits] : [];
  const exact = scored.find((fit) => fit?.line && stats.sameLine(fit.line, line))?.scores;
  const value = exact?.[loss] ?? model.error(line, loss);
  return reading(value, exact || points.n === points.x.length ? format.number : roughly);
}

/** @param {number | null} value */
function roughly(value) {
  return `≈ ${format.number(value && Number(value.toPrecision(3)))}`;
}

/** @param {Model} model @param {Line} line */
export function rSquared({ sums }, line) {
  return reading(sums && stats.rSquared(sums, line), format.rSquared);
}

/** @param {Model} model @param {Line} line */
export function equation({ data }, line) {
  return format.equation(line, data.names, format.lineTolerances(data.tolerance, data.frame.x));
}

/** A line is scored here, so that it can follow the pointer, and a curve brings its scores. @param {Model} model @param {Fit} fit @param {Loss | "r_squared"} name */
export function score(model, { line, scores, isEstimate }, name) {
  if (isEstimate) return reading(scores?.[name] ?? null, roughly);
  if (name === "r_squared")
    return line ? rSquared(model, line) : reading(scores?.[name] ?? null, format.rSquared);
  return line ? error(model, line, name) : reading(scores?.[name] ?? null);
}

/** @param {Model} model @param {Fit} fit @param {string} name @returns {Reading} */
export function parameter(model, { line, parameters }, name) {
  if (line && (name === "alpha" || name === "beta")) return coefficient(model, line, name);
  return name in parameters ? reading(parameters[name], format.ungrouped) : { value: null, text: "" };
}

/** A fit with its own scores, for a caption or a screen reader. @param {Model} model @param {Fit} fit */
export function summary(model, fit) {
  const { names } = model.data;
  const scores = [
    `${names.ssr} ${score(model, fit, "squared").text}`,
    `${names.saeMeaning.toLowerCase()} ${score(model, fit, "absolute").text}`,
    ...(model.answer && !model.points.xSigmas ? [`R² ${score(model, fit, "r_squared").text}`] : []),
  ];
  const parameters = Object.keys(fit.parameters).map(
    (name) => `${name} = ${parameter(model, fit, name).text}`,
  );
  return `${fit.look.name}: ${fit.line ? equation(model, fit.line) : parameters.join(", ")}. ${scores.join("; ")}.`;
}
