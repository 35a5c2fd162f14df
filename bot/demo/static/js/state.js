/** What the page knows. The server holds the messages; who you are and where you look are the page's own. */
export const state = { team: null, me: null, room: null, messages: new Map() };

const changes = new EventTarget();

export const onMove = (listener) => changes.addEventListener("move", listener);

export const myRooms = () => state.team.rooms.filter((room) => room.people.includes(state.me.id));

/** Becomes a person, goes to a room, or both. */
export function move({ me = state.me, room = state.room }) {
  state.me = me;
  // Everyone has a personal chat of their own.
  state.room = myRooms().includes(room) ? room : myRooms().find(({ scope }) => scope === room.scope);
  changes.dispatchEvent(new Event("move"));
}

/** The card that last called on someone here. */
export function callingCard() {
  const calls = [...state.messages.values()].filter(
    (message) => message.room === state.room.id && message.card && !message.deleted && message.mentioned.length,
  );
  return calls.sort((a, b) => b.revision - a.revision)[0];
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
