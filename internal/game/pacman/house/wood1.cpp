// The boss of Wood 1. Its pacs share out the pellets, prefer super pellets and walk around each other.
#include "forage.h"

int main() {
  static Turn turn;
  static Forager forager;
  while (turn.read()) {
    forager.beginTurn(turn);
    for (const Pac &pac : turn.mine) forager.move(pac);
    endAnswer();
  }
}
