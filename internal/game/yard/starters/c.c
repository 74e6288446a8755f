// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to stderr.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
enum { BLACK = 3 };

typedef struct { int kind, to; } Link;
typedef struct { int to, ticket; } Move;

Link links[200][32];  // by station
int link_count[200];

// Reads a word and the integers after it.
void read_numbers(int *numbers, int count) {
    if (scanf("%*s") == EOF) exit(0);  // the game is over
    for (int i = 0; i < count; i++)
        if (scanf("%d", &numbers[i]) != 1) exit(1);
}

// A random legal move for someone who holds `kinds` kinds of ticket, or {-1, -1} if there is none.
Move random_move(int station, const int *tickets, int kinds, const int police[5]) {
    Move moves[64];
    int count = 0;
    for (int i = 0; i < link_count[station]; i++) {
        Link link = links[station][i];
        int occupied = 0;
        for (int officer = 0; officer < 5; officer++) occupied |= police[officer] == link.to;
        for (int ticket = 0; ticket < kinds; ticket++)
            if (tickets[ticket] > 0 && (ticket == link.kind || ticket == BLACK) && !occupied)
                moves[count++] = (Move){link.to, ticket};
    }
    return count > 0 ? moves[rand() % count] : (Move){-1, -1};
}

int main(void) {
    char role[8];  // "mrx" or "police"
    int stations, starts[1 + 18], total;
    if (scanf("%*s %*d %7s", role) != 1) return 1;
    int is_police = strcmp(role, "police") == 0;
    read_numbers(&stations, 1);
    read_numbers(starts, 1 + 18);  // their number, then the stations
    read_numbers(&total, 1);
    for (int i = 0; i < total; i++) {
        int kind, a, b;
        if (scanf("%d %d %d", &kind, &a, &b) != 3) return 1;
        links[a][link_count[a]++] = (Link){kind, b};
        links[b][link_count[b]++] = (Link){kind, a};
    }
    puts("ready");
    fflush(stdout);

    for (;;) {
        int turn, x, travel_log[24], police[5], x_tickets[5], police_tickets[15];
        read_numbers(&turn, 1);
        read_numbers(&x, 1);                          // the police get 0 unless Mr. X shows himself this turn
        if (is_police) read_numbers(travel_log, 24);  // his ticket on each turn
        read_numbers(police, 5);
        read_numbers(x_tickets, 5);        // taxi, bus, underground, black, double move
        read_numbers(police_tickets, 15);  // taxi, bus and underground for each officer
        read_numbers(NULL, 0);             // "go", or "skip" when a double move makes the police miss this turn

        if (is_police) {
            for (int i = 0; i < 5; i++) {
                Move move = random_move(police[i], police_tickets + 3 * i, 3, police);
                if (move.to != -1) police[i] = move.to;  // officers move in order
                printf("%d %d%c", move.to, move.ticket, i < 4 ? ' ' : '\n');
            }
        } else {
            Move move = random_move(x, x_tickets, 4, police);
            printf("%d %d\n", move.to, move.ticket);
        }
        fflush(stdout);
    }
}
