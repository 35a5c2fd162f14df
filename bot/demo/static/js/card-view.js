// One of the bot's cards as the current person sees it: the shared card, or a private answer in its place.
import { showDialog } from "./dialog.js";
import { button, el } from "./dom.js";
import { render } from "./renderer.js";
import { act, state } from "./state.js";
import { complain, onlyFor, toast } from "./toast.js";

export class CardView {
  #card = el("div", { class: "card", tabindex: -1, onpointerdown: (event) => this.#hold(event) });
  #note = el("div", { class: "private-note" });
  #copies = new Map(); // each person's own copy of this card, by their id
  #drawn = "";
  #held = false;
  #message;
  #viewer;
  element = el("div", { class: "card-frame" }, this.#card, this.#note);

  show(message) {
    this.#message = message;
    const copy = this.#copy();
    // An update of the message replaces every private view of it.
    if (copy.updates !== message.updates) {
      Object.assign(copy, { updates: message.updates, refreshed: null, answered: null });
      if (message.card.refresh?.userIds?.includes(state.me.id)) this.refresh(true);
    }
    this.#draw();
  }

  async refresh(automatic) {
    const copy = this.#copy();
    const { id, updates, card } = this.#message;
    copy.waiting += 1;
    try {
      const answer = await act("press", { message: id, button: card.refresh.action, automatic });
      if (!automatic) copy.answered = null;
      if (copy.updates === updates) copy.refreshed = answer.card;
      if (answer.kind === "toast" && !automatic) toast(answer.text, onlyFor(state.me));
    } catch (error) {
      complain(error);
    }
    copy.waiting -= 1;
    this.#draw();
  }

  focus() {
    this.#card.focus({ preventScroll: true });
  }

  #copy() {
    if (!this.#copies.has(state.me.id)) this.#copies.set(state.me.id, { typed: new Map(), waiting: 0 });
    return this.#copies.get(state.me.id);
  }

  async #press(pressed) {
    const [me, copy] = [state.me, this.#copy()];
    if (copy.pressing) return;
    copy.pressing = true;
    try {
      const answer = await act("press", { message: this.#message.id, button: pressed });
      if (answer.kind === "view") copy.answered = answer.card;
      if (answer.kind === "toast") toast(answer.text, onlyFor(me));
      if (answer.kind === "dialog" && me === state.me) {
        showDialog(this.#message.id, answer, () => this.#refocus(pressed.title));
      }
      // What was sent is no longer half-typed, so the next drawing starts from the card's own values.
      if (answer.kind !== "dialog") for (const id in pressed.data) copy.typed.delete(id);
    } catch (error) {
      complain(error);
    }
    copy.pressing = false;
    this.#draw();
  }

  // A button that is redrawn between the press and the release never gets its click.
  #hold({ target, button }) {
    if (button !== 0 || !target.closest("button")) return;
    this.#held = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      this.#held = false;
      setTimeout(() => this.#draw());
    };
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { signal: listening.signal });
  }

  #draw() {
    const copy = this.#copy();
    const card = copy.answered ?? copy.refreshed ?? this.#message.card;
    const isPrivate = JSON.stringify(card.body) !== JSON.stringify(this.#message.card.body);
    const drawing = JSON.stringify([state.me.id, card, isPrivate, Boolean(copy.answered)]);
    this.element.ariaBusy = copy.waiting ? "true" : null;
    if (drawing === this.#drawn || this.#held) return;
    this.#drawn = drawing;

    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const unfolded = this.#viewer === state.me ? [...this.#card.querySelectorAll("[aria-expanded=true]")] : [];
    this.#viewer = state.me;
    const onPress = (pressed) => this.#press(pressed);
    this.#card.replaceChildren(render(card, { me: state.me.id, typed: copy.typed, onPress }));
    for (const { dataset } of unfolded) this.#control(dataset.key, "[aria-expanded=false]")?.click();
    const back = button("Back to the shared card", () => {
      copy.answered = null;
      this.#draw();
    });
    this.#note.replaceChildren(...(copy.answered ? [onlyFor(state.me), back] : [`${state.me.name}'s own view of this card`]));
    this.#note.hidden = !isPrivate;
    if (focused) this.#refocus(focused.dataset.key, focused);
  }

  #control(key, kind = "[data-key]") {
    return [...this.#card.querySelectorAll(kind)].find((control) => control.dataset.key === key);
  }

  #refocus(key, { selectionStart, selectionEnd } = {}) {
    const control = this.#control(key);
    (control ?? this.#card).focus({ preventScroll: true });
    if (selectionStart != null && control?.selectionStart != null) {
      control.setSelectionRange(selectionStart, selectionEnd);
    }
  }
}
