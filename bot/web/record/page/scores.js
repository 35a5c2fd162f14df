// Each score on the page opens into the changes that made it.

function followScores(points, move) {
  for (const event of move.events) {
    if (event.event === "Joined") points.set(event.person.id, 0);
    if (event.event === "SeatBound") points.set(event.person.id, points.get(event.player));
    if (event.event === "ValueChanged" && event.name === "points") points.set(event.player, event.after);
  }
}

// The first score on the roster that the sealed moves do not give, or nothing.
function scoreFault(points, names) {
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

// A stretch of one player's changes, newest first, with the rolls behind them.
async function changesOf(game, player, after, before) {
  if (game.score_changes) {
    const changes = game.score_changes.filter((change) => change.player === player && !(change.turn > after));
    return { ...(await withRolls(game)), changes: changes.reverse(), before: 0 };
  }
  const query = Object.entries({ player, turn: after, before }).filter(([, value]) => value !== undefined);
  return fetched(game.older.score_changes, query);
}

function openScores(game) {
  const dialog = document.body.appendChild(made("dialog", "sheet"));
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a, header button")) && dialog.close();
  function open(cell) {
    const { score: player, after } = cell.dataset;
    const title = `${game.names[player]}: ${counted(Number(cell.textContent), "point")}${after ? ` after turn ${after}` : ""}`;
    const [list, more] = [made("ol", ""), made("button", "more", "Show earlier changes")];
    let before = game.changes_so_far || undefined;
    more.onclick = async () => {
      more.hidden = true;
      try {
        const had = list.children.length;
        while (before !== 0 && list.children.length === had && dialog.open) {
          const found = await changesOf(game, player, after, before);
          for (const change of found.changes) list.append(changeRow(change, found));
          before = found.before;
        }
        if (!list.children.length) list.append(made("li", "", made("b", "", 0), "Nothing has changed this score."));
        more.textContent = "Show earlier changes";
      } catch {
        more.textContent = NOT_FETCHED;
      }
      more.hidden = before === 0;
    };
    dialog.ariaLabel = title;
    dialog.replaceChildren(made("header", "", made("b", "", title), made("button", "", "Close")), list, more);
    dialog.showModal();
    more.onclick();
  }
  const roster = document.getElementById("roster");
  roster.addEventListener("click", ({ target }) => target.matches("[data-score]") && open(target));
  roster.onkeydown = (event) => {
    if (event.target.matches("[data-score]") && ["Enter", " "].includes(event.key)) event.preventDefault(), open(event.target);
  };
}
