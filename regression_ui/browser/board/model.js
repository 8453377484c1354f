// The learner's line, its history, and the points. Python hears of a change only once it has settled.

/** @import { BoardData, Fit, Graph, Line, Loss, Pair, Points, Sums } from "../shared/types.js" */

import { ANSWER, YOURS, straight } from "../shared/fits.js";
import { snap } from "../shared/format.js";
import * as stats from "../shared/stats.js";

const TRAIL = { length: 240, strides: 60 };

/** @typedef {{ tries: Line[], best: Line }} Snapshot */

export class Model {
  /**
   * @param {BoardData} data
   * @param {(value: unknown) => void} report
   * @param {(settled: boolean) => void} onChange
   */
  constructor(data, report, onChange) {
    this.data = data;
    this.report = report;
    this.onChange = onChange;
    /** @type {Snapshot} */
    const { tries, best } =
      data.pending?.attempt === data.attempt
        ? data.pending
        : { ...data, best: data.best ?? data.tries[data.tries.length - 1] };
    this.tries = tries;
    this.line = data.locked ?? tries[tries.length - 1];
    this.best = best;
    this.history = historyOf(tries, best);
    /** @type {Points} */ this.points = data.points;
    /** @type {Points} */ this.hollow = data.hollow;
    /** @type {Sums | null} */ this.sums = data.sums;
    /** Rows left out (true) or put back, until Python has heard of them. @type {[number, boolean][]} */
    this.picks = [];
    /** The way that the line has lately come, in short strides. @type {Line[]} */
    this.trail = [];
    this.#extendTrail(...tries);
    this.pointsInFlux = false;
    /** Until Python has heard of it. */
    this.hasMovedPoints = false;
    /** @type {Graph | null} */
    this.graph = data.graph
      ? (data.pending?.attempt === data.attempt && data.pending.graph) || data.graph
      : null;
    this.graphInFlux = false;
    /** Python's last word on the graph. */
    this.heardGraph = JSON.stringify(data.graph);
    this.timer = 0;
  }

  /** Python's line and points count only once it has heard all, so a late reply pulls nothing back. @param {BoardData} data */
  receive(data) {
    this.data = data;
    const isHeard = data.pending?.attempt !== data.attempt;
    const isAtRest = this.same(this.line, this.tries[this.tries.length - 1]);
    const differs = (/** @type {Line} */ line, /** @type {number} */ i) => !this.same(line, this.tries[i]);
    if (isHeard && isAtRest && (data.tries.length !== this.tries.length || data.tries.some(differs))) {
      this.tries = data.tries;
      this.line = data.tries[data.tries.length - 1];
      this.best = data.best ?? this.line;
      this.history = historyOf(this.tries, this.best);
      this.#extendTrail(this.line);
    }
    if (isHeard) this.picks = [];
    if (isHeard && !this.graphInFlux && JSON.stringify(data.graph) !== this.heardGraph)
      [this.graph, this.heardGraph] = [data.graph, JSON.stringify(data.graph)];
    if (data.locked) this.line = data.locked;
    if (isHeard && !this.pointsInFlux) this.hasMovedPoints = false;
    if (!this.hasMovedPoints) [this.points, this.hollow, this.sums] = [data.points, data.hollow, data.sums];
    this.#keepBest(...this.tries);
  }

  /** @param {Line} a @param {Line} b */
  same(a, b) {
    return stats.sameLine(a, b);
  }

  /** @param {Line} from @param {Line} to @param {number} share */
  between(from, to, share) {
    return stats.between(from, to, share);
  }

  /** How far apart two lines are, as a share of the chart. @param {Line} a @param {Line} b */
  distance(a, b) {
    const { x, y } = this.data.frame;
    return (
      Math.max(...x.map((end) => Math.abs(stats.heightAt(a, end) - stats.heightAt(b, end)))) / (y[1] - y[0])
    );
  }

  get isUnmoved() {
    return this.history.length < 2 && this.same(this.line, this.data.start);
  }

  get hasHandles() {
    return this.showsOwnLine && !this.data.locked;
  }

