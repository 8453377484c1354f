// Streamlit receives this file inline. It loads the rest from the app's own server.

const FAILED = "Part of this page could not be loaded. Check your connection, then reload the page.";

/** @param {import("./main.js").Component} given Its data is JSON in bytes. */
export default function (given) {
  const component = { ...given, data: JSON.parse(new TextDecoder().decode(given.data)) };
  // As for Streamlit's own files, only the address that was first opened shows a proxy's prefix.
  const opened = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  const scripts = new URL(component.data.scripts, opened).href;
  // After an upgrade, the new scripts would draw each view beside the old ones'. In every release, one of
  // these elements fetches Plotly from the scripts' own folder.
  const running = document.querySelector("script[src*='/lab-scripts/'], link[href*='/lab-scripts/']");
  if (running && !running.outerHTML.includes(component.data.scripts.slice(1))) return location.reload();
  /** @type {Promise<typeof import("./main.js") | void>} */
  const loading = import(`${scripts}app/main.js`).catch((error) => {
    console.error(error);
    const message = Object.assign(document.createElement("p"), { textContent: FAILED });
    message.setAttribute("role", "alert");
    component.parentElement.querySelector("[role=alert]")?.remove();
    component.parentElement.append(message);
    // A page that is waiting for the browser's saved work has only a hidden view.
    /** @type {HTMLElement | null} */
    const container = component.parentElement.closest("[class*=st-key-lab-]");
    if (container) container.style.display = "block";
  });
  loading.then((main) => main?.render(component));
  return () => loading.then((main) => main?.unmount(component.parentElement));
}
