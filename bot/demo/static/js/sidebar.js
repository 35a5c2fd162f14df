// The lists of rooms and of people.
import { avatar } from "./avatar.js";
import { button, byId, el } from "./dom.js";
import { move, myRooms, state } from "./state.js";

const KINDS = { channel: "Channel", groupChat: "Group chat", personal: "Personal chat with the bot" };
const SIGNS = { channel: "#", groupChat: "∷", personal: "@" };
const links = new Map();
const radios = new Map();

export const unread = new Set();

export function buildSidebar() {
  const { name, rooms, people } = state.team;
  for (const room of rooms) {
    const sign = el("span", { class: "sign", "aria-hidden": "true" }, SIGNS[room.scope]);
    const news = el("span", { class: "unread" }, el("span", { class: "unseen" }, " (unread)"));
    links.set(room, button([sign, room.name, news], () => move({ room }), { class: "room" }));
  }
  const linksTo = (channels) =>
    rooms.filter(({ scope }) => (scope === "channel") === channels).map((room) => links.get(room));
  byId("rooms").append(el("h2", {}, name), ...linksTo(true), el("h2", {}, "Chats"), ...linksTo(false));

  for (const me of people) {
    const radio = el("input", { type: "radio", name: "me", "aria-label": me.name, onchange: () => move({ me }) });
    const caption = el("span", { class: "name", "aria-hidden": "true" }, me.name);
    byId("people").append(el("label", {}, radio, avatar(me), caption));
    radios.set(me, radio);
  }
}

export function showSidebar() {
  unread.delete(state.room.id);
  for (const [room, link] of links) {
    link.hidden = !myRooms().includes(room);
    link.ariaCurrent = room === state.room ? "true" : null;
    link.querySelector(".unread").hidden = !unread.has(room.id);
  }
  radios.get(state.me).checked = true;
  byId("room-name").textContent = state.room.name;
  byId("room-kind").textContent = state.room.layout === "threads" ? "Channel, in the threads layout" : KINDS[state.room.scope];
}
