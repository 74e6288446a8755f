// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output with console.error; console.log is for the answer alone.
// readline() is provided, and returns the next line of input.
interface Pac { id: number; x: number; y: number }
interface Pellet { x: number; y: number; value: number }

const readNumbers = (): number[] => readline().split(" ").map(Number);

const [width, height] = readNumbers();
const rows: string[] = Array.from({ length: height }, () => readline()); // '#' is wall, ' ' is floor

function command(pac: Pac, pellets: Pellet[], turn: number): string {
  const cost = (pellet: Pellet) => Math.abs(pellet.x - pac.x) + Math.abs(pellet.y - pac.y);
  if (pellets.length > 0) {
    const { x, y } = pellets.reduce((best, pellet) => (cost(pellet) < cost(best) ? pellet : best));
    return `MOVE ${pac.id} ${x} ${y}`;
  }
  // Wander: the target changes every eight turns.
  const leg = Math.floor(turn / 8);
  return `MOVE ${pac.id} ${(leg * 13 + pac.id * 7) % width} ${(leg * 5 + pac.id * 3) % height}`;
}

for (let turn = 0, scores: string; (scores = readline()); turn++) {
  const [myScore, opponentScore] = scores.split(" ").map(Number);
  const pacs: Pac[] = [];
  for (let count = Number(readline()); count > 0; count--) {
    const [id, mine, x, y, type, speedTurnsLeft, cooldown] = readline().split(" ");
    if (mine === "1" && type !== "DEAD") pacs.push({ id: Number(id), x: Number(x), y: Number(y) });
  }
  const pellets = Array.from({ length: Number(readline()) }, readNumbers).map(([x, y, value]) => ({ x, y, value }));
  console.log(pacs.map((pac) => command(pac, pellets, turn)).join("|"));
}
