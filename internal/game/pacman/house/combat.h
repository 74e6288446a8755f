// Weighs what an action risks and threatens, in points.
#pragma once

#include "action.h"
#include "belief.h"

// The parts of the maze that have only one way out.
class DeadEnds {
 public:
  int depth[kMaxCells];   // steps to the nearest cell on a loop; 0 outside dead ends
  int mouth[kMaxCells];   // that cell
  int beyond[kMaxCells];  // the longest walk further in

  // Peels the maze from its tips inwards until only loops are left.
  void find() {
    int ways[kMaxCells], outward[kMaxCells];
    List<int, kMaxCells> peeled;
    for (int c = 0; c < maze.size; c++) {
      mouth[c] = outward[c] = c;
      if ((ways[c] = maze.exits[c].size) == 1) peeled.add(c);
    }
    for (int i = 0; i < peeled.size; i++) {
      int c = peeled[i];
      ways[c] = 0;
      for (int next : maze.exits[c]) {
        if (ways[next] == 0) continue;
        outward[c] = next;
        beyond[next] = most(beyond[next], beyond[c] + 1);
        if (--ways[next] == 1) peeled.add(next);
      }
    }
    for (int i = peeled.size - 1; i >= 0; i--) {
      int c = peeled[i];
      depth[c] = depth[outward[c]] + 1;
      mouth[c] = mouth[outward[c]];
    }
  }

  // Whether a hunter can close the way out before its prey gets there.
  bool traps(int hunter, int prey) const {
    if (depth[prey] == 0) return false;
    bool sameDeadEnd = mouth[hunter] == mouth[prey];
    return sameDeadEnd ? depth[hunter] < depth[prey] : maze.distance(mouth[prey], hunter) <= depth[prey];
  }
};

class Combat {
 public:
  Combat(const Turn &turn, const Belief &belief, const DeadEnds &deadEnds) : turn_(turn), belief_(belief), deadEnds_(deadEnds) {}

  // lifeWorth is what one pac is worth for the rest of the game.
  void beginTurn(float lifeWorth) { lifeWorth_ = lifeWorth; }

  float judge(const Pac &pac, const Action &action) const {
    float score = 0;
    for (const Pac &enemy : turn_.enemies) score += duel(action, enemy) + chase(pac, action, enemy) + race(pac, action, enemy);
    for (const Trail &trail : belief_.enemies)
      if (trail.alive) score -= lifeWorth_ * lurkingRisk(pac, action, trail);
    return score;
  }

 private:
  static constexpr float kKillShare = 0.6f;
  static constexpr float kBlockCost = 0.82f;
  static constexpr float kAmbushRisk = 0.69f;
  static constexpr float kTrapRisk = 0.24f;
  static constexpr float kChaseShare = 0.43f;
  static constexpr float kOutrunShare = 0.38f;
  static constexpr float kOutrunRisk = 0.21f;

  // The worst that an enemy in sight can do to the action this turn.
  float duel(const Action &action, const Pac &enemy) const {
    if (maze.distance(enemy.cell, action.start) > 4) return 0;
    float worst = kKillShare * lifeWorth_;
    for (const Action &reply : actionsOf(enemy)) {
      if (!action.collidesWith(reply)) worst = least(worst, 0.0f);
      else if (beats(reply.type, action.type)) return -lifeWorth_;
      else if (!beats(action.type, reply.type)) worst = -kBlockCost;
    }
    return worst;
  }

  // Rewards closing in on a weaker enemy that is cornered and cannot switch in time.
  float chase(const Pac &pac, const Action &action, const Pac &enemy) const {
    if (!beats(action.type, enemy.type) || !deadEnds_.traps(action.second, enemy.cell)) return 0;
    int steps = maze.distance(enemy.cell, action.second) + deadEnds_.beyond[enemy.cell];
    int fastTurns = action.kind == Action::kSpeed ? kSpeedTurns - 1 : most(pac.speedTurns - 1, 0);
    int turns = most(steps - fastTurns, (steps + 1) / 2);
    return turns < enemy.cooldown ? kChaseShare * lifeWorth_ * (1 + 2.0f / (1 + steps)) : 0;
  }

  // Looks past this turn: a stronger pac that is faster catches up even in the open.
  float race(Pac pac, const Action &action, Pac enemy) const {
    pac = action.leaves(pac);
    enemy.tick();
    const int gap = maze.distance(enemy.cell, action.second);
    if (runsDown(pac, enemy, gap + 1)) return kOutrunShare * lifeWorth_;
    return runsDown(enemy, pac, gap - 1) ? -kOutrunRisk * lifeWorth_ : 0;
  }

  // Whether the hunter closes a gap before its prey can use an ability.
  static bool runsDown(Pac hunter, Pac prey, int gap) {
    if (!beats(hunter.type, prey.type)) return false;
    for (; prey.cooldown > 0; hunter.tick(), prey.tick()) {
      const bool speedsUp = hunter.canUseAbility();
      if (speedsUp) hunter.speedUp();
      gap += prey.stride() - (speedsUp ? 0 : hunter.stride());
      if (gap <= 0) return true;
    }
    return false;
  }

  // The chance of meeting a stronger enemy in the fog, or of being cornered by one later.
  float lurkingRisk(const Pac &pac, const Action &action, const Trail &trail) const {
    if (!beats(trail.pac.type, action.type)) return 0;
    const unsigned char *toFirst = maze.distancesFrom(action.first), *toSecond = maze.distancesFrom(action.second);
    const int cooldown = action.kind == Action::kMove ? pac.cooldown : kCooldownTurns;
    float risk = 0;
    for (int c = 0; c < maze.size; c++) {
      if (trail.chance[c] < 0.001f) continue;
      if (!trail.visible && (toFirst[c] <= 1 || toSecond[c] <= trail.pac.stride())) risk += trail.chance[c] * kAmbushRisk;
      else if (cooldown > toSecond[c] / trail.pac.stride() && deadEnds_.traps(c, action.second)) risk += trail.chance[c] * kTrapRisk;
    }
    return risk;
  }

  const Turn &turn_;
  const Belief &belief_;
  const DeadEnds &deadEnds_;
  float lifeWorth_ = 0;
};
