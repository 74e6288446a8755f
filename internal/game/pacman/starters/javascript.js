// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output with console.error; console.log is for the answer alone.
// readline() is provided, and returns the next line of input.
const readNumbers = () => readline().split(" ").map(Number);

const [width, height] = readNumbers();
const rows = Array.from({ length: height }, () => readline()); // '#' is wall, ' ' is floor

for (let turn = 0, scores; (scores = readline()); turn++) {
  const [myScore, opponentScore] = scores.split(" ").map(Number);
  const pacs = [];
  for (let count = Number(readline()); count > 0; count--) {
    const [id, mine, x, y, type, speedTurnsLeft, cooldown] = readline().split(" ");
    if (mine === "1" && type !== "DEAD") pacs.push({ id: Number(id), x: Number(x), y: Number(y) });
  }
  const pellets = Array.from({ length: Number(readline()) }, readNumbers);

  const commands = pacs.map((pac) => {
    // With no pellet in sight, wander: the target changes every eight turns.
    const leg = Math.floor(turn / 8);
    let best = { x: (leg * 13 + pac.id * 7) % width, y: (leg * 5 + pac.id * 3) % height, cost: Infinity };
    for (const [x, y, value] of pellets) {
      const cost = Math.abs(x - pac.x) + Math.abs(y - pac.y);
      if (cost < best.cost) best = { x, y, cost };
    }
    return `MOVE ${pac.id} ${best.x} ${best.y}`;
  });
  console.log(commands.join("|"));
}
