// The rolls are drawn from the very data that is checked, so the page can't show one roll and prove another.
const ROLLS_AT_FIRST = 12;
const UNPROVED = { room: "room roll, no proof", scribe: "Scribe's entry, no proof" };
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function roundLink(roll, { beacon }) {
  const words = `drand round ${roll.step}${roll.beacon?.key === beacon.key ? "" : " (a stand-in's)"}`;
  return Object.assign(made("a", "", words), { href: beacon.address + roll.step, rel: "noreferrer" });
}

function rollRow(roll, game, findings) {
  const checked = findings && roll.n <= findings.proved + findings.outside.length;
  const verdict = !checked ? made("span", "tag rejected", "not checked")
    : roll.source === "chain" ? made("span", "tag adopted", "✓ proved")
    : Checker.roundOf(roll) ? roundLink(roll, game)
    : made("span", "tag", UNPROVED[roll.source]);
  const faces = made("span", "faces", ...roll.faces.map((face) => made("span", "die", face)));
  const total = roll.faces.length === 1 && roll.total === roll.faces[0] ? "" : ` = ${roll.total}`;
  const cells = [
    [made("span", "faint", roll.n)],
    [made("bdi", "", game.names[roll.player] ?? "")],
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

const hasForeignKey = ({ rolls, beacon }) => rolls.some((roll) => Checker.roundOf(roll) && roll.beacon?.key !== beacon.key);
const receiptOf = (move) => `m${move.n}-${move.seal.slice(0, 16)}`;

const hasScores = (game) => Boolean(game.score_changes ?? game.older?.score_changes);

async function showSeal(panel, game, moves = game.moves) {
  const verdict = panel.querySelector("[role=status]");
  if (!crypto.subtle) return verdict.replaceChildren("This browser can't check the seal here.");
  const [receipts, points] = [[], new Map()];
  const broken = await Checker.sealFault({ moves, seal: game.seal }, (move) => {
    receipts.push(receiptOf(move));
    if (hasScores(game)) followScores(points, move);
    if (move.n % 500 === 0) verdict.textContent = `Checking the seal… move ${move.n.toLocaleString("en")}`;
  });
  const fault = broken || (hasScores(game) ? scoreFault(points, game.names) : "");
  const scores = hasScores(game) ? ", and that the roster's scores follow from them" : "";
  verdict.classList.add(fault ? "broken" : "whole");
  if (fault) return verdict.replaceChildren(`The seal is broken: ${fault}`);
  const last = made("code", "", receipts.at(-1));
  verdict.replaceChildren(`Your browser has just checked the seal over ${counted(receipts.length, "move")}${scores}. It ends at `, last, ".");
  const input = panel.querySelector("input");
  input.hidden = false;
  input.oninput = () => {
    const [wanted, n] = /m(\d+)-[0-9a-f]{16}/.exec(input.value.toLowerCase()) ?? [];
    const answer = receipts[n - 1] === wanted ? `✓ That card vouches for this record up to move ${n}.` : n > receipts.length ? `✗ This record stops at move ${receipts.length}. If that card is newer than this page, reload it.`
      : "✗ No move of this record has that seal.";
    panel.querySelector(".answer").textContent = wanted ? answer : input.value && "A seal looks like the one above.";
  };
}

// The moves outweigh all the rest, so each is checked as it arrives and then let go.
async function* movesFrom(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(NOT_FETCHED);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

function offerSeal(panel, game) {
  const [verdict, button] = panel.querySelectorAll("[role=status], button");
  verdict.textContent = `This record is sealed over ${counted(game.seal.count, "move")}. Your browser can check that.`;
  button.hidden = false;
  button.onclick = async () => {
    button.hidden = true;
    verdict.textContent = "Checking the seal…";
    try {
      // Play may have gone on since the page was drawn.
      await showSeal(panel, game, movesFrom(`${game.older.moves}&before=${game.seal.count}`));
    } catch {
      verdict.textContent = "The moves could not be fetched. Try again or, if this link has expired, get a new one.";
      button.hidden = false;
    }
  };
}

async function withRolls(game) {
  return game.rolls ? game : Object.assign(game, await fetched(game.older.rolls));
}

function verdictOf(game, findings) {
  if (!findings) return "This browser can't check rolls here. Download the JSON and run pickaxe verify on it.";
  if (findings.fault) return `The check failed: ${findings.fault}`;
  const own = findings.proved - findings.from_beacon;
  const cups = game.rounds ? ` and ${counted(findings.cups, "shown cup")}` : "";
  const proved = own || !findings.from_beacon ? `Your browser has just proved ${own.toLocaleString("en")} of ${counted(game.rolls.length, "roll")}${cups}.` : "";
  return [
    proved,
    findings.from_beacon ? `${proved ? " It has" : "Your browser has just"} redone ${counted(findings.from_beacon, "roll")} from the beacon's rounds, whose signatures only pickaxe verify checks.` : "",
    hasForeignKey(game) ? " WARNING: this game did not use the drand beacon's key. A stand-in could choose its rolls." : "",
    findings.outside.length ? ` No proof exists for ${counted(findings.outside.length, "outside roll")}.` : "",
    ...findings.restarts.map((n) => ` A new chain began at roll ${n}, as after a restored backup.`),
    ...lateSalts(game).map((n) => ` Warning: salt was added at roll ${n}, after play began.`),
  ].join("");
}

function showProofs(panel) {
  const game = JSON.parse(panel.querySelector("script").textContent);
  if (hasScores(game)) openScores(game);
  else for (const cell of panel.dataset.rolls === "nomic" ? all("[data-score]") : []) cell.replaceWith(cell.textContent);
  if (game.seal) (game.moves ? showSeal : offerSeal)(document.querySelector(`[data-seal=${panel.dataset.rolls}]`), game);
  (game.rolls ? showRolls : offerRolls)(panel, game);
}

// A long game's rolls are fetched when someone asks, or follows a link to one.
function offerRolls(panel, game) {
  const [verdict, button] = [panel.querySelector(".verdict"), made("button", "", "Check the rolls")];
  const follow = () => !button.hidden && location.hash.startsWith(`#${panel.dataset.rolls}-roll-`) && button.onclick();
  verdict.textContent = `This game has had ${counted(game.dice.count, "roll")}. Your browser can fetch and check them.`;
  verdict.after(button);
  button.onclick = async () => {
    button.hidden = true;
    verdict.textContent = "Checking the rolls…";
    panel.scrollIntoView({ block: "nearest" });
    try {
      await withRolls(game);
    } catch {
      verdict.textContent = NOT_FETCHED;
      button.hidden = false;
      return;
    }
    await showRolls(panel, game);
  };
  addEventListener("hashchange", follow);
  follow();
}

async function showRolls(panel, game) {
  const findings = crypto.subtle && (await Checker.audit(game));
  const verdict = panel.querySelector(".verdict");
  verdict.textContent = verdictOf(game, findings);
  if (findings) verdict.classList.add(findings.fault || hasForeignKey(game) ? "fails" : "holds");

  const body = panel.querySelector("tbody");
  const more = made("button", "", `Show all ${game.rolls.length}`);
  const prefix = `${panel.dataset.rolls}-roll-`;
  function showNewest(wanted) {
    for (const roll of [...game.rolls].reverse().slice(body.rows.length, wanted)) {
      body.append(Object.assign(rollRow(roll, game, findings), { id: prefix + roll.n }));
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

all("[data-rolls]").forEach(showProofs);
