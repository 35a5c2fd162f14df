// A box to write in, with a list of people after an @, and of commands after a slash.
import { avatar } from "./avatar.js";
import { button, el } from "./dom.js";
import { state } from "./state.js";
import { complain } from "./toast.js";

const hasKeyboard = matchMedia("(any-pointer: fine), (pointer: none)");
let made = 0;

function base64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result.split(",")[1] ?? "")));
}

export function composer({ label, placeholder = label, text = "", onSend, onCancel, takesFiles }) {
  const listId = `suggestions-${++made}`;
  const list = el("ul", { id: listId, role: "listbox", "aria-label": "Suggestions", hidden: true });
  const aria = { "aria-label": label, "aria-autocomplete": "list", "aria-controls": listId };
  const box = el("textarea", { rows: 1, placeholder, ...aria, oninput, onkeydown, onblur: () => offer([]) }, text);
  let offered = [];
  let chosen = 0;

  const started = () => /(?<![\w@])@([\w ]*)$/.exec(box.value.slice(0, box.selectionStart));

  function oninput() {
    const start = started()?.[1].toLowerCase();
    const people = [state.team.bot, ...state.team.people.filter(({ id }) => state.room.people.includes(id))];
    const fits = ({ name }) => ` ${name.toLowerCase()}`.includes(` ${start}`);
    const begun = ({ title }) => `/${title}`.toLowerCase().startsWith(box.value.toLowerCase());
    const commands = box.value && state.room.scope !== "personal" ? state.team.slashMenu.filter(begun) : [];
    offer(start === undefined ? commands : people.filter(fits));
    box.rows = Math.min(box.value.split("\n").length, 8); // for browsers without field-sizing
  }

  function offer(choices, index = 0) {
    [offered, chosen] = [choices, index];
    const option = (choice, n) => {
      const attributes = { id: `${listId}-${n}`, role: "option", "aria-selected": String(n === chosen) };
      const onmousedown = (event) => {
        event.preventDefault();
        pick(choice);
      };
      const face = choice.title ? [`/${choice.title}`, el("small", {}, choice.description)] : [avatar(choice), choice.name];
      return el("li", { ...attributes, onmousedown }, ...face);
    };
    list.replaceChildren(...choices.map(option));
    list.hidden = !choices.length;
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    box.setAttribute("aria-activedescendant", choices.length ? `${listId}-${chosen}` : "");
  }

  function pick({ title, name }) {
    if (title) box.value = `/${title} `;
    else box.setRangeText(`@${name} `, started()?.index ?? box.selectionStart, box.selectionStart, "end");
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

  async function attach({ target }) {
    const encoded = async (file) => [file.name, await base64(file)];
    const files = Object.fromEntries(await Promise.all([...target.files].map(encoded)));
    target.value = "";
    await send(files);
  }

  async function send(files) {
    const words = box.value.trim();
    if (!words && !files) return;
    box.value = "";
    oninput();
    try {
      await onSend(words, files);
    } catch (error) {
      box.value = box.value ? `${words}\n${box.value}` : words;
      complain(error);
    }
  }

  const picker = el("input", { type: "file", multiple: true, hidden: true, onchange: attach });
  const element = el(
    "div",
    { class: "composer" },
    list,
    box,
    button("@", startMention, { "aria-label": "Mention someone" }),
    takesFiles && picker,
    takesFiles && button("Attach", () => picker.click()),
    onCancel && button("Cancel", onCancel),
    button("Send", () => send(), { class: "send" }),
  );
  const focus = () => {
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
    oninput();
  };
  return { element, focus };
}
