// Sends each pac to a pellet of its own, by the real length of the way there.
#pragma once

#include "memory.h"

class Forager {
 public:
  void beginTurn(const Turn &turn) {
    memory_.update(turn);
    for (int c = 0; c < maze.size; c++) taken_[c] = avoided_[c] = false;
    for (const Pac &pac : turn.mine) avoided_[pac.cell] = true;
    for (const Pac &enemy : turn.enemies) avoided_[enemy.cell] = true;
    // Two pacs that want the same cell would block each other for ever, so give way now and then.
    for (const Pac &pac : turn.mine)
      if (stoodOn_[pac.id] == pac.cell && (turn.number + pac.cell) % 2 == 0) avoided_[wanted_[pac.id]] = true;
  }

  void avoid(int cell) { avoided_[cell] = true; }

  void move(const Pac &pac) {
    int first = stepToPellet(pac.cell);
    avoid(first);
    int target = pac.stride() == 2 ? stepToPellet(first) : first;
    avoid(target);
    stoodOn_[pac.id] = pac.cell;
    wanted_[pac.id] = first;
    orderMove(pac, target);
  }

 private:
  // Returns the first step towards the best pellet that can be reached without touching an avoided cell.
  int stepToPellet(int start) {
    struct Visit { int cell, firstStep, distance; };
    List<Visit, kMaxCells> queue;
    bool visited[kMaxCells] = {};
    visited[start] = true;
    queue.add({start, start, 0});
    Visit best = queue[0];
    float bestAppeal = 0;
    for (int i = 0; i < queue.size; i++) {
      const Visit visit = queue[i];
      float appeal = i == 0 || taken_[visit.cell] ? 0 : memory_.pellet[visit.cell] / (visit.distance + 1);
      if (appeal > bestAppeal) {
        bestAppeal = appeal;
        best = visit;
      }
      for (int next : maze.exits[visit.cell]) {
        if (visited[next] || avoided_[next]) continue;
        visited[next] = true;
        queue.add({next, i == 0 ? next : visit.firstStep, visit.distance + 1});
      }
    }
    taken_[best.cell] = true;
    return best.firstStep;
  }

  Memory memory_;
  bool taken_[kMaxCells], avoided_[kMaxCells];
  int stoodOn_[kMaxTeam] = {kNowhere, kNowhere, kNowhere, kNowhere, kNowhere};
  int wanted_[kMaxTeam];
};
