// A Plotly figure, drawn once, with a canvas above it for whatever moves.

/** @import { Pair } from "./types.js" */

import { element } from "./dom.js";
import { wrap } from "./paint.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  typesetMath: false,
  scrollZoom: false,
  showTips: false,
};

// Plotly's own ratio of an axis title's size to the ticks'.
export const TITLE_SIZE = 1.2;

// A saved image is dark on white in either theme, with ruled axes, as a lab report wants it.
export const PRINT = { ink: "#111418", paper: "#ffffff" };
const RULED_AXIS = {
  showline: true,
  mirror: true,
  linecolor: PRINT.ink,
  ticks: "inside",
  tickcolor: PRINT.ink,
};

const FAILED = "This chart could not be drawn. Check your connection, then reload the page.";

/** @type {Promise<any> | undefined} */
let loading;

/**
 * Plotly, or nothing if it failed to load. Streamlit may load one of its own, so this one is taken as soon
 * as it has run. An activity has it in the page.
 */
function plotly() {
  return (loading ??= new Promise((resolve) => {
    if (document.getElementById("lab-plotly")) return resolve(Reflect.get(window, "Plotly"));
    const script = element("script", { src: new URL("../plotly.min.js", import.meta.url).href });
    script.addEventListener("load", () => resolve(Reflect.get(window, "Plotly")));
    script.addEventListener("error", () => resolve(undefined));
    // Plotly holds up the page while it starts, so what needs no Plotly is painted first.
    requestAnimationFrame(() => setTimeout(() => document.head.append(script)));
  }));
}

export class Plot {
  /** While a picture is being taken. @type {{ width: number, height: number, density: number } | null} */
  #print = null;
  /** Sets `area` and fits the layout to it, so that painting need not wait for Plotly. @type {((layout: any) => void) | null} */
  arrange = null;

  /** @param {() => void} [onLayout] Called whenever the mapping from data to pixels has changed. */
  constructor(onLayout = () => {}) {
    this.onLayout = onLayout;
    this.graph = element("div", { class: "lab-graph", role: "img" });
    this.canvas = element("canvas", { "aria-hidden": "true" });
    this.root = element("div", { class: "lab-plot" }, this.graph, this.canvas);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.area = { left: 0, top: 0, width: 0, height: 0 };
    /** @type {Pair} */ this.xRange = [0, 1];
    /** @type {Pair} */ this.yRange = [0, 1];
    /** @type {Pair | undefined} */ this.yOverride = undefined;
    this.figure = "";
    this.scale = 1;
    this.drawn = "";
    this.font = "";
    this.fontSize = 15;
    this.ink = "";
    this.paper = "";
    this.queue = Promise.resolve();
    this.observer = new ResizeObserver(() => this.#enqueue());
    this.observer.observe(this.root);
  }

  get ready() {
    return this.area.width > 0;
  }

  /** The canvases' pixels to one of the page's. */
  get #density() {
    return this.#print?.density ?? devicePixelRatio;
  }

  /** @param {string} figure JSON. @param {number} scale @param {Pair} [yRange] In place of the figure's own. */
  show(figure, scale, yRange) {
    Object.assign(this, { figure, scale, yOverride: yRange });
    this.#enqueue();
  }

  /** @param {string} text */
  describe(text) {
    this.graph.setAttribute("aria-label", text);
  }

  /** @param {number} x */
  toLeft = (x) =>
    this.area.left + ((x - this.xRange[0]) / (this.xRange[1] - this.xRange[0])) * this.area.width;

  /** @param {number} y */
  toTop = (y) =>
    this.area.top + ((this.yRange[1] - y) / (this.yRange[1] - this.yRange[0])) * this.area.height;

  /** Where the pointer is, in the data's units. @param {MouseEvent} event @returns {Pair} */
  locate(event) {
    const box = this.root.getBoundingClientRect();
    const across = (event.clientX - box.left - this.area.left) / this.area.width;
    const down = (event.clientY - box.top - this.area.top) / this.area.height;
    const [[x0, x1], [y0, y1]] = [this.xRange, this.yRange];
    return [x0 + across * (x1 - x0), y1 - down * (y1 - y0)];
  }

  /** Clears the canvas and paints on it, up to `spill` pixels beyond the axes. @param {() => void} draw */
  paint(draw, spill = 0, context = this.context) {
    if (!this.ready) return;
    const { area } = this;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.save();
    context.scale(this.#density, this.#density);
    context.beginPath();
    context.rect(area.left - spill, area.top - spill, area.width + 2 * spill, area.height + 2 * spill);
    context.clip();
    context.beginPath();
    try {
      draw();
    } finally {
      context.restore();
    }
  }

  /** Every layer, drawn anew for print. @param {number} width @param {number} height @param {number} density */
  async picture(width, height, density) {
    Object.assign(this.root.style, { opacity: "0", overflow: "clip" });
    try {
      await this.#redraw({ width, height, density });
      const still = await this.#stillLayer(width, height, density);
      const whole = element("canvas", { width: String(still.width), height: String(still.height) });
      for (const layer of [still, ...this.canvases()]) whole.getContext("2d")?.drawImage(layer, 0, 0);
      return whole;
    } finally {
      await this.#redraw(null);
      Object.assign(this.root.style, { opacity: "", overflow: "" });
    }
  }

  /** @param {{ width: number, height: number, density: number } | null} print */
  async #redraw(print) {
    this.#print = print;
    this.#enqueue();
    await this.queue;
    // Some views paint on the next frame.
    await new Promise(requestAnimationFrame);
  }

