// The shapes that Python sends. See figures/payloads.py and widgets/component.py.

/** @typedef {{ alpha: number, beta: number }} Line */
/** @typedef {[number, number]} Pair */
/** @typedef {{ name: string, colour: string, dash: number[], symbol: string }} Look */
/** @typedef {Record<"data" | "yours" | "ols" | "lad" | "mean", Look>} Looks */
/** @typedef {{ data: string, x: string, y: string, alpha: string, beta: string, slopeFirst: boolean, ssr: string, ssrMeaning: string, sae: string, saeMeaning: string, tss: string, balances: string[], level: string, turning: string }} Names */
/** @typedef {{ pivot: number, levels: Pair, slopes: Pair }} Plane A line's level is its height at `pivot`. */
/** @typedef {"squared" | "absolute"} Loss */
/** @typedef {[number, number, number, number]} Limits The ends of the x axis, and then of the y axis. */
/** @typedef {{ limits: Limits | null, steepest: Line | null, shallowest: Line | null }} Graph The axes that the learner chose, and the lines that they pinned. */

/**
 * @typedef {object} Points The drawn points. The last `extremes` were chosen, not drawn at random.
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} rows
 * @property {number[]} [groups] Places in the board's `groups`. A point with none there is plain.
 * @property {number[]} [sigmas]
 * @property {number[]} [xSigmas] With these the fit is York's, and the sums score only the best line.
 * @property {number} extremes
 * @property {number} n How many the data has in all.
 */

/**
 * @typedef {object} Marks How points and error bars look. See figures/marks.py.
 * @property {number} radius
 * @property {number} opacity
 * @property {number} barWidth
 * @property {number} barOpacity
 * @property {number} barCap
 * @property {number} hollowRadius
 * @property {number} hollowWidth
 * @property {string} hollowName
 * @property {string} beyondName
 */

/**
 * @typedef {object} Fit
 * @property {string} key
 * @property {Look} look
 * @property {Record<string, number>} parameters
 * @property {Line | null} line Of a straight one.
 * @property {Pair[]} path Of a curve, from left to right. A height of NaN breaks it.
 * @property {(x: number) => number} [at] Of a curve whose formula the browser has.
 * @property {boolean} [isEstimate] Whether its scores come from only the drawn points.
 * @property {{ squared: number, absolute: number, r_squared: number | null } | null} scores None where it is only for reference.
 */

/**
 * @typedef {object} Sums With error bars each term is weighted by 1/σ², so that an SSR is a χ².
 * @property {number} n The total weight.
 * @property {number} x_mean
 * @property {number} y_mean
 * @property {number} sxx
 * @property {number} tss
 * @property {number} slope
 * @property {number} least_ssr
 */

/**
 * @typedef {object} Surface
 * @property {Loss} loss
 * @property {string} name
 * @property {string} lowest
 * @property {Line} best
 * @property {string} key That of the fit at its lowest point.
 * @property {Plane} plane
 * @property {Plane} floor
 * @property {number} rim
 * @property {Pair[]} outline
 * @property {number} zeroHeight
 * @property {string | null} solid
 * @property {string | null} contours
 * @property {string[] | null} slices
 */

/**
 * @typedef {object} BoardData A stage and a play, merged. A student's has no `sums`.
 * @property {Points} points
 * @property {Points} hollow
 * @property {Look[]} groups
 * @property {Marks} marks
 * @property {number | null} addedSigma
 * @property {number | null} addedXSigma
 * @property {Look} answerLook
 * @property {{ x: Pair, y: Pair, handles: Pair, steps: { x: number, y: number, slope: number } }} frame
 * @property {Plane} plane
 * @property {Names} names
 * @property {number} tolerance
 * @property {Line} start
 * @property {string} scatter
 * @property {Look | null} truth
 * @property {Sums | null} sums
 * @property {string | null} map
 * @property {Surface[]} surfaces
 * @property {number} mostPoints
 * @property {number} mostTries
 *
 * @property {string} attempt Changes when the line belongs to other data.
 * @property {Line[]} tries
 * @property {Line | null} best
 * @property {"fit" | "surfaces" | "r-squared" | "curve"} page
 * @property {Fit[]} fits
 * @property {Fit | null} tried The last of the tries, scored on every point.
 * @property {Line | null} locked
 * @property {boolean} squares
 * @property {boolean} gauges
 * @property {boolean} editing
 * @property {boolean} fixedPoints No point can be left out.
 * @property {"ols" | "yours"} about
 * @property {Graph | null} graph None where the chart cannot be zoomed.
 * @property {boolean} zooming Whether the axes' controls are asked for.
 * @property {Record<"steepest" | "shallowest", Look> | null} pinLooks While lines can be pinned.
 * @property {string[]} results Sentences for the saved image.
 *
 * @property {Looks} looks
 * @property {number} scale
 * @property {{ attempt: string, tries: Line[], best: Line, graph?: Graph | null }} [pending] The board's own unconfirmed report.
 */

export {};
