// Estimates what the fog hides: where each enemy is, and which pellets are left.
#pragma once

#include "protocol.h"

// The chance that one enemy is on each cell, and which way it is heading.
class Trail {
 public:
  Pac pac;  // as last seen, with the timers run on
  bool alive = false, visible = false;
  float chance[kMaxCells];

  void placeAt(int cell, int cameFrom) {
    forEachState([](float &mass, int) { mass = 0; });
    mass_[cell][entranceOf(cell, cameFrom)] = 1;
    normalise();
  }

  // Moves one step: seldom back, and more likely towards cells with a high appeal.
  template <class Appeal>
  void step(Appeal appeal) {
    static float moved[kMaxCells][kEntrances];
    for (int c = 0; c < maze.size; c++)
      for (int e = 0; e < kEntrances; e++) moved[c][e] = mass_[c][e] * kLinger;
    for (int c = 0; c < maze.size; c++) {
      if (chance[c] < kNegligible) continue;
      const List<int, 4> &exits = maze.exits[c];
      float weight[kEntrances] = {}, total = 0, flow[4] = {};
      for (int i = 0; i < exits.size; i++) total += weight[i] = appeal(c, exits[i]);
      for (int e = 0; e < kEntrances; e++) {
        float share = mass_[c][e] * (1 - kLinger) / (total - weight[e] * (1 - kTurnBack));
        for (int i = 0; i < exits.size; i++) flow[i] += share * weight[i] * (i == e ? kTurnBack : 1);
      }
      for (int i = 0; i < exits.size; i++) moved[exits[i]][entranceOf(exits[i], c)] += flow[i];
    }
    for (int c = 0; c < maze.size; c++)
      for (int e = 0; e < kEntrances; e++) mass_[c][e] = moved[c][e];
    normalise();
  }

  // Takes in that the enemy is on none of the cells in sight.
  void ruleOut(const bool *inSight) {
    forEachState([&](float &mass, int c) { mass *= !inSight[c]; });
    if (normalise()) return;
    // It did something unforeseen. All that is left to go by is where it was last seen.
    const unsigned char *distance = maze.distancesFrom(pac.cell);
    forEachState([&](float &mass, int c) { mass = inSight[c] ? 0 : 1.0f / (1 + distance[c] * distance[c]); });
    normalise();
  }

 private:
  static constexpr int kEntrances = 5;  // the exit by which it came in, or the last if that is unknown
  static constexpr float kLinger = 0.054f;
  static constexpr float kTurnBack = 0.048f;
  static constexpr float kNegligible = 1e-4f;

  static int entranceOf(int cell, int cameFrom) {
    for (int i = 0; i < maze.exits[cell].size; i++)
      if (maze.exits[cell][i] == cameFrom) return i;
    return kEntrances - 1;
  }

  template <class Change>
  void forEachState(Change change) {
    for (int c = 0; c < maze.size; c++)
      for (float &mass : mass_[c]) change(mass, c);
  }

  // Returns false if next to no probability was left to scale up.
  bool normalise() {
    float total = 0;
    for (int c = 0; c < maze.size; c++) {
      chance[c] = 0;
      for (float mass : mass_[c]) chance[c] += mass;
      total += chance[c];
    }
    float scale = total < kNegligible ? 0 : 1 / total;
    // Vanishing masses are dropped before they become denormal numbers, which are slow.
    forEachState([&](float &mass, int) { mass = mass < 1e-9f ? 0 : mass * scale; });
    for (int c = 0; c < maze.size; c++) chance[c] *= scale;
    return scale > 0;
  }

  float mass_[kMaxCells][kEntrances];
};

class Belief {
 public:
  Trail enemies[kMaxTeam];  // by id; with four players, the last one seen of each id
  float pellet[kMaxCells];  // the chance that an ordinary pellet is there
  List<int, 4> supers;

  void update(const Turn &turn) {
    if (turn.number == 1) begin(turn);
    else advance(turn);
    for (const Pac &dead : turn.deadEnemies) enemies[dead.id].alive = false;
    for (const Pac &enemy : turn.enemies) sight(turn, enemy);
    updateSupers(turn);
    noteSurprises(turn);
    for (int c = 0; c < maze.size; c++)
      if (turn.inSight[c] || turn.pellet[c] > 0) pellet[c] = turn.pellet[c] == 1;
    matchScores(turn);
  }

 private:
  static constexpr float kEmptyAppeal = 0.14f;
  static constexpr float kSuperAppeal = 4.3f;
  static constexpr float kSpreadFade = 0.073f;
  static constexpr int kSuperRange = 12;

  // The enemy starts as our mirror image.
  void begin(const Turn &turn) {
    for (int c = 0; c < maze.size; c++) pellet[c] = 1;
    for (const Pac &pac : turn.mine) {
      Trail &trail = enemies[pac.id];
      trail.alive = true;
      trail.pac = pac;
      trail.pac.cell = maze.mirror(pac.cell);
      trail.placeAt(trail.pac.cell, kNowhere);
      pellet[pac.cell] = pellet[trail.pac.cell] = 0;
    }
    total_ = maze.size - 2 * turn.mine.size + 4 * (kSuperPellet - 1);
  }

