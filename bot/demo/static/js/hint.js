// The bar that says whom this room's games are waiting for, and makes you one of them.
import { avatar } from "./avatar.js";
import { button, byId, el } from "./dom.js";
import { move, state } from "./state.js";

let drawn = "";
let asking = new AbortController();

export async function showHint(visit) {
  asking.abort();
  asking = new AbortController();
  const query = new URLSearchParams({ room: state.room.id });
  const called = await fetch(`/demo/awaited?${query}`, { signal: asking.signal })
    .then((response) => response.json())
    .catch(() => null);
  const drawing = JSON.stringify([state.me, called]);
  if (!called || drawing === drawn) return;
  drawn = drawing;
  const chip = (id) => {
    const person = state.team.people.find((someone) => someone.id === id);
    const become = () => {
      move({ me: person });
      visit();
    };
    const [label, kind] = person === state.me ? [`You, ${person.name}`, "you"] : [`Be ${person.name}`, "other"];
    return button([avatar(person), label], become, { class: `chip ${kind}` });
  };
  const words = called.length ? "Waiting for" : `You are ${state.me.name}. Nobody is awaited here.`;
  byId("hint").replaceChildren(el("span", {}, words), ...called.map(chip));
}