  /** @param {number} width @param {number} height @param {number} scale */
  async #stillLayer(width, height, scale) {
    const image = new Image();
    image.src = await (await plotly()).toImage(this.graph, { format: "png", scale, width, height });
    await image.decode();
    return image;
  }

  /** Changes part of the layout, once the figure is drawn. @param {() => object} change */
  relayout(change) {
    const apply = async () => {
      const [library, changes] = [await plotly(), change()];
      if (this.figure && this.root.dataset.ready) await library.relayout(this.graph, changes);
    };
    return (this.queue = this.queue.then(apply).catch(reportError));
  }

  destroy() {
    this.observer.disconnect();
    this.figure = "";
    this.queue.then(async () => (await plotly())?.purge(this.graph));
  }

  #enqueue() {
    const figure = this.#prepare();
    if (!figure) return;
    const isArranged = !!this.arrange;
    this.arrange?.(figure.layout);
    if (isArranged) this.#laidOut(figure.layout);
    const { drawn } = this;
    const draw = async () => {
      const library = await plotly();
      if (!library) return this.#fail();
      if (!this.figure || drawn !== this.drawn) return;
      await library.react(this.graph, figure.data, figure.layout, CONFIG);
      if (isArranged) this.onLayout();
      else this.#readAxes(figure.layout);
      this.root.dataset.ready = "true";
    };
    this.queue = this.queue.then(draw).catch(reportError);
  }

  /** The figure at this size and in this theme, unless that is what is drawn already. */
  #prepare() {
    const { width, height } = this.#print ?? { width: this.root.clientWidth, height: this.root.clientHeight };
    const style = getComputedStyle(this.root);
    this.ink = this.#print ? PRINT.ink : style.getPropertyValue("--st-text-color");
    this.paper = this.#print ? PRINT.paper : style.getPropertyValue("--st-background-color");
    const wanted = [...this.dependencies(), width, height, this.ink, this.#density].join();
    if (!this.figure || !width || !height || wanted === this.drawn) return null;
    this.drawn = wanted;

    const { data, layout } = JSON.parse(this.figure);
    enlarge(data, layout, this.scale * (width < 420 * this.scale ? 0.87 : 1));
    this.fontSize = layout.font.size;
    // A picture cannot use the page's font, and labels measured in that font would collide.
    const family = this.#print ? "sans-serif" : style.fontFamily;
    this.context.font = this.font = `${this.fontSize}px ${family}`;
    Object.assign(layout.font, { color: this.ink, family });
    Object.assign(layout, { width, height, hoverlabel: { bgcolor: this.paper, font: { color: this.ink } } });
    for (const trace of data) if (trace.type === "bar") trace.insidetextfont = { color: this.ink };
    for (const [{ title }, room, most] of [
      [layout.xaxis, width - 4 * this.fontSize, 3],
      [layout.yaxis, height - 2 * this.fontSize, 2],
    ]) {
      if (title?.text) title.text = wrap(this.context, title.text, room / TITLE_SIZE, most).join("<br>");
    }
    if (this.#print) for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, RULED_AXIS);
    if (this.yOverride) layout.yaxis.range = [...this.yOverride];
    return { data, layout };
  }

  /** What the drawing depends on, beside the size and the theme. @returns {unknown[]} */
  dependencies() {
    return [this.scale, this.yOverride, this.figure];
  }

  /** @param {any} layout */
  #readAxes(layout) {
    const axes = this.graph.querySelector(".nsewdrag");
    const [left, top, width, height] = ["x", "y", "width", "height"].map((name) =>
      Number(axes?.getAttribute(name)),
    );
    this.area = { left, top, width, height };
    this.#laidOut(layout);
  }

  /** @param {any} layout */
  #laidOut(layout) {
    [this.xRange, this.yRange] = [layout.xaxis.range, layout.yaxis.range];
    for (const canvas of this.canvases()) {
      canvas.width = layout.width * this.#density;
      canvas.height = layout.height * this.#density;
      // Stretched over a fraction of a pixel more, it would blur.
      Object.assign(canvas.style, { width: `${layout.width}px`, height: `${layout.height}px` });
    }
    this.onLayout();
  }

  /** From back to front. */
  canvases() {
    return [...this.root.children].filter((child) => child instanceof HTMLCanvasElement);
  }

  #fail() {
    if (!this.root.querySelector("[role=alert]")) this.root.append(element("p", { role: "alert" }, FAILED));
  }
}

/** @param {any[]} traces @param {any} layout @param {number} scale */
function enlarge(traces, layout, scale) {
  layout.font.size *= scale;
  for (const { marker, line } of [...traces, ...(layout.shapes ?? [])]) {
    if (marker?.size) marker.size *= scale;
    if (line?.width) line.width *= scale;
  }
}
