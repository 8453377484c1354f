// Sets a view up once, passes it each new payload, and tears it down.

/** @import { View, Views } from "../shared/views.js" */

import "./page.js";
import { Join } from "../class/forms.js";
import { Guesses } from "../class/guesses.js";
import { Teacher } from "../class/memory.js";
import { Bar } from "../lesson/bar.js";
import { Drop, Texts } from "../lesson/marking.js";
import { element } from "../shared/dom.js";
import { VIEWS as WITHOUT_SERVER } from "../shared/views.js";
import { Turning } from "./turning.js";
import { Copy, Download } from "./files.js";
import { Grid } from "../table/grid.js";
import { StorageView } from "../storage/sync.js";
import * as outbox from "./outbox.js";
import { Paste } from "../table/paste.js";

/**
 * @typedef {object} Component What Streamlit passes on every run.
 * @property {any} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @type {Views} */
const VIEWS = {
  ...WITHOUT_SERVER,
  copy: Copy,
  download: Download,
  drop: Drop,
  grid: Grid,
  guesses: Guesses,
  join: Join,
  lesson: Bar,
  paste: Paste,
  storage: StorageView,
  teacher: Teacher,
  texts: Texts,
  turning: Turning,
};

/** @type {Map<HTMLElement, { root: HTMLElement, view: View, key: string }>} */
const mounted = new Map();

/** @param {Component} component */
export function render(component) {
  const { parentElement } = component;
  const { key, confirmed } = component.data;
  const pending = outbox.connect(key, confirmed, (report) => component.setStateValue("report", report));
  const data = { ...component.data, pending };
  let mount = mounted.get(parentElement);
  if (!mount) {
    const root = element("div", { class: `lab-view lab-${data.view}` });
    parentElement.append(root);
    mount = { root, key, view: new VIEWS[data.view](root, data, (body) => outbox.send(key, body)) };
    mounted.set(parentElement, mount);
  }
  for (const [name, look] of Object.entries(data.looks)) {
    mount.root.style.setProperty(`--${name}`, look.colour);
  }
  mount.view.update(data);
}

/** @param {HTMLElement} parentElement */
export function unmount(parentElement) {
  const mount = mounted.get(parentElement);
  if (!mount) return;
  mount.view.destroy();
  mount.root.remove();
  mounted.delete(parentElement);
  // A view that has moved on the page is mounted again before its old self is gone.
  if (![...mounted.values()].some(({ key }) => key === mount.key)) outbox.disconnect(mount.key);
}
