// A channel or chat. Each keeps its elements while another is shown, and with them whatever was being typed.
import { composer } from "./composer.js";
import { button, el } from "./dom.js";
import { MessageView } from "./message-view.js";
import { act, callingCard, isSeen, state } from "./state.js";
import { Thread } from "./thread.js";
import { complain } from "./toast.js";

const NEAR_THE_END = 60;
const OPENERS = { "Start a Nomic": "new game", "Open a table of Andy's Dice": "andy new" };

export class Pane {
  #list = el("div", { class: "list" });
  #welcome;
  #views = new Map();
  #threads = new Map();
  #following = true;
  #lastTop = 0;

  constructor(room) {
    this.room = room;
    const attributes = { class: `pane ${room.scope} ${room.layout}`, tabindex: 0, "aria-label": `Messages in ${room.name}` };
    const onSend = (text, files) => {
      this.#following = true;
      return act("post", { room: room.id, text, files });
    };
    const opener = ([title, command]) =>
      button(title, () => onSend(`@${state.team.bot.name} ${command}`).catch(complain), { class: "chip other" });
    const openers = room.scope === "personal" ? [] : Object.entries(OPENERS).map(opener);
    this.#welcome = el("div", { class: "welcome" }, el("p", {}, "Nothing has been posted here yet."), ...openers);
    this.#list.append(this.#welcome);
    this.element = el("section", { ...attributes, onscroll: () => this.#scrolled() }, this.#list);
    const label = room.scope === "channel" && room.layout === "posts" ? "Start a post" : "Type a message";
    const example = room.scope === "personal" ? "help" : `@${state.team.bot.name} help`;
    this.composer = composer({ label, placeholder: `${label}, like ${example}`, onSend, takesFiles: room.scope === "personal" });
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
    const here = [...state.messages.values()].filter((message) => message.room === this.room.id);
    for (const message of here) (this.#views.get(message.id) ?? this.#add(message)).show(message);
    for (const thread of this.#threads.values()) thread.show();
    this.#welcome.hidden = here.some(isSeen);
    const calling = this.#views.get(callingCard()?.id)?.element;
    if (firstLook) for (const thread of this.#threads.values()) thread.fold(calling);
  }

  /** Scrolls to the card that calls on the current person, and puts the keyboard on it. */
  visit() {
    const view = this.#views.get(callingCard()?.id);
    if (!view) {
      this.#following = true; // it is still on its way
      return this.#follow();
    }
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
      this.#threads.set(message.id, new Thread(message, view.element, this.room.layout));
      this.#list.append(this.#threads.get(message.id).element);
    } else if (message.root) this.#threads.get(message.root).add(message, view.element);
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
