// The card elements that Teams adds to Microsoft's renderer: a line chart and a code block.
import { el } from "./dom.js";

const COLOURS = ["#637cef", "#e3008c", "#2aa0a4", "#ca5010", "#9373c0", "#13a10e", "#ae8c00", "#3a96dd"];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, 588, 10, 170];
const phone = matchMedia("(max-width: 720px)");
const brief = new Intl.NumberFormat("en", { notation: "compact" });

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Places a value between `from` and `to`, and gives a few whole numbers to label the way with. */
function axis(values, from, to) {
  const low = Math.min(...values);
  const high = Math.max(...values, low + 1);
  const ticks = new Set([0, 1, 2, 3, 4].map((n) => Math.round(low + ((high - low) * n) / 4)));
  return { at: (value) => from + ((to - from) * (value - low)) / (high - low), ticks: [...ticks] };
}

function lineChart({ title, xAxisTitle, yAxisTitle, data }) {
  const points = data.flatMap((line) => line.values);
  const across = axis(points.map(({ x }) => x), LEFT, RIGHT);
  const up = axis(points.map(({ y }) => y), BOTTOM, TOP);
  const label = (words, x, y, more = {}) => svg("text", { x, y, "text-anchor": "middle", ...more }, words);
  const path = ({ values }) => values.map(({ x, y }) => `${across.at(x)},${up.at(y)}`).join(" ");
  const plot = svg(
    "svg",
    { viewBox: "0 0 600 210", role: "img", "aria-label": title },
    ...up.ticks.map((y) => svg("line", { x1: LEFT, x2: RIGHT, y1: up.at(y), y2: up.at(y) })),
    ...up.ticks.map((y) => label(brief.format(y), LEFT - 8, up.at(y) + 4, { "text-anchor": "end" })),
    ...across.ticks.map((x) => label(x, across.at(x), BOTTOM + 18)),
    label(xAxisTitle, (LEFT + RIGHT) / 2, BOTTOM + 36),
    label(yAxisTitle, -(TOP + BOTTOM) / 2, 14, { transform: "rotate(-90)" }),
    ...data.map((line, n) => svg("polyline", { points: path(line), stroke: COLOURS[n % COLOURS.length] })),
  );
  const key = ({ legend }, n) => {
    const swatch = el("i");
    swatch.style.background = COLOURS[n % COLOURS.length];
    return el("span", {}, swatch, legend);
  };
  return el("div", { class: "chart" }, el("b", {}, title), plot, el("p", {}, ...data.map(key)));
}

function codeBlock({ codeSnippet }) {
  const lines = codeSnippet.trimEnd().split("\n");
  return el("div", { class: "code" }, el("ol", {}, ...lines.map((line) => el("li", {}, line || " "))));
}

const DRAWINGS = { "Chart.Line": lineChart, CodeBlock: codeBlock };

for (const [type, draw] of Object.entries(DRAWINGS)) {
  class TeamsElement extends AdaptiveCards.CardElement {
    getJsonTypeName() {
      return type;
    }

    internalParse(source, context) {
      super.internalParse(source, context);
      this.source = source;
    }

    internalRender() {
      // The renderer sets its element's display, so the drawing goes inside a plain one.
      return el("div", {}, draw(this.source));
    }
  }
  AdaptiveCards.GlobalRegistry.elements.register(type, TeamsElement);
}

/** Teams does not promise these elements on a phone, so a narrow page draws their fallbacks. */
export const forThisScreen = (node) => (phone.matches && node.type in DRAWINGS ? node.fallback : node);
