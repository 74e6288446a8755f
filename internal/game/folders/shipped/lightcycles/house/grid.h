// What the house bots share: the protocol, and the arena as one array with a wall round it.
#pragma once

#include <array>
#include <iostream>
#include <string>
#include <vector>

struct Grid {
    int width = 0;
    std::vector<char> blocked;
    int me = 0;
    // The cells of the other riders that are still riding.
    std::vector<int> rivals;

    std::array<int, 4> around(int cell) const { return {cell - width, cell + 1, cell + width, cell - 1}; }

    std::vector<int> exits(int cell) const {
        std::vector<int> free;
        for (int next : around(cell)) {
            if (!blocked[next]) free.push_back(next);
        }
        return free;
    }

    static constexpr int unreachable = 1 << 20;

    // The number of steps from the nearest of some cells to each cell.
    std::vector<int> distances(std::vector<int> queue) const {
        std::vector<int> distance(blocked.size(), unreachable);
        for (int cell : queue) distance[cell] = 0;
        for (size_t i = 0; i < queue.size(); i++) {
            const int cell = queue[i];
            for (int next : around(cell)) {
                if (blocked[next] || distance[next] != unreachable) continue;
                distance[next] = distance[cell] + 1;
                queue.push_back(next);
            }
        }
        return distance;
    }
};

// Plays a match, each turn taking the free cell to which `worth(grid, cell)` gives the most.
template <class Worth>
void play(Worth worth) {
    int size, riders, seat;
    std::cin >> size >> riders >> seat;
    Grid grid;
    grid.width = size + 2;
    grid.blocked.assign(grid.width * grid.width, true);
    auto cellAt = [&](int x, int y) { return (y + 1) * grid.width + x + 1; };
    for (int y = 0; y < size; y++) {
        std::string row;
        std::cin >> row;
        for (int x = 0; x < size; x++) grid.blocked[cellAt(x, y)] = row[x] == '#';
    }

    while (true) {
        grid.rivals.clear();
        for (int rider = 0; rider < riders; rider++) {
            int x, y, riding;
            if (!(std::cin >> x >> y >> riding)) return;
            grid.blocked[cellAt(x, y)] = true;
            if (rider == seat) grid.me = cellAt(x, y);
            else if (riding) grid.rivals.push_back(cellAt(x, y));
        }
        int best = 0, bestWorth = -(1 << 30);
        for (int direction = 0; direction < 4; direction++) {
            const int next = grid.around(grid.me)[direction];
            if (grid.blocked[next]) continue;
            const int value = worth(grid, next);
            if (value > bestWorth) {
                best = direction;
                bestWorth = value;
            }
        }
        std::cout << std::array{"UP", "RIGHT", "DOWN", "LEFT"}[best] << std::endl;
    }
}
