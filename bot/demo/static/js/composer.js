// A box to write in, with a list of people after an @.
import { avatar } from "./avatar.js";
import { button, el } from "./dom.js";
import { state } from "./state.js";
import { complain } from "./toast.js";

const hasKeyboard = matchMedia("(any-pointer: fine), (pointer: none)");
let made = 0;

export function composer({ label, placeholder = label, text = "", onSend, onCancel }) {
  const listId = `suggestions-${++made}`;
  const list = el("ul", { id: listId, role: "listbox", "aria-label": "People to mention", hidden: true });
  const aria = { "aria-label": label, "aria-autocomplete": "list", "aria-controls": listId };
  const box = el("textarea", { rows: 1, placeholder, ...aria, oninput, onkeydown, onblur: () => offer([]) }, text);
  let offered = [];
  let chosen = 0;

  const started = () => /(?<![\w@])@([\w ]*)$/.exec(box.value.slice(0, box.selectionStart));

  function oninput() {
    const start = started()?.[1].toLowerCase();
    const people = [state.team.bot, ...state.team.people.filter(({ id }) => state.room.people.includes(id))];
    const fits = ({ name }) => ` ${name.toLowerCase()}`.includes(` ${start}`);
    offer(start === undefined ? [] : people.filter(fits));
    box.rows = Math.min(box.value.split("\n").length, 8); // for browsers without field-sizing
  }

  function offer(people, index = 0) {
    [offered, chosen] = [people, index];
    const option = (person, n) => {
      const attributes = { id: `${listId}-${n}`, role: "option", "aria-selected": String(n === chosen) };
      const onmousedown = (event) => {
        event.preventDefault();
        pick(person);
      };
      return el("li", { ...attributes, onmousedown }, avatar(person), person.name);
    };
    list.replaceChildren(...people.map(option));
    list.hidden = !people.length;
    box.setAttribute("aria-activedescendant", people.length ? `${listId}-${chosen}` : "");
  }

  function pick(person) {
    box.setRangeText(`@${person.name} `, started()?.index ?? box.selectionStart, box.selectionStart, "end");
    offer([]);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (event.isComposing || event.shiftKey) return;
    if (offered.length && step !== undefined) offer(offered, (chosen + step) % offered.length);
    else if (offered.length && ["Enter", "Tab"].includes(event.key)) pick(offered[chosen]);
    else if (offered.length && event.key === "Escape") offer([]);
    else if (event.key === "Escape" && onCancel) onCancel();
    else if (event.key === "Enter" && hasKeyboard.matches) send();
    else return;
    event.preventDefault();
  }

  function startMention() {
    const before = box.value.slice(0, box.selectionStart);
    box.focus();
    box.setRangeText(/\S$/.test(before) ? " @" : "@", box.selectionStart, box.selectionEnd, "end");
    oninput();
  }

  async function send() {
    const words = box.value.trim();
    if (!words) return;
    box.value = "";
    oninput();
    try {
      await onSend(words);
    } catch (error) {
      box.value = box.value ? `${words}\n${box.value}` : words;
      complain(error);
    }
  }

  const element = el(
    "div",
    { class: "composer" },
    list,
    box,
    button("@", startMention, { "aria-label": "Mention someone" }),
    onCancel && button("Cancel", onCancel),
    button("Send", send, { class: "send" }),
  );
  const focus = () => {
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    oninput();
  };
  return { element, focus };
}
