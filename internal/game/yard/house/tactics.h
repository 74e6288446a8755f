// Rules of thumb for one move. The heuristic bots play by them, and the searching Mr. X imagines with them.
#pragma once
#include "suspects.h"

// Moves each officer in turn as near to the given stations as he can get, caring less for those
// that a colleague already covers. Returns the moves.
inline List<Move, OFFICERS> closeIn(const Map& map, Table& table, const Stations& stations) {
    float weight[STATIONS];
    // Mr. X is unlikely to have stopped next to an officer.
    for (int station : stations) weight[station] = table.nearestOfficer(map, station) == 1 ? 0.2f : 1;

    List<Move, OFFICERS> moves;
    for (int i = 0; i < OFFICERS; i++) {
        moves.add(best(table.officerMoves(map, i), [&](Move move) {
            float pull = 0;
            for (int station : stations) pull += weight[station] * map.nearness[move.to][station];
            return pull * (1 + 0.002f * table.officerTickets[i][move.ticket]);
        }));
        table.moveOfficer(i, moves[i]);
        for (int station : stations) weight[station] *= 1.01f - map.nearness[table.officers[i]][station];
    }
    return moves;
}

// How much Mr. X likes a move: far from the police, to a station with many ways out, and cheap.
inline float safety(const Map& map, const Table& table, Move move) {
    return 10 * std::min(table.nearestOfficer(map, move.to), 3) + 0.5f * map.exits[BLACK][move.to].size -
           (move.ticket == BLACK ? 2 : 0);
}