  /** False while Python's results are for points that have since moved. */
  get isCurrent() {
    return this.points === this.data.points;
  }

  /** The least-squares line once it is revealed. It follows points that are being moved. */
  get answer() {
    if (this.isCurrent || !this.sums) return this.data.fits.find(({ key }) => key === ANSWER)?.line ?? null;
    return stats.leastSquares(this.sums);
  }

  /** Every fit on show, the learner's first. @returns {Fit[]} */
  get fits() {
    const { data, answer } = this;
    return [
      ...(this.showsOwnLine ? [straight(YOURS, data.looks.yours, this.line)] : []),
      ...(answer ? [straight(ANSWER, data.answerLook, answer)] : []),
      ...data.fits.filter(({ key }) => key !== ANSWER),
      ...Object.entries(data.pinLooks ?? {}).flatMap(([name, look]) => {
        const line = this.graph?.[/** @type {"steepest" | "shallowest"} */ (name)];
        return line ? [straight(`your-${name}`, look, line)] : [];
      }),
    ];
  }

  /** What a dragged number is rounded to. They get finer as the chart is magnified. */
  get steps() {
    const { x, y, steps } = this.data.frame;
    const [left, right, bottom, top] = this.graph?.limits ?? [...x, ...y];
    const finer = (/** @type {number} */ step, /** @type {number} */ zoom) =>
      zoom < 3 ? step : Number(`1e${Math.round(Math.log10(step / zoom))}`);
    const [across, up] = [(x[1] - x[0]) / (right - left), (y[1] - y[0]) / (top - bottom)];
    return { x: finer(steps.x, across), y: finer(steps.y, up), slope: finer(steps.slope, up) };
  }

  /** False while points are moved, and while R² is about least squares. */
  get showsOwnLine() {
    return !this.data.editing && this.data.about !== "ols";
  }

  /** The line whose residuals and numbers are on show. */
  get subject() {
    return this.showsOwnLine ? this.line : this.answer;
  }

  get subjectLook() {
    return this.showsOwnLine ? this.data.looks.yours : this.data.answerLook;
  }

  /** The absolute error, and York's χ², are estimates where only some points are drawn. @param {Line} line @param {Loss} loss */
  error(line, loss) {
    if (this.points.xSigmas) return stats.summedError(this.points, line, loss === "squared" ? 2 : 1);
    const ssr = this.sums ? stats.ssr(this.sums, line) : NaN;
    return loss === "squared" ? ssr : ssr && stats.summedError(this.points, line, 1);
  }

  get level() {
    return stats.heightAt(this.line, this.data.plane.pivot);
  }

  get middle() {
    return (this.data.frame.x[0] + this.data.frame.x[1]) / 2;
  }

  /** A line with as many digits as a drag can give. @returns {Line} */
  get longest() {
    const { x, y, steps } = this.data.frame;
    const steepest = (y[1] - y[0]) / (x[1] - x[0]);
    const furthest = Math.max(-y[0], y[1]) + steepest * Math.max(-x[0], x[1]);
    return {
      alpha: steps.y - snap(furthest, 10 * steps.y),
      beta: steps.slope - snap(steepest, 10 * steps.slope),
    };
  }

  /** The y axis, widened where a typed line would otherwise miss the chart. @returns {Pair} */
  get view() {
    const [low, high] = this.data.frame.y;
    const height = stats.heightAt(this.data.locked ?? this.tries[this.tries.length - 1], this.middle);
    const slack = 0.01 * (high - low);
    if (!this.showsOwnLine || (height > low - slack && height < high + slack)) return [low, high];
    return height < low ? [height - 0.2 * (high - height), high] : [low, height + 0.2 * (height - low)];
  }

  /**
   * The line in round numbers that passes nearest (x, y) with about this slope, and crosses the chart.
   * @param {Pair} point @param {number} slope @returns {Line}
   */
  through([x, y], slope) {
    const { steps } = this;
    const beta = snap(slope, steps.slope);
    const height = y + beta * (this.middle - x);
    // On axes of the learner's own, the middle of the data may be far off the chart.
    const middle = this.graph?.limits ? height : stats.clamp(height, ...this.view);
    return { alpha: snap(middle - beta * this.middle, steps.y), beta };
  }

