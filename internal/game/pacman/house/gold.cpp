// The boss of Gold. It estimates what the fog hides (belief.h), searches long paths for the whole
// team (planner.h), and weighs fights, ambushes and dead ends (combat.h).
// It does a fixed amount of work and draws no random numbers, so a game can be played again.
#include "combat.h"
#include "planner.h"

namespace {

constexpr int kHorizon = 16;
constexpr int kRounds = 2;
constexpr float kLostRaceShare = 0.3f;  // what a super pellet is still worth when an enemy is nearer
constexpr float kContestedLoss = 0.25f;
constexpr float kPressureFade = 0.1f;
constexpr float kDeadEndLoss = 0.33f;
// A pac is worth this many points, plus a share of those that it has yet to eat.
constexpr float kLifeBase = 2.0f;
constexpr float kLifeShare = 0.4f;

Turn turn;
Belief belief;
DeadEnds deadEnds;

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

// How near the enemies are to each cell: 0 when far away, 1 where one stands.
void measurePressure(float *pressure) {
  for (int c = 0; c < maze.size; c++) pressure[c] = 0;
  for (const Trail &trail : belief.enemies)
    for (int c = 0; trail.alive && c < maze.size; c++) pressure[c] += trail.chance[c];
  // Sweeps down the map and up again carry it far enough.
  for (int round = 0; round < 2; round++)
    for (int i = 0; i < 2 * maze.size; i++) {
      const int c = i < maze.size ? i : 2 * maze.size - 1 - i;
      for (int beside : maze.exits[c]) pressure[c] = most(pressure[c], pressure[beside] * (1 - kPressureFade));
    }
}

// What it is worth to plan on eating each cell. An enemy may get there first, and a dead end has to be walked twice.
void appraise(float *worth) {
  float pressure[kMaxCells];
  measurePressure(pressure);
  for (int c = 0; c < maze.size; c++) {
    worth[c] = belief.pellet[c] * (1 - kContestedLoss * least(pressure[c], 1.0f));
    if (deadEnds.depth[c] > 0) worth[c] *= 1 - kDeadEndLoss;
  }
  for (int super : belief.supers)
    worth[super] = kSuperPellet * (kLostRaceShare + (1 - kLostRaceShare) * chanceToArriveFirst(super));
}

float lifeWorth() {
  float left = 0;
  for (int c = 0; c < maze.size; c++) left += belief.pellet[c];
  return kLifeBase + kLifeShare * left / turn.mine.size;
}

}  // namespace

int main() {
  static Planner planner(kHorizon, kRounds);
  static Combat combat(turn, belief, deadEnds);
  while (turn.read()) {
    if (turn.number == 1) deadEnds.find();
    belief.update(turn);
    combat.beginTurn(lifeWorth());
    float worth[kMaxCells];
    appraise(worth);
    planner.play(turn, worth, [](const Pac &pac, const Action &action) { return combat.judge(pac, action); });
    endAnswer();
  }
}
