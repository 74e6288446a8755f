// The set of stations where Mr. X can be, as the police can work it out.
#pragma once
#include "yard.h"

struct Suspects {
    Stations stations;

    void reset(const std::vector<int>& start, const Table& table) {
        for (int station : start)
            if (!table.occupied(station)) stations.add(station);
    }

    // Follows one entry of the travel log. `seen` is his station on a reveal turn, and otherwise 0.
    void follow(const Map& map, const Table& table, int ticket, int seen) {
        if (seen) {
            stations.size = 0;
            stations.add(seen);
        } else if (ticket != NONE) {
            bool closed[STATIONS] = {};
            for (int officer : table.officers) closed[officer] = true;
            Stations after;
            for (int from : stations)
                for (int to : map.exits[ticket][from]) {
                    after.items[after.size] = to;
                    after.size += !closed[to];
                    closed[to] = true;
                }
            stations = after;
        }
    }

    // He was not where the officers now stand, or the game would be over.
    void clear(const Table& table) {
        int kept = 0;
        for (int station : stations)
            if (!table.occupied(station)) stations.items[kept++] = station;
        stations.size = kept;
    }
};
