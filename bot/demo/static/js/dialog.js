import { byId } from "./dom.js";
import { render } from "./renderer.js";
import { act, state } from "./state.js";
import { hideToast, onlyFor, toast } from "./toast.js";

const dialog = byId("dialog");
const holder = byId("dialog-card");
byId("dialog-close").addEventListener("click", () => dialog.close());

/** Shows a dialog's card. `onClose` puts the focus back, as the button that opened it may be gone by then. */
export function showDialog(message, { title, card }, onClose) {
  async function onPress(button) {
    if (holder.ariaBusy) return;
    holder.ariaBusy = "true";
    try {
      const answer = await act("press", { message, button, inDialog: true });
      if (answer.kind === "toast") toast(answer.text, onlyFor(state.me));
      if (answer.kind !== "dialog") dialog.close();
      else if (dialog.open) showDialog(message, answer, onClose);
    } catch (error) {
      byId("dialog-error").textContent = error.message;
    } finally {
      holder.ariaBusy = null;
    }
  }

  byId("dialog-title").textContent = title || state.team.bot.name;
  byId("dialog-owner").textContent = onlyFor(state.me);
  byId("dialog-error").textContent = "";
  holder.replaceChildren(render(card, { me: state.me.id, onPress }));
  dialog.onclose = () => {
    if (dialog.open) return;
    holder.replaceChildren();
    onClose();
  };
  hideToast();
  if (!dialog.open) dialog.showModal();
  holder.scrollTop = 0;
  // A field at the foot of a long text must not scroll the reader past it.
  const field = holder.querySelector("textarea, input, select");
  const inView = field?.getBoundingClientRect().top < holder.getBoundingClientRect().bottom;
  (inView ? field : holder).focus({ preventScroll: true });
}
