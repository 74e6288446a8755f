// The police keep a probability for every station, and search for a joint plan of their next few
// moves by simulated annealing. A plan is played against all of Mr. X's routes at once, each as likely
// as a wary fugitive would make it, so its score has none of the noise of sampled playouts.
#include "yard.h"

constexpr int BUDGET = 5500000;  // stations and links looked at a call; a count, so that a seed repeats its game
constexpr int DEPTH = 3;         // turns in a plan
constexpr float HEAT = 0.005f;   // how much worse a plan may be and still be taken up, at first

// Where Mr. X is, as probabilities.
struct Belief {
    Stations stations;
    float chance[STATIONS] = {};

    void add(int station, float more) {
        stations[stations.size] = station;
        stations.size += chance[station] == 0 && more > 0;
        chance[station] += more;
    }
};

struct Plan {
    Move moves[DEPTH][OFFICERS];
    float cost;
};

class POLICE {
    Map map;
    Random random;
    Belief belief;
    // By distance: how much of his freedom one officer leaves him.
    float slack[STATIONS] = {};
    int doublesLeft = 0, lastTurn = 22, work = 0;

    // How much he likes a station; `rashness` is for one within an officer's reach.
    float liking(const Table& table, int station, float rashness) const {
        const float byDistance[] = {0, rashness, 0.4f, 1};
        return byDistance[std::min(table.nearestOfficer(map, station), 3)] * (1 + 0.05f * map.exits[BLACK][station].size);
    }

    // Where a ticket takes him from the stations that are more likely than `negligible`.
    Belief spread(const Belief& before, const Table& table, int ticket, float rashness, float negligible) {
        float appeal[STATIONS];
        std::fill_n(appeal, STATIONS, -1.0f);  // worked out when first needed
        Belief after;
        for (int from : before.stations) {
            if (before.chance[from] <= negligible || table.occupied(from)) continue;
            float total = 0;
            for (int to : map.exits[BLACK][from]) {
                if (appeal[to] < 0) appeal[to] = liking(table, to, rashness);
                total += appeal[to];
            }
            if (total > 0)
                for (int to : map.exits[ticket][from]) after.add(to, before.chance[from] / total * appeal[to]);
            work += 3 + map.exits[BLACK][from].size;
        }
        return after;
    }

    // Takes in one entry of the travel log. Halfway through a double move he has nothing to fear.
    void observe(const Table& table, int ticket, int seen, bool halfway) {
        if (seen) {
            belief = {};
            belief.add(seen, 1);
        } else if (ticket != NONE) {
            belief = spread(belief, table, ticket, halfway ? 1 : 0.08f, 0);
        }
        float total = 0;
        for (int station : belief.stations) total += belief.chance[station];
        // The floor keeps a surprising Mr. X from vanishing altogether.
        for (int station : belief.stations) belief.chance[station] = belief.chance[station] / total + 1e-4f;
    }

    // His chance of being free, less for each officer who is near.
    float freedom(const Belief& where, const Table& table) {
        float sum = 0;
        for (int station : where.stations) {
            float share = where.chance[station];
            for (int officer : table.officers) share *= slack[map.distance[officer][station]];
            sum += share;
        }
        work += 40 + where.stations.size;
        return sum;
    }

    // Keeps an officer's move if he can make it, and otherwise draws another.
    void repair(Move& move, const Table& table, int i) {
        if (move.ticket != NONE && table.officerTickets[i][move.ticket] > 0 && !table.occupied(move.to) &&
            map.exits[move.ticket][table.officers[i]].has(move.to))
            return;
        Moves moves = table.officerMoves(map, i);
        move = moves.size > 0 ? moves[random.below(moves.size)] : Move();
    }

    // Makes a plan legal. Its cost is the freedom that it leaves him, turn by turn.
    void evaluate(Plan& plan, Table table, int turns) {
        Belief where = belief;
        plan.cost = 0;
        for (int turn = 0; turn < turns; turn++) {
            if (turn > 0) where = spread(where, table, BLACK, 0.03f, 1e-3f);
            for (int i = 0; i < OFFICERS; i++) {
                repair(plan.moves[turn][i], table, i);
                table.moveOfficer(i, plan.moves[turn][i]);
            }
            plan.cost += freedom(where, table);
        }
    }

    Plan search(const Table& table, int turns) {
        work = 0;
        Plan current;
        evaluate(current, table, turns);
        Plan finest = current;
        while (work < BUDGET) {
            Plan changed = current;
            do changed.moves[random.below(turns)][random.below(OFFICERS)] = Move();
            while (random.below(3) == 0);
            evaluate(changed, table, turns);
            float heat = HEAT * (1 - float(work) / BUDGET);
            if (changed.cost < current.cost - heat * std::log(random.fraction())) current = changed;
            if (current.cost < finest.cost) finest = current;
        }
        return finest;
    }

public:
    std::vector<int> POLICE_AI(int N, int S, const std::vector<int> WAY[4][200], const std::vector<int>& START,
                               int TURN, int X_POS, const int X_USED_TICKET[24], const int P_POS[5],
                               const int X_TICKET[5], const int P_TICKET[5][3]) {
        Table table(P_POS, X_TICKET, P_TICKET);
        if (TURN == 1) {
            map.load(WAY);
            for (int station : START) belief.add(station, 1);
            for (int distance = 1; distance < STATIONS; distance++) slack[distance] = 1 - 0.45f / std::pow(distance, 0.8f);
            doublesLeft = X_TICKET[DOUBLE] > 0 ? 2 : 0;
        }
        bool skipped = X_TICKET[DOUBLE] < doublesLeft;
        doublesLeft = X_TICKET[DOUBLE];
        lastTurn += skipped;
        observe(table, X_USED_TICKET[TURN - 1], X_POS, skipped);
        if (skipped) return {};

        random.stir(P_POS);
        Plan plan = search(table, std::min(DEPTH, lastTurn - TURN + 1));
        std::vector<int> answer;
        for (Move move : plan.moves[0]) answer.insert(answer.end(), {move.to, move.ticket});
        return answer;
    }
};
