// The boss of Wood 2. Each pac goes for the pellet that looks nearest as the crow flies.
// It overlooks walls, what a super pellet is worth, and what its team-mates are doing.
#include "protocol.h"

int main() {
  static Turn turn;
  while (turn.read()) {
    for (const Pac &pac : turn.mine) {
      int target = (turn.number / 8 * 37 + pac.id * 59) % maze.size;  // somewhere, if no pellet is in sight
      int nearest = kFar;
      for (int c = 0; c < maze.size; c++) {
        int distance = abs(maze.x[c] - maze.x[pac.cell]) + abs(maze.y[c] - maze.y[pac.cell]);
        if (turn.pellet[c] > 0 && distance < nearest) {
          nearest = distance;
          target = c;
        }
      }
      orderMove(pac, target);
    }
    endAnswer();
  }
}
