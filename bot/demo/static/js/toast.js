import { byId, el } from "./dom.js";

let timer;

export const hideToast = () => byId("toast").replaceChildren();

/** Words for one person, left up long enough to read. */
export function toast(text, heading) {
  byId("toast").replaceChildren(el("div", {}, heading && el("small", {}, heading), el("p", {}, text)));
  clearTimeout(timer);
  timer = setTimeout(hideToast, 3000 + 60 * text.length);
}

export const complain = (error) => toast(error.message);

export const onlyFor = (person) => `Only ${person.name} sees this`;
