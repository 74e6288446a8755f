// Keeps as much room as it can, and follows walls so as to waste none. It pays no heed to the other riders.
#include "grid.h"

int main() {
    play([](Grid& grid, int cell) {
        int room = 0;
        for (int distance : grid.distances({cell})) room += distance != Grid::unreachable;
        const int exits = grid.exits(cell).size();
        return 10 * room - exits;
    });
}
