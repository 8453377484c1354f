// Measures what a reader would see wrong on a page. test_layout.py evaluates this.

() => {
  const main = document.querySelector("[data-testid=stMainBlockContainer], main");
  const SLACK = 2;
  const faults = new Set();
  const name = ({ node }) => `“${(node.ariaLabel ?? node.textContent).trim().slice(0, 40)}”`;
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".lab-unseen, .katex-mathml, style, [data-testid=stIconMaterial]");
  const ancestors = (element) => (element === main ? [] : [element, ...ancestors(element.parentElement)]);
  const rangeOf = (node, start = 0, last = node, end = last.length) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(last, end);
    return range;
  };

  const texts = [];
  for (const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT); walker.nextNode();) {
    const node = walker.currentNode;
    if (/[^\s\u200b]/.test(node.data) && isSeen(node.parentElement)) texts.push(node);
  }

  // A line's box is taller than its letters.
  const inked = ({ left, right, top, bottom, width, height }, element) => {
    const turned = element.closest("[transform*='rotate(-90']");
    const [dx, dy] = turned ? [0.2 * width, 0] : [0, 0.2 * height];
    return { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
  };
  const parts = [
    ...texts.flatMap((node) =>
      [...rangeOf(node).getClientRects()].map((box) => ({
        node,
        element: node.parentElement,
        ...inked(box, node.parentElement),
      })),
    ),
    ...[...main.querySelectorAll("button, input:not([type=radio])")].filter(isSeen).map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      // A caption may lie in a box's padding.
      const padding = element.matches("input") ? parseFloat(getComputedStyle(element).paddingBottom) : 0;
      return { node: element, element, left, right, top, bottom: bottom - padding };
    }),
  ].filter((part) => part.right - part.left > SLACK);

  for (const part of parts) {
    let mayScroll = false;
    for (const outer of ancestors(part.element)) {
      const style = getComputedStyle(outer);
      if (outer === part.node || style.overflowX === "visible") continue;
      const box = outer.getBoundingClientRect();
      const across = part.left < box.left - SLACK || part.right > box.right + SLACK;
      const down = part.top < box.top - SLACK || part.bottom > box.bottom + SLACK;
      // A list may scroll down, the links sideways, the data's table either way, and a name may end in an ellipsis.
      const sideways =
        style.textOverflow === "ellipsis" || part.element.closest("[role=grid], [role=navigation]");
      const intended = box.width <= 1 || (across ? sideways : /auto|scroll/.test(style.overflowY));
      if ((across || down) && !intended) faults.add(`${name(part)} is cut off`);
      if (!across && !down) continue;
      mayScroll = true;
      part.left = Math.max(part.left, box.left);
      part.right = Math.min(part.right, box.right);
      part.top = Math.max(part.top, box.top);
      part.bottom = Math.min(part.bottom, box.bottom);
      break;
    }
    if (!mayScroll && (part.left < -SLACK || part.right > document.documentElement.clientWidth + SLACK))
      faults.add(`${name(part)} is off the screen`);
    if (part.node.matches?.("input[type=text]") && /^[-−\d]/.test(part.node.value))
      if (part.node.scrollWidth > part.node.clientWidth + SLACK) faults.add(`${name(part)} hides its number`);
  }

  const isSlanted = ({ element }) => /rotate\((?!0|-?90)/.test(element.getAttribute("transform"));
  parts.forEach((a, index) => {
    for (const b of parts.slice(index + 1)) {
      const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (width <= SLACK || height <= SLACK || a.node.contains(b.node) || b.node.contains(a.node)) continue;
      const whole = a.element.closest(".katex, text");
      if (whole?.contains(b.node) || (isSlanted(a) && isSlanted(b))) continue;
      faults.add(`${name(a)} overlaps ${name(b)}`);
    }
  });

  // A number may be made of several text nodes, as in a typeset formula.
  const flowing = texts.filter((node) => !node.parentElement.closest("svg"));
  const isBlock = (element) => getComputedStyle(element).display !== "inline";
  for (const nodes of Map.groupBy(flowing, (node) => ancestors(node.parentElement).find(isBlock)).values()) {
    const places = nodes.flatMap((node) => Array.from({ length: node.length }, (_, at) => [node, at]));
    const text = nodes.map((node) => node.data).join("");
    for (const { 0: number, index } of text.matchAll(/[−$]*\d[\d,.]*\d(×10[⁻⁰¹²³⁴-⁹]+)?%?/g)) {
      const [first, last] = [index, index + number.length - 1].map((place) => {
        const [node, at] = places[place];
        return rangeOf(node, at, node, at + 1).getBoundingClientRect();
      });
      if (last.top >= first.bottom - SLACK) faults.add(`${number} is broken in two`);
    }
  }

  const charts = [...main.querySelectorAll(".lab-plot")].filter(isSeen).map((plot) => {
    const { top, bottom, width, height } = plot.getBoundingClientRect();
    const axes = plot.querySelector(".nsewdrag")?.getBoundingClientRect() ?? { width, height };
    return { top, bottom, width: axes.width, height: axes.height };
  });
  charts.sort((a, b) => (Math.abs(a.top - b.top) < 100 ? 0 : a.top - b.top));
  return { faults: [...faults], charts };
};
