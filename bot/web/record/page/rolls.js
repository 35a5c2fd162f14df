// The rolls are drawn from the very data that is checked, so the page can't show one roll and prove another.
const ROLLS_AT_FIRST = 12;
const UNPROVED = { room: "room roll, no proof", scribe: "Scribe's entry, no proof" };
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function rollRow(roll, names, findings) {
  const checked = findings && roll.n <= findings.proved + findings.outside.length;
  const verdict = !checked ? made("span", "tag rejected", "not checked")
    : roll.source === "chain" ? made("span", "tag adopted", "✓ proved")
    : made("span", "tag", UNPROVED[roll.source]);
  const faces = made("span", "faces", ...roll.faces.map((face) => made("span", "die", face)));
  const total = roll.faces.length === 1 && roll.total === roll.faces[0] ? "" : ` = ${roll.total}`;
  const cells = [
    [made("span", "faint", roll.n)],
    [made("bdi", "", names[roll.player] ?? "")],
    [made("span", "faint", roll.dice, " · ", made("bdi", "", roll.comment || roll.action))],
    [faces, total],
    [made("code", "", roll.receipt)],
    [verdict],
  ];
  return made("tr", "", ...cells.map((cell) => made("td", "", ...cell)));
}

function lateSalts({ rolls, dice }) {
  const first = rolls.find(({ purpose }) => purpose !== "casual")?.n ?? Infinity;
  return [...new Set(dice.salts.map(({ before }) => before))].filter((n) => n > first);
}

function verdictOf(game, findings) {
  if (!findings) return "This browser can't check rolls here. Download the JSON and run pickaxe verify on it.";
  if (findings.fault) return `The check failed: ${findings.fault}`;
  return [
    `Your browser has just proved ${findings.proved.toLocaleString("en")} of ${counted(game.rolls.length, "roll")}`,
    game.rounds ? ` and ${counted(findings.cups, "shown cup")}.` : ".",
    findings.outside.length ? ` No proof exists for ${counted(findings.outside.length, "outside roll")}.` : "",
    ...findings.restarts.map((n) => ` A new chain began at roll ${n}, as after a restored backup.`),
    ...lateSalts(game).map((n) => ` Warning: salt was added at roll ${n}, after play began.`),
  ].join("");
}

async function showRolls(panel) {
  const { names, ...game } = JSON.parse(panel.querySelector("script").textContent);
  const findings = crypto.subtle && (await Checker.audit(game));
  const verdict = panel.querySelector(".verdict");
  verdict.textContent = verdictOf(game, findings);
  if (findings) verdict.classList.add(findings.fault ? "fails" : "holds");

  const body = panel.querySelector("tbody");
  const more = made("button", "", `Show all ${game.rolls.length}`);
  const prefix = `${panel.dataset.rolls}-roll-`;
  function showNewest(wanted) {
    for (const roll of [...game.rolls].reverse().slice(body.rows.length, wanted)) {
      body.append(Object.assign(rollRow(roll, names, findings), { id: prefix + roll.n }));
    }
    more.hidden = body.rows.length === game.rolls.length;
  }
  function showLinked() {
    const n = location.hash.startsWith(`#${prefix}`) && Number(location.hash.slice(prefix.length + 1));
    if (n) showNewest(game.rolls.length - n + 3);
    for (const row of body.rows) row.classList.toggle("chosen", row.id === prefix + n);
    body.querySelector(".chosen")?.scrollIntoView({ block: "center" });
  }
  more.onclick = () => showNewest(Infinity);
  addEventListener("beforeprint", more.onclick);
  body.closest(".sheet").after(more);
  body.closest(".sheet").hidden = !game.rolls.length;
  showNewest(ROLLS_AT_FIRST);
  addEventListener("hashchange", showLinked);
  showLinked();
}

all("[data-rolls]").forEach(showRolls);
