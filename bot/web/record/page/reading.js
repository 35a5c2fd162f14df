// Search, filters and links. A saved page is complete without them.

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
  const controls = all(".controls [name]", section);
  for (const item of all("[data-item]", section)) item.hidden = !controls.every((control) => passes(item, control));
  for (const group of all("[data-group]", section)) group.hidden = !group.querySelector("[data-item]:not([hidden])");
}

// What the bot may narrow its older items by. They are filtered here all the same.
function queryOf(section) {
  const chosen = all(".controls [name]", section).filter(({ value }) => value);
  return chosen.map(({ name, value }) => [name, name === "words" ? wordsOf(value).join(" ") : value]);
}

function report(section, more = "") {
  const controls = all(".controls [name]", section).filter(({ value }) => value);
  const chosen = controls.map((control) => control.selectedOptions?.[0].text ?? `“${control.value}”`);
  const found = all("[data-item]:not([hidden])", section).length;
  section.querySelector("output").textContent = chosen.length ? `${chosen.join(" · ")}: ${found} found${more}` : "";
}

// A long game's page comes with the rules as they stand, and fetches their past when it is wanted.
let pastOfRules;
function withPastOfRules() {
  const shelves = document.getElementById("shelves");
  if (!shelves.dataset.older) return;
  pastOfRules ??= fetched(shelves.dataset.older).then(({ html }) => {
    const opened = all("details[open]", shelves).map((each) => `#${each.closest(".rule").id} details${"history" in each.dataset ? "[data-history]" : ""}`);
    delete shelves.dataset.older;
    shelves.replaceChildren(parsed(html));
    for (const selector of opened) shelves.querySelector(selector)?.toggleAttribute("open", true);
    searchRules();
  }, () => {
    pastOfRules = null;
    shelves.closest("section").querySelector("output").textContent = NOT_FETCHED;
  });
}

function searchRules() {
  const section = document.getElementById("rulebook");
  filter(section);
  report(section);
  if (section.querySelector("[name=as-of]").value) withPastOfRules();
}

function search(section) {
  if (section.id === "rulebook") return searchRules();
  return lists.get(section.querySelector("[data-fold]")).narrow(queryOf(section));
}

// A link must land on its target even if a filter or a fold has put that out of sight, or it is not here yet.
async function reveal() {
  const id = location.hash.slice(1);
  const find = () => document.getElementById(id)?.closest("[data-item]");
  const section = find()?.closest("section") ?? (/^[A-Z]\d/.test(id) && document.getElementById("proposals"));
  const list = section && lists.get(section.querySelector("[data-fold]"));
  if (section && (!find() || find().hidden) && queryOf(section).length) {
    for (const control of all(".controls [name]", section)) control.value = "";
    await search(section);
  }
  if (list) await list.unfoldTo(find);
  find()?.scrollIntoView();
}

dress(document);
const lists = new Map(all("[data-fold]").map((list) => [list, folder(list)]));
for (const controls of all(".controls")) controls.oninput = () => search(controls.closest("section"));
document.getElementById("shelves")?.addEventListener("toggle", ({ target }) => "history" in target.dataset && withPastOfRules(), true);
document.getElementById("print-rules")?.addEventListener("click", () => {
  document.body.classList.add("rules-only");
  print();
});
addEventListener("beforeprint", () => document.body.matches(".rules-only") || lists.forEach((list) => list.unpack()));
addEventListener("afterprint", () => document.body.classList.remove("rules-only"));
addEventListener("hashchange", reveal);
addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && reveal());
reveal();
