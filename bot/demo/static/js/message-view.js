import { avatar } from "./avatar.js";
import { CardView } from "./card-view.js";
import { composer } from "./composer.js";
import { button, el, mention } from "./dom.js";
import { act, isSeen, state } from "./state.js";
import { complain, onlyFor } from "./toast.js";

const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });

export class MessageView {
  #status = el("span", { class: "status" });
  #tools = el("span", { class: "tools" });
  #body = el("div", { class: "body" });
  #drawn = "";
  #editor;
  card = new CardView();

  constructor({ id, author, at }) {
    const time = el("time", { datetime: at }, clock.format(new Date(at)));
    const byline = el("span", { id: `by-${id}` }, el("b", {}, author.name), " ", time);
    const header = el("header", {}, byline, this.#status, this.#tools);
    const attributes = { class: "message", tabindex: -1, "aria-labelledby": byline.id };
    this.element = el("article", attributes, avatar(author), header, this.#body);
  }

  show(message) {
    const drawing = `${state.me.id} ${message.revision} ${Boolean(this.#editor)}`;
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.message = message;
    this.element.hidden = !isSeen(message);
    if (this.element.hidden) return this.#body.replaceChildren();
    this.element.classList.toggle("targeted", Boolean(message.onlyFor));
    const mine = message.author.id === state.me.id;
    this.element.classList.toggle("mine", mine);
    const changed = message.updates && !message.deleted ? (message.card ? "Updated" : "Edited") : "";
    this.#status.textContent = message.onlyFor ? onlyFor(state.me) : changed;
    this.#tools.replaceChildren(...(message.deleted || this.#editor ? [] : this.#toolsFor(message, mine)));

    if (message.deleted) this.#hold(el("p", { class: "deleted" }, "This message has been deleted."));
    else if (this.#editor) this.#hold(this.#editor.element);
    else if (message.card) {
      this.#hold(this.card.element);
      this.card.show(message);
    } else {
      const draw = (piece) => (piece.id ? mention(piece.name, piece.id === state.me.id) : piece);
      const files = message.files.map((name) => el("span", { class: "file" }, name));
      this.#hold(el("p", {}, message.onlyFor && "/", ...message.pieces.map(draw), ...files));
    }
  }

  // Putting an element back where it already is would drop its focus.
  #hold(element) {
    if (this.#body.firstChild !== element) this.#body.replaceChildren(element);
  }

  #toolsFor(message, mine) {
    if (message.card?.refresh) return [button("Refresh", () => this.card.refresh(false))];
    const remove = () => act("delete", { message: message.id }).then(() => this.element.focus(), complain);
    return mine && !message.onlyFor ? [button("Edit", () => this.#edit()), button("Delete", remove)] : [];
  }

  #edit() {
    const onCancel = () => {
      this.#editor = null;
      this.show(this.message);
      this.element.focus();
    };
    const onSend = (text) => act("edit", { message: this.message.id, text }).then(onCancel);
    this.#editor = composer({ label: "Edit your post", text: this.message.typed, onSend, onCancel });
    this.show(this.message);
    this.#editor.focus();
  }
}
