import { byId } from "./dom.js";
import { showHint } from "./hint.js";
import { Pane } from "./pane.js";
import { buildSidebar, showSidebar, unread } from "./sidebar.js";
import { isSeen, onMove, resume, state } from "./state.js";
import { offerThemes } from "./theme.js";
import { hideToast } from "./toast.js";

const panes = new Map();

function show() {
  for (const pane of panes.values()) pane.show();
  showSidebar();
  showHint(() => panes.get(state.room.id).visit());
}

function open(team) {
  state.team = team;
  for (const room of team.rooms) {
    const pane = new Pane(room);
    panes.set(room.id, pane);
    byId("panes").append(pane.element);
    byId("composers").append(pane.composer.element);
  }
  buildSidebar();
  resume();
}

function announce(message) {
  if (!isSeen(message)) return;
  if (!message.updates) unread.add(message.room);
  if (message.room === state.room.id && message.author.id !== state.me.id && !message.deleted) {
    byId("announcer").textContent = `${message.author.name}: ${message.card?.fallbackText ?? message.typed}`;
  }
}

function receive({ team, messages }) {
  if (team && state.team && team.run !== state.team.run) return location.reload();
  for (const message of messages) state.messages.set(message.id, message);
  if (!state.team) return open(team);
  if (!team) messages.forEach(announce);
  show();
}

offerThemes();
onMove(hideToast);
onMove(show);

const feed = new EventSource("/demo/feed");
feed.onmessage = (event) => receive(JSON.parse(event.data));
feed.onopen = () => (byId("offline").hidden = true);
feed.onerror = () => (byId("offline").hidden = false);
