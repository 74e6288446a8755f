// The boss of Wood 2. Each pac walks to its nearest pellet.
// It overlooks what a super pellet is worth, and what its team-mates are doing.
#include "protocol.h"

constexpr int kPatience = 3;

int main() {
  static Turn turn;
  int stoodOn[kMaxTeam] = {}, stuckFor[kMaxTeam] = {};
  while (turn.read()) {
    for (const Pac &pac : turn.mine) {
      stuckFor[pac.id] = pac.cell == stoodOn[pac.id] ? stuckFor[pac.id] + 1 : 0;
      stoodOn[pac.id] = pac.cell;
      // It strolls off when it has been blocked for long or sees no pellet.
      int target = (turn.number / 8 * 37 + pac.id * 59) % maze.size;
      int nearest = stuckFor[pac.id] < kPatience + pac.cell % 2 ? kFar : 0;
      for (int c = 0; c < maze.size; c++) {
        if (turn.pellet[c] > 0 && maze.distance(pac.cell, c) < nearest) {
          nearest = maze.distance(pac.cell, c);
          target = c;
        }
      }
      orderMove(pac, target);
    }
    endAnswer();
  }
}
