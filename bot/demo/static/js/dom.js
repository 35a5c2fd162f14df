export const byId = (id) => document.getElementById(id);

/** An element. Strings become text nodes, so nothing that anyone typed is read as HTML. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", class: "quiet", onclick, ...attributes }, ...[label].flat());

export const mention = (name, isMe) => el("span", { class: isMe ? "mention me" : "mention" }, name);
