// Long lists: each shows its head, and gets the rest from the saved page itself or from the bot.
document.documentElement.classList.add("scripted");

const MOST_UNFOLDED = 500; // by one click
const TYPING = 250; // milliseconds for which a search of the older items waits for more
const NOT_FETCHED = "That could not be fetched. Try again or, if this link has expired, get a new one.";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function made(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

async function fetched(address, query = []) {
  const response = await fetch(`${address}&${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(NOT_FETCHED);
  return response.json();
}

const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const spelt = {};
const asButton = (cell) => Object.assign(cell, { role: "button", tabIndex: 0, title: "How this score came about" });

// Adds what would make the page larger if each item spelt it out.
function dress(within) {
  for (const { firstChild: time } of all("time", within)) {
    time.data = spelt[time.data] ??= localTime.format(new Date(time.data.replace(" ", "T").replace(" UTC", "Z")));
  }
  for (const entry of all("li[data-kind]", within)) {
    const { rule } = entry.dataset;
    entry.dataset.item = entry.lastChild.dataset.searched = "";
    if (rule) entry.append(Object.assign(made("a", "faint", rule), { href: `#rule-${rule}` }));
  }
  all("[data-score]", within).forEach(asButton);
}

// Markup that the bot drew, with all that players wrote escaped.
function parsed(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  dress(content);
  return content;
}

// A long list shows its head on screen, and all that it holds in print.
function folder(list) {
  const section = list.closest("section");
  const isSearched = Boolean(section.querySelector(".controls"));
  const [button, note] = [made("button", ""), made("p", "faint")];
  const [atFirst, olderAtFirst] = [list.children.length, Number(list.dataset.before ?? 0)];
  let keep = Number(list.dataset.fold);
  let older = olderAtFirst; // how many items are yet to be looked at
  let query = [];
  let round = 0; // an answer to an earlier one is dropped
  const shown = () => [...list.children].filter((item) => !item.hidden);

  function fold(isSeeking = false) {
    if (isSearched) {
      filter(section);
      report(section, !older ? "" : isSeeking ? " so far. Searching…" : " so far");
    }
    const items = shown();
    const total = items.length + older;
    items.forEach((item, index) => item.classList.toggle("folded", index >= keep));
    button.textContent = query.length && older ? `Show ${MOST_UNFOLDED} more`
      : total > keep + MOST_UNFOLDED ? `Show ${MOST_UNFOLDED} more of ${total}` : `Show all ${total}`;
    button.hidden = total <= keep || isSeeking;
  }

  // A saved page's tail waits in a <noscript>, as text.
  function unpack() {
    if (!older || list.dataset.older) return;
    for (const item of [...parsed(section.querySelector("noscript").textContent).firstChild.children]) list.append(item);
    older = 0;
    fold();
  }

  async function getOlder(isEnough, wait = 0) {
    const mine = ++round;
    if (!isEnough()) unpack();
    note.textContent = "";
    try {
      for (fold(); older && !isEnough(); wait = 0) {
        fold(true);
        await new Promise((resolve) => setTimeout(resolve, wait));
        const answer = mine === round && (await fetched(list.dataset.older, [...query, ["before", older]]));
        if (mine !== round) return;
        list.append(parsed(answer.html));
        older = answer.before;
        fold();
      }
    } catch {
      if (mine !== round) return;
      note.textContent = NOT_FETCHED;
    }
    fold();
  }

  function narrow(wanted) {
    query = wanted;
    if (list.dataset.older) {
      for (const item of [...list.children].slice(atFirst)) item.remove();
      older = olderAtFirst;
    }
    if (query.length) unpack();
    fold();
    return getOlder(() => shown().length >= (query.length ? Math.max(keep, MOST_UNFOLDED) : keep), TYPING);
  }

  async function unfoldTo(find) {
    await getOlder(find);
    keep = Math.max(keep, shown().indexOf(find()) + 3);
    fold();
  }

  button.onclick = () => {
    keep += MOST_UNFOLDED;
    getOlder(() => shown().length >= keep);
  };
  (list.closest(".scrolls") ?? list).after(button, note);
  fold();
  return { narrow, unfoldTo, unpack };
}
