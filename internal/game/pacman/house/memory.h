// Remembers pellets that are out of sight, assuming that nobody else eats them.
#pragma once

#include "protocol.h"

struct Memory {
  float pellet[kMaxCells];

  void update(const Turn &turn) {
    for (int c = 0; c < maze.size; c++) {
      // Super pellets are seen through the fog, so one that is not reported is gone.
      if (turn.inSight[c] || turn.pellet[c] == kSuperPellet || pellet[c] == kSuperPellet) pellet[c] = turn.pellet[c];
      else if (turn.number == 1) pellet[c] = 1;
    }
  }
};
