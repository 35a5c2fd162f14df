/** What the page knows. The server holds the messages; who you are and where you look are the page's own. */
export const state = { team: null, me: null, room: null, messages: new Map() };

const DAY = 24 * 3600 * 1000;
const changes = new EventTarget();

export const onMove = (listener) => changes.addEventListener("move", listener);

export const myRooms = () => state.team.rooms.filter((room) => room.people.includes(state.me.id));

/** Becomes a person, goes to a room, or both. */
export function move({ me = state.me, room = state.room }) {
  state.me = me;
  // Everyone has a personal chat of their own.
  state.room = myRooms().includes(room) ? room : myRooms().find(({ scope }) => scope === room.scope);
  sessionStorage.setItem("place", JSON.stringify({ me: state.me.id, room: state.room.id }));
  changes.dispatchEvent(new Event("move"));
}

/** Starts as whoever this tab was before a reload, or else as the first person. */
export function resume() {
  const kept = JSON.parse(sessionStorage.getItem("place")) ?? {};
  const from = (list, id) => list.find((each) => each.id === id) ?? list[0];
  move({ me: from(state.team.people, kept.me), room: from(state.team.rooms, kept.room) });
}

/** A targeted message is for one person and lasts a day. What the bot deletes leaves no trace. */
export function isSeen({ onlyFor, at, deleted, card }) {
  if (deleted && card) return false;
  return !onlyFor || (onlyFor === state.me.id && Date.now() - Date.parse(at) < DAY);
}

/** The shared card here that last called on the current person. */
export function callingCard() {
  const calls = ({ room, card, onlyFor, deleted, mentioned }) =>
    room === state.room.id && card && !onlyFor && !deleted && mentioned.some(({ id }) => id === state.me.id);
  return [...state.messages.values()].filter(calls).sort((a, b) => b.revision - a.revision)[0];
}

/** Does something as the current person. Resolves to the bot's private answer. */
export async function act(name, details) {
  const body = JSON.stringify({ act: name, person: state.me.id, ...details });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("/demo/act", { method: "POST", headers, body }).catch(() => {
    throw new Error("Unable to reach the demo.");
  });
  const answer = await response.json().catch(() => ({ error: `The demo refused that: ${response.statusText}.` }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}
