// The boss of Silver. It plans a short path for each pac, and keeps out of reach of the stronger
// enemies that it sees. It has no idea what happens in the fog, and never hunts.
#include "memory.h"
#include "planner.h"

namespace {

constexpr int kHorizon = 9;
constexpr float kDangerCost = 20;

}  // namespace

int main() {
  static Turn turn;
  static Memory memory;
  static Planner planner(kHorizon, 1);
  while (turn.read()) {
    memory.update(turn);
    planner.play(turn, memory.pellet, [](const Pac &, const Action &action) {
      for (const Pac &enemy : turn.enemies) {
        bool inReach = maze.distance(enemy.cell, action.first) <= 1 || maze.distance(enemy.cell, action.second) <= enemy.stride();
        if (inReach && beats(enemy.type, action.type)) return -kDangerCost;
      }
      return 0.0f;
    });
    endAnswer();
  }
}
