// Stands in for the server in a student's file: goes through the steps that downloads/activity.py prepared.

/** @import { Asked } from "../lesson/question.js" */
/** @import { Line, Looks } from "../shared/types.js" */
/** @import { Switch } from "./switches.js" */
/** @import { Kept } from "./work.js" */

import { Bar } from "../lesson/bar.js";
import { button, setText } from "../shared/dom.js";
import { centredSums } from "../shared/stats.js";
import * as handIn from "./hand_in.js";
import { Screen } from "./screen.js";
import { control } from "./switches.js";
import { Work } from "./work.js";

/** @typedef {{ title: string, switches: Switch[], first: number[], screens: string[] }} Page A screen for each setting. */
/** @typedef {{ id: string, data: string, text: string, question: Asked | null, line: Line | null, pages: Page[] }} Step */
/** @typedef {{ title: string, storedAs: string, format: number, steps: Step[], payloads: any[], looks: Looks }} Activity */

const NOT_STORED = "This browser will not keep your answers, so save them before you close this tab.";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const student = /** @type {HTMLInputElement} */ (byId("student"));
/** @type {Activity} */
const activity = JSON.parse(byId("activity").textContent ?? "");
const { title, steps, payloads, looks } = activity;

const work = new Work(activity.storedAs, showOwner, () => showStep(index));
const screen = new Screen(byId("screen"), payloadAt, (view, { tries, best }) => {
  if (view === "board") work.change(({ lines }) => (lines[triedOn] = { tries, best }));
});
/** What Clear removed, until anything else is done. @type {Kept | null} */
let cleared = null;
let index = 0;
let showings = 0;
/** What the board's tries are kept under. A curve's are no lines, so they go on to no other step. */
let triedOn = "";
let showScreen = () => {};
/** The stage's, which the board after it needs. */
let names = { data: "" };

const bar = new Bar(byId("bar"), barData(), ({ step }) => turnTo(step ?? 0), work);
const saveButton = button("Save my answers", save, { class: "lab-button lab-next" });
const clearButton = button("", clear);
bar.buttons.append(saveButton);
byId("owner").append(clearButton);

for (const [name, { colour }] of Object.entries(looks)) document.body.style.setProperty(`--${name}`, colour);
student.addEventListener("input", () => work.change((kept) => (kept.student = student.value)));
student.addEventListener("change", () => names.data && showScreen());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => showScreen());
// A chart measures its text once, so the font must be there first.
document.fonts.load('1em "Source Sans"').finally(() => showStep(Math.min(work.kept.step, steps.length - 1)));

/** @param {number} step */
function turnTo(step) {
  // A line moved by the keys settles a moment later, which would be on the next step.
  screen.settle();
  showStep(step);
  if (!work.isBlank) work.change((kept) => (kept.step = step));
  scrollTo(0, 0);
}

function barData() {
  const { id, text, question } = steps[index];
  return { of: String(showings), title, id, step: index, count: steps.length, text, question };
}

/** @param {number} step */
function showStep(step) {
  [index, showings, names] = [step, showings + 1, { data: "" }];
  screen.clear();
  bar.update(barData());
  const hasQuestions = steps.some(({ question }) => question);
  saveButton.hidden = !hasQuestions || index < steps.length - 1;
  for (const part of [bar.count, bar.back, bar.next]) part.hidden = steps.length === 1;
  byId("bar").hidden = steps.length === 1 && !hasQuestions && !steps[0].text;
  student.value = work.kept.student;
  say("");
  showOwner();

  const { pages } = steps[index];
  const pageSwitch = { name: "page", label: "Page", values: pages, labels: pages.map((page) => page.title) };
  const first = pages.length > 1 ? [control(pageSwitch, 0, (place) => showPage(pages[place]))] : [];
  byId("switches").replaceChildren(...first);
  showPage(pages[0]);

  /** @param {Page} page */
  function showPage({ switches, screens, ...page }) {
    const places = [...page.first];
    showScreen = () => {
      screen.settle();
      screen.show(screens[switches.reduce((sum, { values }, i) => sum * values.length + places[i], 0)]);
    };
    while (byId("switches").children.length > first.length) byId("switches").lastElementChild?.remove();
    byId("switches").append(
      ...switches.map((live, i) => control(live, places[i], (place) => ((places[i] = place), showScreen()))),
    );
    showScreen();
  }
}

/** A recorded payload, with the student's own line and name. @param {number} place */
function payloadAt(place) {
  const payload = { ...payloads[place], looks };
  if (payload.view === "stage") {
    payload.stage.sums ??= centredSums(payload.stage.points);
    names = payload.stage.names;
  }
  if (payload.view !== "board") return payload;
  // In place of the data's name, this heads a saved image.
  const data = [title, work.kept.student.trim()].filter(Boolean).join(" · ");
  const isCurve = payload.page === "curve";
  triedOn = isCurve ? `${steps[index].id} curve` : steps[index].id;
  return { ...payload, ...(isCurve ? work.kept.lines[triedOn] : linesOn(index)), names: { ...names, data } };
}

/** A line goes on to the next step on the same data, unless that has its own or asks for one. @param {number} place @returns {object} */
function linesOn(place) {
  const { id, data, line, question } = steps[place];
  if (work.kept.lines[id]) return work.kept.lines[id];
  if (line) return { tries: [line], best: line };
  return question?.kind !== "line" && steps[place - 1]?.data === data ? linesOn(place - 1) : {};
}

function showOwner() {
  if (!work.isBlank) cleared = null;
  setText(clearButton, cleared ? "Undo" : "Clear my answers");
  clearButton.ariaDisabled = String(work.isBlank && !cleared);
}

function clear() {
  const earlier = cleared;
  if (earlier) work.change((kept) => Object.assign(kept, earlier));
  else if (work.isBlank) return;
  else cleared = work.clear();
  showStep(work.kept.step);
}

function save() {
  screen.settle();
  if (!work.kept.student.trim()) {
    say("Type your name first, so that your teacher knows whose answers these are.");
    return student.focus();
  }
  const open = steps.flatMap((step, i) =>
    step.question && handIn.answerTo(step, work.kept) === null ? [i + 1] : [],
  );
  const missing = open.length ? ` It has no answer to step ${open.join(", ")}.` : "";
  say(`Saved as “${handIn.save(activity, work.kept)}”. Send that file to your teacher.${missing}`);
}

/** @param {string} words */
function say(words) {
  setText(byId("status"), words || (work.isStored ? "" : NOT_STORED));
}
