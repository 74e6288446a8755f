// Each officer picks any legal move.
#include "yard.h"

class POLICE {
    Map map;
    Random random;

public:
    std::vector<int> POLICE_AI(int N, int S, const std::vector<int> WAY[4][200], const std::vector<int>& START,
                               int TURN, int X_POS, const int X_USED_TICKET[24], const int P_POS[5],
                               const int X_TICKET[5], const int P_TICKET[5][3]) {
        if (TURN == 1) map.load(WAY);
        random.stir(P_POS);
        Table table(P_POS, X_TICKET, P_TICKET);
        std::vector<int> answer;
        for (int i = 0; i < OFFICERS; i++) {
            Move move = best(table.officerMoves(map, i), [&](Move) { return random.next(); });
            table.moveOfficer(i, move);
            answer.insert(answer.end(), {move.to, move.ticket});
        }
        return answer;
    }
};
