// Searches paths for the whole team. A pellet is worth less the later it is reached, and counts
// only for the pac that reaches it first. Each pac in turn takes its best path given the others',
// and further rounds let the early choosers adapt to the late ones.
#pragma once

#include "action.h"

class Planner {
 public:
  // horizon is the length of a path in steps, at most kMaxHorizon.
  Planner(int horizon, int rounds) : horizon_(horizon), rounds_(rounds) {
    pull_[0] = kPull;
    for (int distance = 1; distance <= kFar; distance++) pull_[distance] = pull_[distance - 1] * (1 - kPullFade);
  }

  // Orders every pac. worth is the value of each cell, and judge(pac, action) adds
  // whatever else speaks for or against an action, in points.
  template <class Judge>
  void play(const Turn &turn, const float *worth, Judge judge) {
    Actions actions[kMaxTeam];
    float opinion[kMaxTeam][kMaxActions];
    for (int i = 0; i < turn.mine.size; i++) {
      const Pac &pac = turn.mine[i];
      actions[i] = actionsOf(pac);
      for (int a = 0; a < actions[i].size; a++) opinion[i][a] = judge(pac, actions[i][a]) + habit(turn, pac, actions[i][a]);
      plans_[i].chosen = false;
    }
    for (int round = 0; round < rounds_; round++)
      for (int i = 0; i < turn.mine.size; i++) {
        plans_[i].chosen = false;
        noteClaims(turn, worth);
        plans_[i] = bestPlan(turn, turn.mine[i], actions[i], opinion[i]);
      }
    for (int i = 0; i < turn.mine.size; i++) {
      order(turn.mine[i], plans_[i].action);
      lastAction_[turn.mine[i].id] = plans_[i].action;
    }
  }

 private:
  static constexpr int kMaxHorizon = 24;
  static constexpr float kImpatience = 0.18f;  // what a pellet loses of its worth for each turn of waiting
  static constexpr float kPull = 0.15f;      // draws a pac towards rich parts of the map beyond the horizon
  static constexpr float kPullFade = 0.073f;
  static constexpr float kSpeedBonus = 0.54f;
  static constexpr float kSwitchCost = 2.1f;  // it gives up a SPEED
  static constexpr float kBlockedCost = 3.3f;
  static constexpr float kCollisionCost = 8.0f;

  struct Stop { int cell; float weight; };
  using Path = List<Stop, kMaxHorizon + 2>;  // it begins with two stops even if the pac stands still
  struct Plan { bool chosen; Action action; Path path; };
  struct Slot { float weight; bool isSecondStep; };

  float habit(const Turn &turn, const Pac &pac, const Action &action) const {
    if (action.kind != Action::kMove) return action.kind == Action::kSpeed ? kSpeedBonus : -kSwitchCost;
    // After a block, giving way on only some turns keeps two equal bots from mirroring each other for ever.
    const Action &last = lastAction_[pac.id];
    bool blocked = last.first != last.start && last.start == pac.cell;
    return blocked && action.first == last.first && (turn.number + pac.cell) % 3 != 0 ? -kBlockedCost : 0;
  }

  void noteClaims(const Turn &turn, const float *worth) {
    for (int c = 0; c < maze.size; c++) {
      worth_[c] = worth[c];
      claim_[c] = 0;
    }
    for (int i = 0; i < turn.mine.size; i++)
      if (plans_[i].chosen)
        for (const Stop &stop : plans_[i].path) claim_[stop.cell] = most(claim_[stop.cell], stop.weight);
  }

  Plan bestPlan(const Turn &turn, const Pac &pac, const Actions &actions, const float *opinion) {
    Plan best = {};
    float bestScore = 0;
    for (int a = 0; a < actions.size; a++) {
      const Action &action = actions[a];
      float score = opinion[a] + pullAt(action.second) + searchAfter(pac, action);
      for (int i = 0; i < turn.mine.size; i++)
        if (plans_[i].chosen && action.collidesWith(plans_[i].action)) score -= kCollisionCost;
      if (!best.chosen || score > bestScore) {
        best = {true, action, bestPath_};
        bestScore = score;
      }
    }
    return best;
  }

  float pullAt(int cell) const {
    const unsigned char *distance = maze.distancesFrom(cell);
    float pull = 0;
    for (int c = 0; c < maze.size; c++) pull += claim_[c] > 0 ? 0 : worth_[c] * pull_[distance[c]];
    return pull;
  }

  // Finds the best path that begins with an action, leaves it in bestPath_ and returns its value.
  float searchAfter(const Pac &pac, const Action &action) {
    schedule(pac, action);
    path_.size = 0;
    bestValue_ = -1;
    float firstWorth = worth_[action.first], secondWorth = worth_[action.second];
    float value = enter(action.first, 1);
    value += enter(action.second, 1);
    // A pac that has moved goes on ahead: turning straight back is for dead ends and super pellets.
    int behind = action.second != action.first ? action.first : action.start;
    extend(action.second, secondWorth > 1 ? kNowhere : behind, 0, value);
    worth_[action.second] = secondWorth;
    worth_[action.first] = firstWorth;
    return bestValue_;
  }

  // Works out when the steps after this turn will be taken, if the pac uses SPEED whenever it can.
  void schedule(Pac pac, const Action &action) {
    slots_.size = 0;
    const int steps = horizon_ - (action.first != action.start) - (action.second != action.first);
    float weight = 1;
    for (pac = action.leaves(pac); slots_.size < steps; pac.tick()) {
      weight *= 1 - kImpatience;
      if (pac.canUseAbility()) pac.speedUp();
      else
        for (int step = 0; step < pac.stride() && slots_.size < steps; step++) slots_.add({weight, step == 1});
    }
  }

  // Adds a cell to the path and eats it; the caller puts its worth back.
  float enter(int cell, float weight) {
    float gain = worth_[cell] * most(weight - claim_[cell], 0.0f);
    worth_[cell] = 0;
    path_.add({cell, weight});
    return gain;
  }

  void extend(int cell, int behind, int slot, float value) {
    const List<int, 4> &exits = maze.exits[cell];
    // One MOVE cannot lead out and back, so turning round in mid-turn loses the second step.
    if (exits.size == 1 && slot < slots_.size && slots_[slot].isSecondStep) slot++;
    if (slot == slots_.size) {
      if (value > bestValue_) {
        bestValue_ = value;
        bestPath_ = path_;
      }
      return;
    }
    for (int next : exits) {
      if (next == behind && exits.size > 1) continue;
      float worth = worth_[next];
      float gain = enter(next, slots_[slot].weight);
      extend(next, worth > 1 ? kNowhere : cell, slot + 1, value + gain);
      worth_[next] = worth;
      path_.size--;
    }
  }

  const int horizon_, rounds_;
  float pull_[kFar + 1];
  Plan plans_[kMaxTeam];
  Action lastAction_[kMaxTeam] = {};

  // The state of one pac's search. claim_ is the weight with which a team-mate reaches each cell.
  float worth_[kMaxCells], claim_[kMaxCells];
  List<Slot, kMaxHorizon> slots_;
  Path path_, bestPath_;
  float bestValue_;
};
