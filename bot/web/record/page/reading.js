// Search, filters and folding. The page is complete without them.
document.documentElement.classList.add("scripted");

const MOST_UNFOLDED = 500; // by one click
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function made(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const spelt = {};

// Adds what would make the page larger if each log entry spelt it out.
function dress(within) {
  for (const { firstChild: time } of all("time", within)) {
    time.data = spelt[time.data] ??= localTime.format(new Date(time.data.replace(" ", "T").replace(" UTC", "Z")));
  }
  for (const entry of all("li[data-kind]", within)) {
    const { rule } = entry.dataset;
    entry.dataset.item = entry.lastChild.dataset.searched = "";
    if (rule) entry.append(Object.assign(made("a", "faint", rule), { href: `#rule-${rule}` }));
  }
}

// A long list's tail waits in a <noscript>, as text, until something needs it.
function unpack(tail) {
  const list = tail.parentElement.querySelector("[data-fold]");
  const { content } = Object.assign(document.createElement("template"), { innerHTML: tail.textContent });
  dress(content);
  for (const item of [...content.firstChild.children]) list.appendChild(item).classList.add("folded");
  tail.remove();
}

// A long list shows its head on screen, and all of itself in print.
function folder(list) {
  const button = made("button", "");
  let keep = Number(list.dataset.fold);
  function fold() {
    const shown = [...list.children].filter((item) => !item.hidden);
    const packed = (list.dataset.count ?? list.children.length) - list.children.length;
    const total = shown.length + packed;
    shown.forEach((item, index) => item.classList.toggle("folded", index >= keep));
    button.textContent = total > keep + MOST_UNFOLDED ? `Show ${MOST_UNFOLDED} more of ${total}` : `Show all ${total}`;
    button.hidden = total <= keep;
  }
  function unfold(wanted) {
    keep = wanted;
    if (keep > list.children.length) all("noscript", list.parentElement).forEach(unpack);
    fold();
  }
  list.addEventListener("reveal", ({ target }) => unfold(Math.max(keep, [...list.children].indexOf(target) + 3)));
  list.addEventListener("filtered", fold);
  button.onclick = () => unfold(keep + MOST_UNFOLDED);
  list.after(button);
  fold();
}

// A rule answers to its former numbers too, and a log entry to the number of the rule behind it.
function searched(item) {
  const numbers = all(".alias", item).map(({ id }) => id.replace("rule-", ""));
  return [...all("[data-searched]", item).map((part) => part.textContent), ...numbers, item.dataset.rule ?? ""];
}

// "Rule #207." asks for 207, whether or not its wording has the word "rule".
function wordsOf(query) {
  return plain(query).replace(/(?:\brules?\s*#?|#)(?=\d)/g, "").replace(/(\d[a-z]?)[.,:](?=\s|$)/g, "$1").split(/\s+/);
}

function passes(item, { name, value }) {
  if (name === "words") {
    const text = (item.searched ??= plain(searched(item).join(" ")));
    return wordsOf(value).every((word) => text.includes(word));
  }
  if (name === "as-of") {
    const turn = value === "" ? Infinity : Number(value);
    return item.dataset.from <= turn && !(item.dataset.until <= turn);
  }
  return value === "" || item.dataset[name] === value;
}

function filter(section) {
  all("noscript", section).forEach(unpack);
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
  const id = location.hash.slice(1);
  all("noscript").filter((tail) => tail.textContent.includes(` id="${id}"`)).forEach(unpack);
  const target = document.getElementById(id)?.closest("[data-item]");
  if (!target) return;
  if (target.hidden) {
    const section = target.closest("section");
    for (const control of all(".controls [name]", section)) control.value = "";
    filter(section);
  }
  if (target.matches(".folded")) target.dispatchEvent(new Event("reveal", { bubbles: true }));
  target.scrollIntoView();
}

dress(document);
all("[data-fold]").forEach(folder);
for (const controls of all(".controls")) controls.oninput = () => filter(controls.closest("section"));
document.getElementById("print-rules")?.addEventListener("click", () => {
  document.body.classList.add("rules-only");
  print();
});
addEventListener("beforeprint", () => all("body:not(.rules-only) noscript").forEach(unpack));
addEventListener("afterprint", () => document.body.classList.remove("rules-only"));
addEventListener("hashchange", reveal);
addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && reveal());
reveal();
