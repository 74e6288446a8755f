// The police track the stations where Mr. X can be, and close in on them.
#include "tactics.h"

class POLICE {
    Map map;
    Suspects suspects;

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

        std::vector<int> answer;
        for (Move move : closeIn(map, table, suspects.stations)) answer.insert(answer.end(), {move.to, move.ticket});
        return answer;
    }
};
