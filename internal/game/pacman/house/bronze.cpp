// The boss of Bronze. It forages like Wood 1's, uses SPEED whenever it can, and answers
// a stronger enemy by switching or by keeping out of its way.
#include "forage.h"

namespace {

// Returns an enemy that could eat the pac this turn, if there is one in sight.
const Pac *threatTo(const Pac &pac, const Turn &turn) {
  for (const Pac &enemy : turn.enemies)
    if (beats(enemy.type, pac.type) && maze.distance(pac.cell, enemy.cell) <= enemy.stride()) return &enemy;
  return nullptr;
}

}  // namespace

int main() {
  static Turn turn;
  static Forager forager;
  while (turn.read()) {
    forager.beginTurn(turn);
    for (const Pac &pac : turn.mine)
      for (const Pac &enemy : turn.enemies)
        if (beats(enemy.type, pac.type) && maze.distance(pac.cell, enemy.cell) <= 3)
          for (int beside : maze.exits[enemy.cell]) forager.avoid(beside);

    for (const Pac &pac : turn.mine) {
      if (!pac.canUseAbility()) forager.move(pac);
      else if (const Pac *threat = threatTo(pac, turn)) orderSwitch(pac, counterTo(threat->type));
      else orderSpeed(pac);
    }
    endAnswer();
  }
}
