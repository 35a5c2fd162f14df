// Draws a card with Microsoft's renderer, set up to behave as Teams does.
import { mention } from "./dom.js";
import { hostConfig } from "./host-config.js";
import { forThisScreen } from "./teams-elements.js";

const { AdaptiveCard, HostConfig, SerializationContext, Versions } = AdaptiveCards;
const host = new HostConfig(hostConfig);

// Teams takes bold, italic, lists and links, and no other Markdown.
const markdown = markdownit("zero").enable(["emphasis", "list", "link", "escape", "entity", "newline"]);
AdaptiveCard.onProcessMarkdown = (text, result) => {
  result.outputHtml = markdown.render(text);
  result.didProcess = true;
};

/** The parsed card, and all that the renderer finds wrong with it. */
export function parse(json) {
  const card = new AdaptiveCard();
  const declared = Versions[`v${json.version}`.replace(".", "_")];
  const context = new SerializationContext(declared?.compareTo(Versions.v1_5) < 0 ? declared : Versions.v1_5);
  card.hostConfig = host;
  card.parse(json, context);
  const events = Array.from({ length: context.eventCount }, (_, index) => context.getEventAt(index));
  events.push(...card.validateProperties().validationEvents);
  return { card, problems: events.map((event) => event.message) };
}

/** `typed` maps input ids to what was entered. It is read now, and kept up to date. */
export function render(json, { me, typed = new Map(), onPress }) {
  const { card } = parse(withValues(json, typed));
  card.onInputValueChanged = (input) => typed.set(input.id, input.value ?? "");
  card.onExecuteAction = (action) => {
    const type = action.getJsonTypeName();
    if (type === "Action.OpenUrl") openLink(action.url);
    else if (type === "Action.Execute" || type === "Action.Submit") {
      onPress({ type, id: action.id, title: action.title, verb: action.verb, data: action.data ?? {} });
    }
  };
  card.onAnchorClicked = (_, anchor) => {
    openLink(anchor.href);
    return true;
  };
  const element = card.render();
  element.removeAttribute("tabindex");
  // Inputs under an unfolding button are not drawn until it is clicked.
  card.onInlineCardExpanded = () => nameControls(card);
  nameControls(card);
  drawMentions(element, json.msteams?.entities ?? [], me);
  return element;
}

/** What a control is called outlives a redraw, so focus can return to it. */
function nameControls(card) {
  for (const input of card.getAllInputs()) {
    for (const control of input.renderedElement?.querySelectorAll("input, textarea, select") ?? []) {
      control.dataset.key = `${input.id} ${["radio", "checkbox"].includes(control.type) ? control.value : ""}`;
    }
  }
  for (const control of card.renderedElement.querySelectorAll("button")) control.dataset.key = control.textContent;
}

function openLink(url) {
  if (/^https?:/i.test(url)) window.open(url, "_blank", "noopener");
}

function withValues(node, typed) {
  if (Array.isArray(node)) return node.map((item) => withValues(item, typed));
  if (node === null || typeof node !== "object") return node;
  if (node.type?.startsWith?.("Input.") && typed.has(node.id)) {
    const value = typed.get(node.id);
    const offered = !node.choices || node.isMultiSelect || node.choices.some((choice) => choice.value === value);
    return offered ? { ...node, value: value === "" ? undefined : value } : node;
  }
  return Object.fromEntries(Object.entries(forThisScreen(node)).map(([key, value]) => [key, withValues(value, typed)]));
}

/** A tag becomes a mention only in Markdown text, and only if the card has an entity for it. */
function drawMentions(element, entities, me) {
  const people = new Map(entities.map((entity) => [entity.text, entity.mentioned]));
  for (const block of element.querySelectorAll(".ac-textBlock, .ac-textBlock *")) {
    for (const node of [...block.childNodes].filter((child) => child instanceof Text)) {
      const parts = node.data.split(/(<at>.*?<\/at>)/);
      const draw = (part) => (people.has(part) ? mention(part.slice(4, -5), people.get(part).id === me) : part);
      node.replaceWith(...parts.map(draw));
    }
  }
}
