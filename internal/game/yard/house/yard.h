// What the house bots share: the map, the pieces and the legal moves.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

constexpr int STATIONS = 200;  // numbered from 1
constexpr int OFFICERS = 5;
enum Ticket { NONE = -1, TAXI, BUS, UNDERGROUND, BLACK, DOUBLE };

inline bool isRevealTurn(int turn) { return turn == 3 || turn == 8 || turn == 13 || turn == 18 || turn == 24; }

// The default is a pass.
struct Move {
    int to = -1, ticket = NONE;
};

// A list that never allocates.
template <class T, int CAPACITY>
struct List {
    union { T items[CAPACITY]; };  // a union, so that unused items are not initialised
    int size = 0;

    List() {}
    void add(const T& item) { items[size++] = item; }
    T& operator[](int i) { return items[i]; }
    const T& operator[](int i) const { return items[i]; }
    bool has(const T& item) const { return std::find(begin(), end(), item) != end(); }
    const T* begin() const { return items; }
    const T* end() const { return items + size; }
};
using Moves = List<Move, 32>;
using Stations = List<uint8_t, STATIONS>;

// Xorshift. A bot stirs in what it sees, so it varies between games yet repeats in the same game.
struct Random {
    uint64_t state = 0x9E3779B97F4A7C15;

    uint32_t next() {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        return state >> 32;
    }
    int below(int n) { return uint64_t(next()) * n >> 32; }
    float fraction() { return next() * 0x1p-32f; }
    void stir(const int officers[OFFICERS]) {
        for (int i = 0; i < OFFICERS; i++) state = (state + officers[i]) * 0xD1342543DE82EF95 | 1;
    }
};

struct Map {
    // Where each ticket leads from each station. A black ticket follows any link.
    List<uint8_t, 16> exits[BLACK + 1][STATIONS];
    // The fewest moves between two stations for an officer, who cannot take the ferry.
    uint8_t distance[STATIONS][STATIONS];
    // 1 / (1 + distance).
    float nearness[STATIONS][STATIONS];

    void load(const std::vector<int> way[4][STATIONS]) {
        for (int from = 1; from < STATIONS; from++)
            for (int kind = 0; kind < 4; kind++)
                for (int to : way[kind][from]) {
                    if (kind != BLACK) exits[kind][from].add(to);
                    if (!exits[BLACK][from].has(to)) exits[BLACK][from].add(to);
                }
        for (int from = 1; from < STATIONS; from++) measureFrom(from);
    }

private:
    void measureFrom(int from) {
        uint8_t* moves = distance[from];
        std::fill_n(moves, STATIONS, 255);
        moves[from] = 0;
        List<int, STATIONS> queue;
        queue.add(from);
        for (int i = 0; i < queue.size; i++)
            for (int ticket = TAXI; ticket <= UNDERGROUND; ticket++)
                for (int to : exits[ticket][queue[i]])
                    if (moves[to] == 255) {
                        moves[to] = moves[queue[i]] + 1;
                        queue.add(to);
                    }
        for (int to : queue) nearness[from][to] = 1.0f / (1 + moves[to]);
    }
};

// Everything on the table but Mr. X himself.
struct Table {
    int officers[OFFICERS], officerTickets[OFFICERS][3], xTickets[5];

    Table(const int P_POS[5], const int X_TICKET[5], const int P_TICKET[5][3]) {
        std::copy_n(P_POS, OFFICERS, officers);
        std::copy_n(X_TICKET, 5, xTickets);
        for (int i = 0; i < OFFICERS; i++) std::copy_n(P_TICKET[i], 3, officerTickets[i]);
    }

    bool occupied(int station) const {
        bool found = false;
        for (int officer : officers) found |= officer == station;
        return found;
    }

    int nearestOfficer(const Map& map, int station) const {
        int nearest = STATIONS;
        for (int officer : officers) nearest = std::min<int>(nearest, map.distance[officer][station]);
        return nearest;
    }

    Moves xMoves(const Map& map, int from) const { return moves(map, from, xTickets, BLACK); }
    Moves officerMoves(const Map& map, int i) const { return moves(map, officers[i], officerTickets[i], UNDERGROUND); }

    void moveOfficer(int i, Move move) {
        if (move.ticket == NONE) return;
        officers[i] = move.to;
        officerTickets[i][move.ticket]--;
        xTickets[move.ticket]++;
    }

private:
    Moves moves(const Map& map, int from, const int tickets[], int lastTicket) const {
        Moves legal;
        for (int ticket = TAXI; ticket <= lastTicket; ticket++)
            if (tickets[ticket] > 0)
                for (int to : map.exits[ticket][from])
                    if (!occupied(to)) legal.add({to, ticket});
        return legal;
    }
};

// The move with the highest score, or a pass if there is no move.
template <class Score>
Move best(const Moves& moves, Score score) {
    Move choice;
    float highest = -1e30f;
    for (Move move : moves)
        if (float value = score(move); value > highest) {
            highest = value;
            choice = move;
        }
    return choice;
}
