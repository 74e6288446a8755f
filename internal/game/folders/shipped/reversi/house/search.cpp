// Looks five moves ahead with alpha-beta search, for corners and freedom to move, and plays the last ten perfectly.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>
#include <string>

// One bit a square, from a1 along the rows.
using Squares = uint64_t;

constexpr Squares notColumnA = 0xfefefefefefefefe, notColumnH = 0x7f7f7f7f7f7f7f7f, corners = 0x8100000000000081;
constexpr int usualDepth = 5, endgameSquares = 10, win = 10'000, infinity = 1'000'000;

struct Direction {
    int step;
    Squares reachable;

    Squares operator()(Squares from) const { return (step > 0 ? from << step : from >> -step) & reachable; }
};

constexpr Direction directions[] = {{1, notColumnA},  {-1, notColumnH}, {8, ~0ull},      {-8, ~0ull},
                                    {9, notColumnA},  {-9, notColumnH}, {7, notColumnH}, {-7, notColumnA}};

struct Position {
    Squares mine, theirs;

    Squares empty() const { return ~(mine | theirs); }
    Position passed() const { return {theirs, mine}; }

    Squares moves() const {
        Squares found = 0;
        for (Direction next : directions) {
            for (Squares run = next(mine) & theirs; run; run = next(run) & theirs) found |= next(run);
        }
        return found & empty();
    }

    // The position after a move, as the opponent sees it.
    Position after(Squares move) const {
        Squares turned = 0;
        for (Direction next : directions) {
            Squares run = 0, square = next(move);
            for (; square & theirs; square = next(square)) run |= square;
            if (square & mine) turned |= run;
        }
        return {theirs ^ turned, mine | turned | move};
    }

    int lead(Squares among) const { return std::popcount(mine & among) - std::popcount(theirs & among); }

    int estimate() const {
        Squares besideOpenCorner = 0, besideEmpty = 0;
        for (Direction next : directions) {
            besideOpenCorner |= next(corners & empty());
            besideEmpty |= next(empty());
        }
        int freedom = std::popcount(moves()) - std::popcount(passed().moves());
        return 80 * lead(corners) - 20 * lead(besideOpenCorner) + 8 * freedom - 3 * lead(besideEmpty);
    }
};

Squares lowest(Squares squares) { return squares & -squares; }

int search(Position position, int depth, int alpha, int beta) {
    Squares moves = position.moves();
    if (!moves && !position.passed().moves()) return win * position.lead(~0ull);
    if (depth == 0) return position.estimate();
    if (!moves) return -search(position.passed(), depth, -beta, -alpha);
    // Corners first: a good move that is found early cuts off more of the others.
    for (Squares group : {moves & corners, moves & ~corners}) {
        for (; group && alpha < beta; group ^= lowest(group)) {
            alpha = std::max(alpha, -search(position.after(lowest(group)), depth - 1, -beta, -alpha));
        }
    }
    return alpha;
}

int bestSquare(Position position) {
    int depth = std::popcount(position.empty()) <= endgameSquares ? endgameSquares : usualDepth;
    int best = 0, bestValue = -infinity;
    for (Squares moves = position.moves(); moves; moves ^= lowest(moves)) {
        int value = -search(position.after(lowest(moves)), depth - 1, -infinity, -bestValue);
        if (value > bestValue) {
            best = std::countr_zero(moves);
            bestValue = value;
        }
    }
    return best;
}

int main() {
    while (true) {
        Position position{};
        for (int square = 0; square < 64; square++) {
            char mark;
            if (!(std::cin >> mark)) return 0;
            if (mark == 'X') position.mine |= 1ull << square;
            if (mark == 'O') position.theirs |= 1ull << square;
        }
        int count;
        std::cin >> count;
        for (std::string move; count > 0; count--) std::cin >> move;

        int square = bestSquare(position);
        std::cout << char('a' + square % 8) << square / 8 + 1 << std::endl;
    }
}
