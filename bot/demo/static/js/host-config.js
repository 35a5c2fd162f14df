// Teams' sizes, with colours left to the stylesheet so that a change of theme needs no redraw.
const colour = (name) => ({ default: `var(--${name})`, subtle: `var(--${name})` });

const foregroundColors = {
  default: { default: "var(--text)", subtle: "var(--subtle)" },
  dark: { default: "#242424", subtle: "#616161" },
  light: { default: "#ffffff", subtle: "#d6d6d6" },
  accent: colour("accent"),
  good: colour("good"),
  warning: colour("warning"),
  attention: colour("attention"),
};

const styles = ["default", "emphasis", "accent", "good", "warning", "attention"];
const fontSizes = { small: 12, default: 14, medium: 14, large: 18, extraLarge: 24 };
const fontWeights = { lighter: 300, default: 400, bolder: 600 };

export const hostConfig = {
  supportsInteractivity: true,
  fontTypes: {
    default: { fontFamily: "var(--font)", fontSizes, fontWeights },
    monospace: { fontFamily: "var(--monospace)", fontSizes, fontWeights },
  },
  lineHeights: { small: 16, default: 20, medium: 20, large: 24, extraLarge: 32 },
  spacing: { small: 8, default: 12, medium: 16, large: 20, extraLarge: 24, padding: 16 },
  separator: { lineThickness: 1, lineColor: "var(--line)" },
  containerStyles: Object.fromEntries(
    styles.map((style) => [
      style,
      { backgroundColor: `var(--${style}-fill)`, borderColor: "var(--edge)", foregroundColors },
    ]),
  ),
  table: { cellSpacing: 4 },
  actions: {
    maxActions: 6,
    buttonSpacing: 0,
    spacing: "default",
    actionsOrientation: "horizontal",
    actionAlignment: "left",
    allowTitleToWrap: true,
    showCard: { actionMode: "inline", inlineTopMargin: 12, style: "emphasis" },
  },
  inputs: { label: { inputSpacing: "small" }, errorMessage: { color: "attention", size: "small" } },
};
