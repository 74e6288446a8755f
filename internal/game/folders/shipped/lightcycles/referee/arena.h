// The rules of Light Cycles.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

struct Cell {
    int x, y;

    Cell operator+(Cell step) const { return {x + step.x, y + step.y}; }
    bool operator==(const Cell&) const = default;
};

struct Direction {
    std::string name;
    Cell step;
    // What a person presses for it.
    std::string key;
};

inline const std::array<Direction, 4> directions{
    {{"UP", {0, -1}, "ArrowUp"}, {"RIGHT", {1, 0}, "ArrowRight"}, {"DOWN", {0, 1}, "ArrowDown"}, {"LEFT", {-1, 0}, "ArrowLeft"}}};

enum class Fate { riding, hitWall, hitRider, failed };

struct Rider {
    // From the start to where it is now.
    std::vector<Cell> trail;
    Fate fate = Fate::riding;
    // The cell that it crashed into.
    Cell crash{};

    Cell head() const { return trail.back(); }
    bool riding() const { return fate == Fate::riding; }
    int score() const { return int(trail.size()) - 1; }
    // Of riders that go out on one turn, a bot that failed comes after one that crashed.
    int merit() const { return 2 * score() + (fate != Fate::failed); }
};

class Arena {
public:
    const int size;
    // The arena before anyone has moved: '#' is a wall, and '.' is free.
    std::vector<std::string> rows;
    std::vector<Rider> riders;

    // The arena looks the same after a quarter turn, so no start is better than another.
    Arena(int size, int seats, uint64_t seed) : size(size), rows(size, std::string(size, '.')) {
        // The engine's numbers are the same in every standard library, which a distribution's are not.
        std::mt19937_64 random(seed);
        auto below = [&](int limit) { return int(random() % limit); };
        const Cell start{2 + below(size / 2 - 4), 2 + below(size / 2 - 4)};
        for (int wall = 0; wall < size / 5; wall++) {
            Cell cell{1 + below(size - 2), 1 + below(size - 2)};
            const Cell step = directions[below(4)].step;
            for (int length = 1 + below(3); length > 0 && inside(cell); length--, cell = cell + step) addWalls(cell, start);
        }
        taken = rows;
        for (int seat = 0; seat < seats; seat++) {
            riders.push_back({{turned(start, seats == 2 ? 2 * seat : seat)}});
            take(riders.back().head());
        }
    }

    bool isFree(Cell cell) const { return inside(cell) && taken[cell.y][cell.x] == '.'; }

    bool isOver() const {
        int riding = 0;
        for (const Rider& rider : riders) riding += rider.riding();
        return riding < 2;
    }

    // Moves all riders at once. One that is riding and has no step has failed.
    void advance(const std::vector<std::optional<Cell>>& steps) {
        std::vector<std::optional<Cell>> targets(riders.size());
        for (size_t seat = 0; seat < riders.size(); seat++) {
            if (steps[seat]) targets[seat] = riders[seat].head() + *steps[seat];
        }
        for (size_t seat = 0; seat < riders.size(); seat++) {
            if (riders[seat].riding()) riders[seat].fate = fateOf(seat, targets);
        }
        for (size_t seat = 0; seat < riders.size(); seat++) {
            Rider& rider = riders[seat];
            if (!targets[seat]) continue;
            rider.crash = *targets[seat];
            if (!rider.riding()) continue;
            rider.trail.push_back(*targets[seat]);
            take(rider.head());
        }
    }

    std::vector<int> scores() const {
        std::vector<int> scores;
        for (const Rider& rider : riders) scores.push_back(rider.score());
        return scores;
    }

    std::vector<int> ranks() const {
        std::vector<int> ranks(riders.size(), 1);
        for (size_t seat = 0; seat < riders.size(); seat++) {
            for (const Rider& other : riders) ranks[seat] += other.merit() > riders[seat].merit();
        }
        return ranks;
    }

private:
    // The walls and the trails.
    std::vector<std::string> taken;

    bool inside(Cell cell) const { return cell.x >= 0 && cell.x < size && cell.y >= 0 && cell.y < size; }
    void take(Cell cell) { taken[cell.y][cell.x] = '#'; }

    Cell turned(Cell cell, int quarters) const {
        for (; quarters > 0; quarters--) cell = {size - 1 - cell.y, cell.x};
        return cell;
    }

    // Adds a wall and its three turned copies, unless one would touch a start.
    void addWalls(Cell cell, Cell start) {
        for (int quarters = 0; quarters < 4; quarters++) {
            const Cell copy = turned(cell, quarters);
            if (std::abs(copy.x - start.x) <= 1 && std::abs(copy.y - start.y) <= 1) return;
        }
        for (int quarters = 0; quarters < 4; quarters++) {
            const Cell copy = turned(cell, quarters);
            rows[copy.y][copy.x] = '#';
        }
    }

    Fate fateOf(size_t seat, const std::vector<std::optional<Cell>>& targets) const {
        if (!targets[seat]) return Fate::failed;
        if (!isFree(*targets[seat])) return Fate::hitWall;
        for (size_t other = 0; other < targets.size(); other++) {
            if (other != seat && targets[other] == targets[seat]) return Fate::hitRider;
        }
        return Fate::riding;
    }
};
