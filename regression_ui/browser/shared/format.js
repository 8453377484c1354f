// Writes numbers during a drag exactly as formats.py writes them.

/** @import { Line, Names, Pair } from "./types.js" */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** At least `digits` significant digits. @param {number | null} value */
export function number(value, digits = 4, keepsZeros = false) {
  if (value === null || !Number.isFinite(value)) return "undefined";
  if (value === 0) return "0";
  const [mantissa, power] = Math.abs(value)
    .toExponential(digits - 1)
    .split("e");
  const exponent = Number(power);
  const trim = keepsZeros ? String : withoutZeros;
  let text;
  if (exponent > -5 && exponent < Math.max(10, digits)) {
    const [whole, fraction] = trim(Math.abs(value).toFixed(Math.max(0, digits - 1 - exponent))).split(".");
    text = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  } else {
    const raised = String(exponent)
      .replace("-", "⁻")
      .replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
    text = `${trim(mantissa)}×10${raised}`;
  }
  return value < 0 ? `−${text}` : text;
}

/**
 * Reads a number as `number` writes it, as a program does, or with a decimal comma. Other text gives NaN.
 * @param {string} text
 */
export function parse(text) {
  const plain = text
    .trim()
    .replace(/\s*×\s*10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])/, "e")
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]/g, (digit) => String(SUPERSCRIPTS.indexOf(digit)))
    .replace(/[−⁻]\s*/g, "-");
  // A raised digit without its "×10" is no part of a number: 2³ is not 23.
  if (!/^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(plain) || /^[^×]*[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]/.test(text)) return NaN;
  const hasThousandsMarks = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  return Number(hasThousandsMarks ? plain.replaceAll(",", "") : plain.replace(",", "."));
}

/** With enough digits that a fit just short of perfect is not written as 1. @param {number | null} value */
export function rSquared(value) {
  const gap = value === null ? 0 : 1 - Math.abs(value);
  return number(value, gap > 0 ? Math.min(12, Math.max(4, 1 - Math.floor(Math.log10(gap)))) : 4);
}

/** @param {number} value @param {number} tolerance */
export function digitsWithin(value, tolerance) {
  return value ? Math.min(17, Math.max(4, Math.floor(Math.log10(Math.abs(value) / tolerance)) + 2)) : 4;
}

/** @param {number} value @param {number} tolerance */
export function within(value, tolerance) {
  return Math.abs(value) < 1e-9 * tolerance ? "0" : number(value, digitsWithin(value, tolerance));
}

/** How far α and β may be rounded. @param {number} tolerance @param {Pair} xRange @returns {Line} */
export function lineTolerances(tolerance, xRange) {
  return { alpha: tolerance / 2, beta: tolerance / 2 / Math.max(...xRange.map(Math.abs)) };
}

/** α and β with the same significant digits, as `alike` in formats.py. @param {Line} line @param {Line} tolerances */
export function coefficients(line, tolerances) {
  const pairs = /** @type {const} */ (["alpha", "beta"]).map((name) => [
    Math.abs(line[name]) < 1e-9 * tolerances[name] ? 0 : line[name],
    tolerances[name],
  ]);
  const digits = Math.max(...pairs.map(([value, tolerance]) => digitsNeeded(value, tolerance)));
  const isExact = pairs.every(
    ([value]) => Math.abs(Number(value.toPrecision(digits)) - value) <= 1e-13 * Math.abs(value),
  );
  const [alpha, beta] = pairs.map(([value]) => number(value, digits, !isExact));
  return { alpha, beta };
}

/** @param {number} value @param {number} tolerance */
function digitsNeeded(value, tolerance) {
  if (!value || !Number.isFinite(value)) return 4;
  const whole = Math.floor(Math.log10(Math.abs(value))) + 1;
  return Math.min(17, Math.max(4, whole - Math.floor(Math.log10(2 * tolerance)), whole <= 10 ? whole : 0));
}

/** Four digits may be a year, which takes no thousands mark. @param {number | null} value */
export function ungrouped(value) {
  return number(value).replace(/^(−?\d),(\d{3})$/, "$1$2");
}

/** @param {Line} line @param {Names} names @param {Line} tolerances */
export function equation(line, names, tolerances) {
  const { alpha, beta } = coefficients(line, tolerances);
  const terms = [alpha, `${beta} × ${names.x}`];
  const [first, second] = names.slopeFirst ? terms.reverse() : terms;
  return `predicted ${names.y} = ${first} ${second.startsWith("−") ? `− ${second.slice(1)}` : `+ ${second}`}`;
}

/** The nearest multiple of a power of ten, free of binary noise. @param {number} value @param {number} step */
export function snap(value, step) {
  const snapped = Number(`${Math.round(value / step)}e${Math.round(Math.log10(step))}`);
  return Number.isNaN(snapped) ? value : snapped;
}

/** Round values within a range, about `count` of them, each with its label. @param {Pair} range @param {number} count */
export function ticks([low, high], count) {
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = power * ([1, 2, 5].find((size) => (high - low) / (size * power) <= count) ?? 10);
  const first = Math.ceil(low / step);
  const size = Math.max(-low, high);
  const isCompact = size >= 1e6 && size < 1e15 && step >= size / 100;
  return Array.from({ length: Math.min(2 * count, Math.floor(high / step) - first + 1) }, (_, i) => {
    const value = snap((first + i) * step, power);
    return { value, text: isCompact ? COMPACT.format(value).replace("-", "−") : within(value, power) };
  });
}

/** @param {string} text */
function withoutZeros(text) {
  return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}
