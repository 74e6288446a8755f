// The referee: it reads botarena's messages with readline(), which is provided, and writes its own on standard output.
// To debug, console.error(...).
const { createHash } = require("crypto");

const coinCount = 11;

/** @param {object} message */
function send(message) {
  console.log(JSON.stringify(message));
}

/** @returns {any} */
function receive() {
  return JSON.parse(readline() ?? process.exit(0));
}

class Game {
  /** @param {string} seed */
  constructor(seed) {
    // All chance comes from the seed, so that a match can be repeated. Math.random takes no seed.
    const random = (/** @type {number} */ i) => createHash("sha256").update(`${seed} ${i}`).digest().readUInt32BE(0);
    this.values = Array.from({ length: coinCount }, (_, coin) => 1 + (random(coin) % 9));
    /** The coins that are left. */
    this.row = this.values.map((_, coin) => coin);
    /** @type {Map<number, number>} The seat that took each of the others. */
    this.owners = new Map();
    this.scores = [0, 0];
  }

  /** The legal answers, each with the coin that it takes. */
  moves() {
    return new Map([["LEFT", this.row[0]], ["RIGHT", this.row[this.row.length - 1]]]);
  }

  /** @param {number} seat @param {number} coin */
  take(seat, coin) {
    this.row.splice(this.row.indexOf(coin), 1);
    this.owners.set(coin, seat);
    this.scores[seat] += this.values[coin];
  }

  botInput() {
    return `${this.row.length}\n${this.row.map((coin) => this.values[coin]).join(" ")}\n`;
  }
}

/**
 * Sends a frame. A shape glides from where its id was in the last frame, and a person can click an answer.
 * @param {Game} game
 */
function draw(game) {
  const answers = new Map([...game.moves()].map(([answer, coin]) => [coin, answer]));
  const shapes = game.values.flatMap((value, coin) => {
    const owner = game.owners.get(coin);
    const place = { x: 50 + 70 * coin, y: owner === undefined ? 150 : 50 + 200 * owner };
    const fill = owner === undefined ? "muted" : `seat${owner}`;
    return [
      { type: "circle", id: `coin${coin}`, ...place, radius: 30, fill, answer: answers.get(coin) },
      { type: "text", id: `value${coin}`, ...place, text: value, fill: "surface" },
    ];
  });
  send({ type: "frame", canvas: { width: 800, height: 300 }, shapes, scores: game.scores });
}

/**
 * Returns the coin that a seat takes, or undefined if the seat has failed.
 * @param {Game} game
 * @param {number} seat
 */
function ask(game, seat) {
  send({ type: "ask", requests: [{ seat, input: game.botInput() }] });
  const [answer] = receive().answers;
  if (answer.status !== "ok") return undefined; // It ran out of time or crashed.
  const coin = game.moves().get(answer.lines[0].trim());
  if (coin === undefined) send({ type: "violation", seat, reason: "your answer must be LEFT or RIGHT" });
  return coin;
}

/** @param {string} seed */
function play(seed) {
  const game = new Game(seed);
  draw(game);
  for (let seat = 0; game.row.length > 0; seat = 1 - seat) {
    const coin = ask(game, seat);
    if (coin === undefined) {
      send({ type: "end", scores: game.scores, ranks: seat === 0 ? [2, 1] : [1, 2] });
      return;
    }
    game.take(seat, coin);
    draw(game);
  }
  send({ type: "end", scores: game.scores });
}

while (true) play(receive().seed);
