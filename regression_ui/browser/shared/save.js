// Saves plots as one PNG, with their moving parts and a caption.

/** @import { Plot } from "./plot.js" */

import { button, element } from "./dom.js";
import { wrap } from "./paint.js";
import { PRINT } from "./plot.js";

const SHARPNESS = 2;
const MARGIN = 16;
const LINE_HEIGHT = 24;
const SINGLE_PLOT = { width: 840, height: 560 };

const CAMERA = "M3 7.5h4L8.5 5h7L17 7.5h4V19H3zM8.5 13a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0";
const SVG = "http://www.w3.org/2000/svg";

let isSaving = false;

/** Puts a camera in the empty corner between a plot's axes. @param {Plot} plot @param {() => void} save */
export function saveButton(plot, save) {
  const [icon, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("aria-hidden", "true");
  path.setAttribute("d", CAMERA);
  icon.append(path);
  const made = button("", save, { class: "lab-save", "aria-label": "Save image", title: "Save image" });
  made.append(icon);
  plot.root.append(made);
  return made;
}

/** Several plots stand as they do on the page, and one alone has the same size on every screen. @param {Plot[]} plots @param {string[]} caption */
export async function saveImage(plots, caption) {
  if (isSaving) return;
  isSaving = true;
  const boxes = plots.map(({ root }) =>
    plots.length > 1 ? root.getBoundingClientRect() : DOMRect.fromRect(SINGLE_PLOT),
  );
  const pictures = await Promise.all(
    boxes.map(({ width, height }, i) => plots[i].picture(Math.round(width), Math.round(height), SHARPNESS)),
  ).finally(() => (isSaving = false));
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const canvas = element("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const font = `600 17px ${getComputedStyle(plots[0].root).fontFamily}`;
  const width = Math.max(...boxes.map((box) => box.right)) - left + 2 * MARGIN;
  context.font = font;
  const lines = caption.flatMap((text) => wrap(context, text, width - 2 * MARGIN));
  const below = MARGIN + LINE_HEIGHT * lines.length;
  const height = below + MARGIN + Math.max(...boxes.map((box) => box.bottom)) - top;

  Object.assign(canvas, { width: width * SHARPNESS, height: height * SHARPNESS });
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = PRINT.paper;
  context.fillRect(0, 0, width, height);
  Object.assign(context, { fillStyle: PRINT.ink, textBaseline: "top", font });
  lines.forEach((text, row) => context.fillText(text, MARGIN, MARGIN + LINE_HEIGHT * row));
  boxes.forEach((box, i) => {
    const corner = [MARGIN + box.left - left, below + box.top - top].map(Math.round);
    context.drawImage(pictures[i], corner[0], corner[1], Math.round(box.width), Math.round(box.height));
  });
  const page = document.title.split(" · ")[0].toLowerCase().replaceAll(" ", "-");
  element("a", { href: canvas.toDataURL("image/png"), download: `regression-lab-${page}.png` }).click();
}
