import { el } from "./dom.js";
import { state } from "./state.js";

const HUES = [350, 215, 150, 30, 290, 185, 85];

export function avatar({ id, name }) {
  if (id === state.team.bot.id) return el("img", { class: "avatar bot", src: "/demo/icon.svg", alt: "" });
  const initials = name.split(" ").map((word) => word[0]);
  const element = el("span", { class: "avatar", "aria-hidden": "true" }, initials.join(""));
  const index = state.team.people.findIndex((person) => person.id === id);
  element.style.setProperty("--hue", HUES[index % HUES.length]);
  return element;
}
