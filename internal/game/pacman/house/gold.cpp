// The boss of Gold. It estimates what the fog hides (belief.h), searches long paths for the whole
// team (planner.h), and weighs fights, ambushes and dead ends (combat.h).
// It does a fixed amount of work and draws no random numbers, so a game can be played again.
#include "combat.h"
#include "planner.h"

namespace {

constexpr int kHorizon = 16;
constexpr int kRounds = 2;
constexpr float kLostRaceShare = 0.25f;
constexpr float kLifeBase = 3.0f;
constexpr float kLifeShare = 0.4f;

Turn turn;
Belief belief;

// The chance that no enemy is nearer to a cell than all of our pacs.
float chanceToArriveFirst(int cell) {
  const unsigned char *distance = maze.distancesFrom(cell);
  int ours = kFar;
  for (const Pac &pac : turn.mine) ours = least<int>(ours, distance[pac.cell]);
  float chance = 1;
  for (const Trail &trail : belief.enemies) {
    float ahead = 0;
    for (int c = 0; trail.alive && c < maze.size; c++) ahead += distance[c] < ours ? trail.chance[c] : 0;
    chance *= most(1 - ahead, 0.0f);
  }
  return chance;
}

}  // namespace

int main() {
  static Planner planner(kHorizon, kRounds);
  static Combat combat(turn, belief);
  while (turn.read()) {
    belief.update(turn);
    float worth[kMaxCells], left = 0;
    for (int c = 0; c < maze.size; c++) left += worth[c] = belief.pellet[c];
    for (int super : belief.supers)
      worth[super] = kSuperPellet * (kLostRaceShare + (1 - kLostRaceShare) * chanceToArriveFirst(super));

    combat.beginTurn(kLifeBase + kLifeShare * left / turn.mine.size);
    planner.play(turn, worth, [](const Pac &pac, const Action &action) { return combat.judge(pac, action); });
    endAnswer();
  }
}
