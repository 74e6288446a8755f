// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with console.error.
// readline() is supplied, and returns the next line of input.

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
const BLACK = 3;

/** Reads a line and returns the integers after its first word. */
function readNumbers(): number[] {
  return readline().split(" ").slice(1).map(Number);
}

let seed = 1;

/** Returns a legal [station, ticket], or [-1, -1] if there is none. */
function randomMove(station: number, tickets: number[], police: number[]): number[] {
  const moves: number[][] = [];
  for (const [kind, to] of links[station]) {
    tickets.forEach((count, ticket) => {
      if (count > 0 && (ticket === kind || ticket === BLACK) && !police.includes(to)) moves.push([to, ticket]);
    });
  }
  seed = (seed * 48271) % 2147483647;
  return moves.length > 0 ? moves[seed % moves.length] : [-1, -1];
}

const role = readline().split(" ")[2]; // "mrx" or "police"
const [stations] = readNumbers();
const starts = readNumbers().slice(1);
const links: number[][][] = Array.from({ length: stations + 1 }, () => []); // by station: [kind of link, neighbour]
for (let [count] = readNumbers(); count > 0; count--) {
  const [kind, a, b] = readline().split(" ").map(Number);
  links[a].push([kind, b]);
  links[b].push([kind, a]);
}
console.log("ready");

for (let line = readline(); line; line = readline()) {
  const turn = Number(line.split(" ")[1]);
  const [x] = readNumbers(); // the police get 0 unless Mr. X shows himself this turn
  const log = role === "police" ? readNumbers() : []; // his ticket on each turn
  const police = readNumbers();
  const xTickets = readNumbers(); // taxi, bus, underground, black, double move
  const policeTickets = readNumbers(); // taxi, bus and underground for each officer
  readline(); // "go", or "skip" when a double move makes the police miss this turn

  const answer: number[] = [];
  if (role === "mrx") {
    answer.push(...randomMove(x, xTickets.slice(0, 4), police));
  } else {
    for (let i = 0; i < 5; i++) {
      const [to, ticket] = randomMove(police[i], policeTickets.slice(3 * i, 3 * i + 3), police);
      if (to !== -1) police[i] = to; // officers move in order
      answer.push(to, ticket);
    }
  }
  console.log(answer.join(" "));
}
