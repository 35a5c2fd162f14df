// Each score on the page opens into the changes that made it.

// The first score on the roster that the sealed moves do not give, or nothing.
function scoreFault({ moves, names }) {
  const points = new Map();
  for (const event of moves.flatMap((move) => move.events)) {
    if (event.event === "Joined") points.set(event.person.id, 0);
    if (event.event === "SeatBound") points.set(event.person.id, points.get(event.player));
    if (event.event === "ValueChanged" && event.name === "points") points.set(event.player, event.after);
  }
  const wrong = all("[data-score]:not([data-after])").find((cell) => Number(cell.textContent) !== points.get(cell.dataset.score));
  if (!wrong) return "";
  const player = wrong.dataset.score;
  return `the page gives ${names[player]} ${wrong.textContent} points, but the moves give ${points.get(player)}.`;
}

function changeRow(change, { rolls, names }) {
  const linkTo = (id, ...words) => Object.assign(made("a", "", ...words), { href: `#${id}` });
  const roll = rolls[change.roll - 1];
  const amount = change.after - change.before;
  const causes = [
    made("span", "faint", change.turn ? `Turn ${change.turn}` : "Set-up"),
    change.rule && linkTo(`rule-${change.rule}`, `Rule ${change.rule}`),
    change.by && made("bdi", "", `adjusted by ${change.by}`),
    change.why && made("bdi", "", change.why),
    roll && linkTo(`nomic-roll-${roll.n}`, made("bdi", "", names[roll.player]), ` rolled ${roll.dice}: ${roll.faces.join(", ")}`),
  ].filter(Boolean);
  const cause = made("span", "", ...causes.flatMap((part) => [" · ", part]).slice(1));
  return made("li", "", made("b", "", amount < 0 ? `−${-amount}` : `+${amount}`), cause, made("span", "faint", `= ${change.after}`));
}

function openScores(game) {
  const dialog = document.body.appendChild(made("dialog", "sheet"));
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a, button")) && dialog.close();
  function open(cell) {
    const { score: player, after } = cell.dataset;
    const changes = game.score_changes.filter((change) => change.player === player && !(change.turn > after));
    const title = `${game.names[player]}: ${counted(Number(cell.textContent), "point")}${after ? ` after turn ${after}` : ""}`;
    const list = made("ol", "");
    for (const change of changes.reverse()) list.append(changeRow(change, game));
    if (!changes.length) list.append(made("li", "", made("b", "", 0), "Nothing has changed this score."));
    dialog.ariaLabel = title;
    dialog.replaceChildren(made("header", "", made("b", "", title), made("button", "", "Close")), list);
    dialog.showModal();
  }
  for (const cell of all("[data-score]")) {
    Object.assign(cell, { role: "button", tabIndex: 0, title: "How this score came about" });
    cell.onclick = () => open(cell);
    cell.onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open(cell));
  }
}
