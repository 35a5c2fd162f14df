// A channel or chat. Each keeps its elements while another is shown, and with them whatever was being typed.
import { composer } from "./composer.js";
import { el } from "./dom.js";
import { MessageView } from "./message-view.js";
import { act, callingCard, state } from "./state.js";
import { Thread } from "./thread.js";

const NEAR_THE_END = 60;

export class Pane {
  #list = el("div", { class: "list" });
  #views = new Map();
  #threads = new Map();
  #following = true;
  #lastTop = 0;

  constructor(room) {
    this.room = room;
    const attributes = { class: `pane ${room.scope}`, tabindex: 0, "aria-label": `Messages in ${room.name}` };
    this.element = el("section", { ...attributes, onscroll: () => this.#scrolled() }, this.#list);
    const onSend = (text) => {
      this.#following = true;
      return act("post", { room: room.id, text });
    };
    const label = room.scope === "channel" ? "Start a post" : "Type a message";
    const example = room.scope === "personal" ? "help" : `@${state.team.bot.name} help`;
    this.composer = composer({ label, placeholder: `${label}, like ${example}`, onSend });
    const observer = new ResizeObserver(() => this.#follow());
    for (const element of [this.#list, this.element]) observer.observe(element);
    // A card that is redrawn shorter pulls the view up, which must not pass for the reader scrolling.
    new MutationObserver(() => this.#follow()).observe(this.#list, { childList: true, subtree: true });
  }

  /** Brings the pane up to date, if it is the one in view. */
  show() {
    const hidden = this.room !== state.room;
    this.element.hidden = this.composer.element.hidden = hidden;
    if (hidden) return;
    const firstLook = !this.#views.size;
    for (const message of state.messages.values()) {
      if (message.room === this.room.id) (this.#views.get(message.id) ?? this.#add(message)).show(message);
    }
    const calling = this.#views.get(callingCard()?.id)?.element;
    if (firstLook) for (const thread of this.#threads.values()) thread.fold(calling);
  }

  /** Scrolls to a card, and puts the keyboard on it. */
  visit(message) {
    const view = this.#views.get(message.id);
    view.element.closest("details")?.setAttribute("open", "");
    view.card.focus();
    const [card, pane] = [view.element, this.element].map((element) => element.getBoundingClientRect());
    // Its buttons are at the bottom, so that is the end to show if it is too tall.
    view.element.scrollIntoView({ block: card.height > pane.height ? "end" : "nearest" });
    this.#scrolled();
  }

  #add(message) {
    const view = new MessageView(message);
    this.#views.set(message.id, view);
    if (message.root === message.id) {
      this.#threads.set(message.id, new Thread(message, view.element));
      this.#list.append(this.#threads.get(message.id).element);
    } else if (message.root) this.#threads.get(message.root).add(view.element);
    else this.#list.append(view.element);
    return view;
  }

  // Only scrolling up stops the following: growing content also moves the end away.
  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) this.#following = true;
    else if (scrollTop < this.#lastTop) this.#following = false;
    this.#lastTop = scrollTop;
  }

  #follow() {
    const typing = this.#list.querySelector("textarea:focus, input:focus");
    if (!this.#following) return;
    this.element.scrollTop = this.element.scrollHeight;
    typing?.scrollIntoView({ block: "nearest" });
    this.#lastTop = this.element.scrollTop;
  }
}
