import { composer } from "./composer.js";
import { button, el } from "./dom.js";
import { act, state } from "./state.js";

const REPLIES_LEFT_OPEN = 1;

/** A channel's post with its replies, and a way to add one. */
export class Thread {
  #replies = el("div", { class: "replies" });
  #count = el("summary");
  #first;
  #starter;
  #tucked; // in the threads layout, replies stay out of the main stream

  constructor({ id, room, author, onlyFor }, first, layout) {
    [this.#first, this.#starter] = [first, author.id];
    this.#tucked = layout === "threads" && !onlyFor && el("details", {}, this.#count, this.#replies);
    const toggle = (writing) => {
      [start.hidden, box.element.hidden] = [writing, !writing];
      (writing ? box : start).focus();
    };
    const onSend = (text) => act("post", { room, root: id, text });
    const box = composer({ label: "Reply", onSend, onCancel: () => toggle(false) });
    const start = button(this.#tucked ? "Reply in thread" : "Reply", () => toggle(true), { class: "quiet start-reply" });
    box.element.hidden = true;
    start.hidden = Boolean(onlyFor);
    this.element = el("div", { class: "thread" }, first, this.#tucked || this.#replies, start, box.element);
  }

  add({ author, onlyFor }, reply) {
    this.#replies.append(reply);
    if (this.#tucked && [this.#starter, author.id, onlyFor].includes(state.me.id)) this.#tucked.open = true;
  }

  /** Follows what the current person can see of its messages. */
  show() {
    const seen = this.#replies.querySelectorAll(".message:not([hidden])").length;
    this.element.hidden = this.#first.hidden && !seen;
    (this.#tucked || this.#replies).hidden = !seen;
    this.#count.textContent = seen === 1 ? "1 reply" : `${seen} replies`;
  }

  /** Tucks earlier replies away, as Teams does, but never the one to `keep`. */
  fold(keep) {
    const earlier = [...this.#replies.children].filter((reply) => !reply.hidden).slice(0, -REPLIES_LEFT_OPEN);
    if (this.#tucked || earlier.length < 2 || earlier.includes(keep)) return;
    const summary = el("summary", {}, `${earlier.length} earlier replies`);
    this.#replies.prepend(el("details", {}, summary, ...earlier));
  }
}
