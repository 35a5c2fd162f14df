import { composer } from "./composer.js";
import { button, el } from "./dom.js";
import { act } from "./state.js";

const REPLIES_LEFT_OPEN = 1;

/** A channel's post with its replies, and a way to add one. */
export class Thread {
  #replies = el("div", { class: "replies" });

  constructor({ id, room }, first) {
    const toggle = (writing) => {
      [start.hidden, box.element.hidden] = [writing, !writing];
      (writing ? box : start).focus();
    };
    const onSend = (text) => act("post", { room, root: id, text });
    const box = composer({ label: "Reply", onSend, onCancel: () => toggle(false) });
    const start = button("Reply", () => toggle(true), { class: "quiet start-reply" });
    box.element.hidden = true;
    this.element = el("div", { class: "thread" }, first, this.#replies, start, box.element);
  }

  add(reply) {
    this.#replies.append(reply);
  }

  /** Tucks earlier replies away, as Teams does, but never the one to `keep`. */
  fold(keep) {
    const earlier = [...this.#replies.children].slice(0, -REPLIES_LEFT_OPEN);
    if (earlier.length < 2 || earlier.includes(keep)) return;
    const summary = el("summary", {}, `${earlier.length} earlier replies`);
    this.#replies.prepend(el("details", {}, summary, ...earlier));
  }
}
