// Checks an exported game's seal, rolls and cups with the browser's own cryptography.
// It mirrors engine/seal.py and engine/dice/audit.py, and the tests hold them to the same results and words.
// A browser has no BLS, so the beacon's signatures are left to `pickaxe verify`.
const Checker = (() => {
  const utf8 = (text) => new TextEncoder().encode(text);
  const hex = (buffer) => [...new Uint8Array(buffer)].map((b) => b.toString(16).padStart(2, "0")).join("");
  const bytes = (hash) => Uint8Array.from(hash.match(/../g), (pair) => parseInt(pair, 16));
  const isHash = (text) => /^[0-9a-f]{64}$/.test(text);
  const framed = (fields) => utf8(fields.map((field) => `${utf8(String(field)).length}:${field},`).join(""));
  const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", data));
  const digest = (...fields) => sha256(framed(fields));

  async function keyed(secret, ...fields) {
    const hmac = { name: "HMAC", hash: "SHA-256" };
    const key = await crypto.subtle.importKey("raw", bytes(secret), hmac, false, ["sign"]);
    return crypto.subtle.sign(hmac, key, framed(fields));
  }

  const roundOf = (roll) => (roll.source === "room" ? roll.step : 0);

  class Fault extends Error {}

  function diceOf(roll) {
    const [, count, sides, plus = 0] = /^([1-9]\d*)d([1-9]\d*)([-+][1-9]\d*)?$/.exec(roll.dice) ?? [];
    const allowed = count <= 100 && sides <= 10000 && Math.abs(plus) <= 10000;
    const fits = roll.faces.length === +count && roll.faces.every((face) => face >= 1 && face <= sides);
    return allowed && fits ? { count: +count, sides: +sides, plus: +plus } : null;
  }

  async function facesOf({ count, sides }, key, ...about) {
    const faces = [];
    for (let block = 0; faces.length < count; block++) {
      const words = new DataView(await keyed(key, ...about, block));
      for (let at = 0; at < words.byteLength; at += 2) {
        const word = words.getUint16(at);
        if (word < 65536 - (65536 % sides)) faces.push((word % sides) + 1);
      }
    }
    return faces.slice(0, count);
  }

  function announce(ledger, entry) {
    const chain = ledger[entry.chain];
    const inOrder = {
      start: !chain,
      spent: chain && chain.step === chain.length && entry.anchor === chain.successor,
      restored: chain,
    };
    if (!inOrder[entry.why]) {
      throw new Fault(`roll ${entry.before} follows a new anchor that was not the one promised.`);
    }
    ledger[entry.chain] = { ...entry, step: 0, link: entry.anchor };
  }

  async function checkRoll(ledger, roll) {
    const changed = (how) => new Fault(`roll ${roll.n} was changed: ${how}.`);
    const dice = diceOf(roll);
    if (!dice) throw changed("its faces do not fit its dice");
    const shown = roll.faces.join(" ");
    if (roll.source === "chain") {
      const chain = ledger[roll.purpose === "casual" ? "casual" : "play"];
      const follows = chain && isHash(roll.link) && (await sha256(bytes(roll.link))) === chain.link;
      if (!follows || roll.step !== chain.step + 1 || roll.step > chain.length) {
        throw changed("its link is not the next one of the chain");
      }
      const due = (await facesOf(dice, roll.link, "roll", ledger.game, roll.step, ledger.salt, roll.dice)).join(" ");
      if (due !== shown) throw changed(`it shows ${shown}, but its link gives ${due}`);
      Object.assign(chain, { step: roll.step, link: roll.link });
    } else if (roundOf(roll)) {
      if (roll.step < ledger.round || !/^[0-9a-f]{96}$/.test(roll.link)) {
        throw changed("it does not carry the signature of a new round of the beacon");
      }
      Object.assign(ledger, { round: roll.step, draws: roll.step === ledger.round ? ledger.draws + 1 : 1 });
      const about = ["beacon", ledger.game, roll.step, ledger.draws, roll.dice];
      const due = (await facesOf(dice, await sha256(bytes(roll.link)), ...about)).join(" ");
      if (due !== shown) throw changed(`it shows ${shown}, but its round gives ${due}`);
    }
    const asked = [roll.n, roll.player, roll.purpose, roll.action, roll.dice, roll.comment];
    const before = [ledger.seal, ledger.game, ledger.salt];
    ledger.seal = await digest("seal", ...before, ...asked, shown, roll.source, roll.step, roll.link);
    const total = roll.faces.reduce((sum, face) => sum + face, dice.plus);
    const receipt = `${roll.n}-${ledger.seal.slice(0, 10)}`;
    if (roll.seal !== ledger.seal || roll.receipt !== receipt || roll.total !== total) {
      throw changed("it no longer matches its receipt");
    }
  }

  async function checkRolls({ rolls, dice: proof }, findings) {
    const ledger = { game: proof.game, salt: "", seal: "", round: 0 };
    for (const [index, roll] of rolls.entries()) {
      const n = index + 1;
      if (roll.n !== n) {
        const how = rolls.some((other) => other.n === n) ? "out of order" : "missing";
        throw new Fault(`roll ${n} is ${how}: roll ${roll.n} is in its place.`);
      }
      for (const entry of proof.anchors) if (entry.before === n) announce(ledger, entry);
      for (const entry of proof.salts) {
        if (entry.before === n) ledger.salt = await digest("salt", ledger.salt, entry.contribution);
      }
      await checkRoll(ledger, roll);
      if (roundOf(roll)) findings.from_beacon++;
      if (roll.source === "chain" || roundOf(roll)) findings.proved++;
      else findings.outside.push(n);
    }
    const made = `the game made ${proof.count}.`;
    if (rolls.length < proof.count) throw new Fault(`roll ${rolls.length + 1} is missing: ${made}`);
    if (rolls.length > proof.count) throw new Fault(`roll ${proof.count + 1} was added: ${made}`);
    if (ledger.seal !== proof.seal) {
      throw new Fault(`roll ${rolls.length + 1} is missing: the game's last seal is not its last roll's.`);
    }
  }

  async function checkCups({ rounds = [], dice: proof, names = {} }, findings) {
    for (const [index, round] of rounds.entries()) {
      for (const [player, faces] of Object.entries(round.revealed)) {
        const key = round.keys[player];
        const cup = [...faces].sort((a, b) => a - b).join(" ");
        const sealed = isHash(key) && hex(await keyed(key, "cup", proof.game, round.deal, player, cup));
        if (sealed !== round.commitments[player]) {
          throw new Fault(`round ${index + 1}: the cup of ${names[player] ?? player} is not the one committed at the deal.`);
        }
        findings.cups++;
      }
    }
  }

  // What held, up to the first fault.
  async function audit(game) {
    const restarts = game.dice.anchors.filter(({ why }) => why === "restored").map(({ before }) => before);
    const findings = { proved: 0, from_beacon: 0, outside: [], restarts, cups: 0, fault: "" };
    try {
      await checkRolls(game, findings);
      await checkCups(game, findings);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      findings.fault = error.message;
    }
    return findings;
  }

  // Keys go in the order of their UTF-8 bytes, which is not that of JavaScript's own strings.
  const sortable = (key) => (/[^\0-\x7f]/.test(key) ? String.fromCharCode(...utf8(key)) : key);

  function canonical(value) {
    if (Array.isArray(value)) return `[${value.map(canonical)}]`;
    if (value === null || typeof value !== "object") return JSON.stringify(value);
    const keys = Object.keys(value).sort((a, b) => (sortable(a) < sortable(b) ? -1 : 1));
    return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
  }

  // The first fault in the seal, or nothing. `moves` may still be arriving, and `seen` is given each that holds.
  async function sealFault({ moves, seal: ending }, seen = () => {}) {
    let [seal, count] = ["", 0];
    for await (const move of moves) {
      if (move.n !== ++count) return `move ${count} is missing or out of order: move ${move.n} is in its place.`;
      seal = await sha256(utf8(canonical([seal, move.n, move.at, move.format, move.events])));
      if (seal !== move.seal) return `move ${move.n} was changed: it no longer matches its seal.`;
      seen(move);
    }
    const ends = count && count === ending.count && seal === ending.seal;
    return ends ? "" : `the moves stop at ${count}, which is not where the game's seal ends.`;
  }

  return { audit, sealFault, roundOf };
})();
