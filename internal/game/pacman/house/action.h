// What one pac can do in one turn.
#pragma once

#include "protocol.h"

struct Action {
  enum Kind { kMove, kSpeed, kSwitch } kind;
  int start, first, second;  // its cell before the turn and after each step
  Type type;                 // its type during the steps

  // The pac as it will be on the next turn, if all goes well.
  Pac leaves(Pac pac) const {
    if (kind == kSpeed) pac.speedUp();
    if (kind == kSwitch) pac.cooldown = kCooldownTurns;
    pac.cell = second;
    pac.type = type;
    pac.tick();
    return pac;
  }

  bool collidesWith(const Action &other) const {
    return first == other.first || second == other.second || (first == other.start && other.first == start) ||
           (second == other.first && other.second == first);
  }
};

constexpr int kMaxActions = 20;  // standing, 4 single steps, 12 double steps, SPEED and 2 switches
using Actions = List<Action, kMaxActions>;

inline Actions actionsOf(const Pac &pac) {
  Actions actions;
  const int here = pac.cell;
  actions.add({Action::kMove, here, here, here, pac.type});
  for (int first : maze.exits[here]) {
    actions.add({Action::kMove, here, first, first, pac.type});
    for (int second : maze.exits[first])
      if (pac.stride() == 2 && second != here) actions.add({Action::kMove, here, first, second, pac.type});
  }
  if (pac.canUseAbility()) {
    actions.add({Action::kSpeed, here, here, here, pac.type});
    actions.add({Action::kSwitch, here, here, here, counterTo(pac.type)});
    actions.add({Action::kSwitch, here, here, here, counterTo(counterTo(pac.type))});
  }
  return actions;
}

inline void order(const Pac &pac, const Action &action) {
  if (action.kind == Action::kSpeed) orderSpeed(pac);
  else if (action.kind == Action::kSwitch) orderSwitch(pac, action.type);
  else orderMove(pac, action.second);
}
