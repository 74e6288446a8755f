// Claims the cells that it can reach before any rival, supposing that the nearest rival makes its best reply.
// Once it is alone, it fills its room with care.
#include <algorithm>

#include "grid.h"

// Sharing a cell puts both riders out, which is better only than being clearly behind.
constexpr int collision = -150;

// A cell counts for more when it has more ways out, since a corridor or a dead end is of little use.
int territory(const Grid& grid, int me, const std::vector<int>& rivals) {
    const std::vector<int> mine = grid.distances({me}), theirs = grid.distances(rivals);
    int lead = 0;
    for (size_t cell = 0; cell < mine.size(); cell++) {
        if (grid.blocked[cell] || mine[cell] == theirs[cell]) continue;
        int worth = 1;
        for (int next : grid.around(cell)) worth += !grid.blocked[next];
        // With several rivals, what they have among them matters less than what is one's own.
        if (mine[cell] < theirs[cell]) lead += worth;
        else if (rivals.size() == 1) lead -= worth;
    }
    return lead;
}

// How far a rider gets from a cell by always taking the exit that has the fewest exits itself.
int ride(Grid grid, int cell) {
    for (int length = 0;; length++) {
        grid.blocked[cell] = true;
        int best = -1, fewest = 9;
        for (int next : grid.exits(cell)) {
            const int exits = grid.exits(next).size();
            const int rank = exits == 0 ? 5 : exits;
            if (rank < fewest) {
                best = next;
                fewest = rank;
            }
        }
        if (best < 0) return length;
        cell = best;
    }
}

// The most cells that can be reached after one more step, which is less where a step cuts the room in two.
int roomAfter(Grid& grid, int cell) {
    grid.blocked[cell] = true;
    int most = 0;
    for (int next : grid.exits(cell)) {
        const std::vector<int> distances = grid.distances({next});
        most = std::max<int>(most, distances.size() - std::ranges::count(distances, Grid::unreachable));
    }
    grid.blocked[cell] = false;
    return most;
}

// The place in grid.rivals of the one that is nearest, or -1 if none can be reached.
int nearestRival(const Grid& grid) {
    const std::vector<int> distances = grid.distances({grid.me});
    int nearest = -1, least = Grid::unreachable;
    for (size_t rival = 0; rival < grid.rivals.size(); rival++) {
        for (int cell : grid.exits(grid.rivals[rival])) {
            if (distances[cell] >= least) continue;
            nearest = rival;
            least = distances[cell];
        }
    }
    return nearest;
}

int worth(Grid& grid, int cell) {
    const int nearest = nearestRival(grid);
    if (nearest < 0) return 4 * (roomAfter(grid, cell) + ride(grid, cell)) - int(grid.exits(cell).size());

    std::vector<int> rivals = grid.rivals;
    int worst = Grid::unreachable;
    for (int reply : grid.exits(grid.rivals[nearest])) {
        rivals[nearest] = reply;
        grid.blocked[cell] = grid.blocked[reply] = true;
        worst = std::min(worst, reply == cell ? collision : territory(grid, cell, rivals));
        grid.blocked[cell] = grid.blocked[reply] = false;
    }
    return worst;
}

int main() { play(worth); }
