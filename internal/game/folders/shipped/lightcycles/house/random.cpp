// Rides to any free cell.
#include <random>

#include "grid.h"

int main() {
    std::mt19937 random;
    play([&](Grid&, int cell) { return int((random() ^ cell * 7919) % 1000); });
}