  /** Turns the line about the pivot, no further than keeps it on the chart. @param {number} level @param {number} slope */
  tilted(level, slope) {
    const { pivot } = this.data.plane;
    const limits = this.view.map((y) => (y - level) / (this.middle - pivot));
    const allowed =
      pivot === this.middle ? slope : stats.clamp(slope, Math.min(...limits), Math.max(...limits));
    return this.through([pivot, level], allowed);
  }

  /** @param {Line} line */
  move(line) {
    if (this.data.locked) return;
    this.line = line;
    this.#keepBest(line);
    this.#extendTrail(line);
    this.onChange(false);
  }

  /** @param {number} row @param {boolean} leftOut */
  pick(row, leftOut) {
    this.picks = [...this.picks.filter(([other]) => other !== row), [row, leftOut]];
    this.#tell();
  }

  /** @param {Points} points */
  movePoints(points, hollow = this.hollow) {
    [this.points, this.hollow] = [points, hollow];
    this.sums = stats.centredSums(this.points);
    this.pointsInFlux = this.hasMovedPoints = true;
    this.onChange(false);
  }

  /** @param {Partial<Graph>} changes */
  changeGraph(changes) {
    this.graph &&= { ...this.graph, ...changes };
    this.graphInFlux = true;
    this.onChange(false);
  }

  settle() {
    clearTimeout(this.timer);
    this.timer = 0;
    const moved = !this.same(this.line, this.tries[this.tries.length - 1]) && !this.data.locked;
    if (moved) this.#remember([...this.tries, this.line].slice(-this.data.mostTries));
    const hasChanged = moved || this.pointsInFlux || this.graphInFlux;
    this.graphInFlux = false;
    if (hasChanged) this.#tell();
    this.pointsInFlux = false;
  }

  /** For keys, so that a run of presses is one try. */
  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), 350);
  }

  undo() {
    this.settle();
    if (this.history.length < 2) return;
    this.history.pop();
    const { tries, best } = this.history[this.history.length - 1];
    this.tries = tries;
    this.#keepBest(best, ...tries);
    this.line = this.tries[this.tries.length - 1];
    this.#extendTrail(this.line);
    this.#tell();
  }

  reset() {
    this.settle();
    this.line = this.best = this.data.start;
    this.#remember([this.line]);
    this.trail = [this.line];
    this.#tell();
  }

  /** @param {Line[]} tries */
  #remember(tries) {
    this.tries = tries;
    this.history = [...this.history, { tries, best: this.best }].slice(-this.data.mostTries);
  }

  /** A leap is filled in, so that its trail keeps to a curved surface. @param {Line[]} lines */
  #extendTrail(...lines) {
    for (const line of lines) {
      const last = this.trail.at(-1) ?? line;
      const strides = Math.ceil(TRAIL.strides * Math.min(1, this.distance(line, last)));
      for (let stride = 1; stride < strides; stride++)
        this.trail.push(this.between(last, line, stride / strides));
      if (strides || !this.trail.length) this.trail.push(line);
    }
    this.trail = this.trail.slice(-TRAIL.length);
  }

  /** @param {Line[]} lines */
  #keepBest(...lines) {
    for (const line of lines) {
      if (this.error(line, "squared") < this.error(this.best, "squared")) this.best = line;
    }
  }

  #tell() {
    const { tries, best } = this;
    const { x, y, rows } = this.points;
    this.report({
      attempt: this.data.attempt,
      tries,
      best,
      points: this.hasMovedPoints ? { x, y, rows } : null,
      picks: this.picks,
      graph: this.graph,
    });
    this.onChange(true);
  }
}

/** @param {Line[]} tries @param {Line} best @returns {Snapshot[]} */
function historyOf(tries, best) {
  return tries.map((_, i) => ({ tries: tries.slice(0, i + 1), best }));
}
