import { byId } from "./dom.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let chosen = null;

const isDark = () => (chosen ? chosen === "dark" : prefersDark.matches);

function show() {
  document.documentElement.style.colorScheme = chosen ?? "";
  byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
}

/** Follows the system until the button is pressed. */
export function offerThemes() {
  prefersDark.addEventListener("change", show);
  byId("theme").addEventListener("click", () => {
    chosen = isDark() ? "light" : "dark";
    show();
  });
  show();
}
