// The police track the stations where Mr. X can be. Each officer in turn moves as near to them as
// he can, caring less for those that a colleague already covers.
#include "suspects.h"

class POLICE {
    Map map;
    Suspects suspects;

    float nearness(int a, int b) const { return 1.0f / (1 + map.distance[a][b]); }

public:
    std::vector<int> POLICE_AI(int N, int S, const std::vector<int> WAY[4][200], const std::vector<int>& START,
                               int TURN, int X_POS, const int X_USED_TICKET[24], const int P_POS[5],
                               const int X_TICKET[5], const int P_TICKET[5][3]) {
        Table table(P_POS, X_TICKET, P_TICKET);
        if (TURN == 1) {
            map.load(WAY);
            suspects.reset(START, table);
        }
        suspects.clear(table);
        suspects.follow(map, table, X_USED_TICKET[TURN - 1], X_POS);

        // He is unlikely to have stopped next to an officer.
        float weight[STATIONS];
        for (int station : suspects.stations) {
            weight[station] = 1;
            for (int officer : table.officers)
                if (map.distance[officer][station] == 1) weight[station] = 0.2f;
        }

        std::vector<int> answer;
        for (int i = 0; i < OFFICERS; i++) {
            Move move = best(table.officerMoves(map, i), [&](Move option) {
                float pull = 0;
                for (int station : suspects.stations) pull += weight[station] * nearness(option.to, station);
                return pull * (1 + 0.002f * table.officerTickets[i][option.ticket]);
            });
            table.moveOfficer(i, move);
            for (int station : suspects.stations) weight[station] *= 1.01f - nearness(table.officers[i], station);
            answer.insert(answer.end(), {move.to, move.ticket});
        }
        return answer;
    }
};
