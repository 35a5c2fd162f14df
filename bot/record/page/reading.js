// Search, filters and folding. The page is complete without them.
document.documentElement.classList.add("scripted");

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function made(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// A long list shows its head on screen, and all of itself in print.
function folder(list, items) {
  const button = made("button", "");
  let open = false;
  function fold() {
    const shown = items.filter((item) => !item.hidden);
    const keep = open ? Infinity : Number(list.dataset.fold);
    shown.forEach((item, index) => item.classList.toggle("folded", index >= keep));
    button.textContent = `Show all ${shown.length}`;
    button.hidden = shown.length <= keep;
  }
  list.addEventListener("unfold", () => { open = true; fold(); });
  list.addEventListener("filtered", fold);
  button.onclick = () => list.dispatchEvent(new Event("unfold"));
  list.after(button);
  fold();
}

function passes(item, { name, value }) {
  if (name === "words") {
    const text = (item.searched ??= plain(all("[data-searched]", item).map((part) => part.textContent).join(" ")));
    return plain(value).split(/\s+/).every((word) => text.includes(word));
  }
  if (name === "as-of") {
    const turn = value === "" ? Infinity : Number(value);
    return item.dataset.from <= turn && !(item.dataset.until <= turn);
  }
  return value === "" || item.dataset[name] === value;
}

function filter(section) {
  const controls = all(".controls [name]", section);
  const items = all("[data-item]", section);
  for (const item of items) item.hidden = !controls.every((control) => passes(item, control));
  for (const group of all("[data-group]", section)) group.hidden = !group.querySelector("[data-item]:not([hidden])");
  for (const list of all("[data-fold]", section)) list.dispatchEvent(new Event("filtered"));
  const chosen = controls.filter(({ value }) => value).map((c) => c.selectedOptions?.[0].text ?? `“${c.value}”`);
  const found = items.filter((item) => !item.hidden).length;
  section.querySelector("output").textContent = chosen.length ? `${chosen.join(" · ")}: ${found} found` : "";
}

// A link must land on its target even if a filter or a fold has put that out of sight.
function reveal() {
  const target = document.getElementById(location.hash.slice(1))?.closest("[data-item]");
  if (!target) return;
  if (target.hidden) {
    const section = target.closest("section");
    for (const control of all(".controls [name]", section)) control.value = "";
    filter(section);
  }
  if (target.matches(".folded")) target.closest("[data-fold]").dispatchEvent(new Event("unfold"));
  target.scrollIntoView();
}

for (const list of all("[data-fold]")) folder(list, [...list.children]);
for (const controls of all(".controls")) controls.oninput = () => filter(controls.closest("section"));
const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const spelt = {};
for (const time of all("time")) time.firstChild.data = spelt[time.dateTime] ??= localTime.format(new Date(time.dateTime));
document.getElementById("print-rules")?.addEventListener("click", () => {
  document.body.classList.add("rules-only");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("rules-only"));
addEventListener("hashchange", reveal);
addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && reveal());
reveal();