  // Plays the enemies' last turn as we imagine it.
  void advance(const Turn &turn) {
    int toSuper[kMaxCells];
    for (int c = 0; c < maze.size; c++) {
      toSuper[c] = kSuperRange;
      for (int super : supers) toSuper[c] = least(toSuper[c], maze.distance(super, c));
    }
    auto appeal = [&](int from, int to) { return kEmptyAppeal + pellet[to] + (toSuper[to] < toSuper[from] ? kSuperAppeal : 0); };
    for (Trail &trail : enemies) {
      if (!trail.alive) continue;
      int steps = trail.pac.stride();
      if (trail.pac.canUseAbility() && speedEvidence_ >= 0) {
        trail.pac.speedUp();
        steps = 0;
      }
      trail.pac.tick();
      trail.visible = false;
      if (steps == 2) {
        trail.step(appeal);
        eat(trail);
      }
      if (steps > 0) trail.step(appeal);
      if (isListed(turn, trail)) continue;
      trail.ruleOut(turn.inSight);
      if (steps > 0) eat(trail);
    }
  }

  static bool isListed(const Turn &turn, const Trail &trail) {
    for (const Pac &enemy : turn.enemies)
      if (enemy.id == trail.pac.id) return true;
    return false;
  }

  // A corridor is mostly eaten whole or not at all, so what we find at one end tells of the part round the corner.
  void noteSurprises(const Turn &turn) {
    for (const Pac &pac : turn.mine) pellet[pac.cell] = 0;
    for (int c = 0; c < maze.size; c++) {
      if (!turn.inSight[c] || pellet[c] == 0 || pellet[c] == 1) continue;
      const float surprise = (turn.pellet[c] > 0) - pellet[c];
      for (int beside : maze.exits[c]) spreadSurprise(turn, c, beside, surprise / most(maze.exits[c].size - 1, 1));
    }
  }

  void spreadSurprise(const Turn &turn, int from, int cell, float surprise) {
    if (turn.inSight[cell] || pellet[cell] == 0 || surprise * surprise < 0.003f) return;
    pellet[cell] = most(0.01f, least(pellet[cell] + surprise, 0.99f));
    for (int next : maze.exits[cell])
      if (next != from) spreadSurprise(turn, cell, next, surprise * (1 - kSpreadFade) / (maze.exits[cell].size - 1));
  }

  void eat(const Trail &trail) {
    for (int c = 0; c < maze.size; c++) pellet[c] *= most(1 - trail.chance[c], 0.02f);
  }

  void sight(const Turn &turn, const Pac &enemy) {
    Trail &trail = enemies[enemy.id];
    int cameFrom = kNowhere;
    for (int beside : maze.exits[enemy.cell])
      if (maze.distance(trail.pac.cell, beside) < maze.distance(trail.pac.cell, enemy.cell)) cameFrom = beside;
    trail.pac = enemy;
    trail.alive = trail.visible = true;
    trail.placeAt(enemy.cell, cameFrom);
    // One that uses SPEED whenever it can is ready on one turn in ten.
    if (turn.number > 1) speedEvidence_ += enemy.cooldown > 0 ? 1 : -2;
  }

  // A super pellet that vanishes in the fog gives away the enemy that was likeliest to be near it.
  void updateSupers(const Turn &turn) {
    for (int super : supers) {
      bool ours = false;
      for (const Pac &pac : turn.mine) ours |= maze.distance(super, pac.cell) <= 1;
      if (turn.pellet[super] > 0 || ours) continue;
      Trail *eater = nullptr;
      float likeliest = 0;
      for (Trail &trail : enemies) {
        float closeness = 0;
        for (int c = 0; trail.alive && c < maze.size; c++) closeness += trail.chance[c] / (1 + maze.distance(super, c));
        if (closeness > likeliest) {
          likeliest = closeness;
          eater = &trail;
        }
      }
      if (eater && !eater->visible) eater->placeAt(eater->pac.cell = super, kNowhere);
    }
    supers.size = 0;
    for (int c = 0; c < maze.size; c++)
      if (turn.pellet[c] == kSuperPellet) supers.add(c);
  }

  // The scores tell exactly how many pellets are left, so scale the odds of the unseen ones towards that.
  void matchScores(const Turn &turn) {
    float surplus = turn.myScore + turn.opponentScore + supers.size * kSuperPellet - total_, doubt = 1;
    for (int c = 0; c < maze.size; c++) {
      if (!turn.inSight[c]) pellet[c] = least(pellet[c], 0.995f);
      surplus += pellet[c];
      doubt += pellet[c] * (1 - pellet[c]);
    }
    float odds = most(0.5f, least(1 - surplus / doubt, 2.0f));
    for (int c = 0; c < maze.size; c++)
      if (pellet[c] > 0) pellet[c] = most(pellet[c] * odds / (pellet[c] * odds + 1 - pellet[c]), 0.001f);
  }

  int total_;
  int speedEvidence_ = 0;  // at least 0 while the opponent seems to use SPEED
};
