#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef NAP_MS
#include <poll.h>
#endif

/* Walks each pac to the nearest pellet. Macros make it misbehave. */
int main(void) {
    int width, height, turn = 0;
    char line[256];
    if (scanf("%d %d", &width, &height) != 2 || !fgets(line, sizeof line, stdin)) return 1;
    for (int y = 0; y < height; y++) if (!fgets(line, sizeof line, stdin)) return 1;
    for (;;) {
        int own, other, pacs, pellets, mine = 0, ids[10], xs[10], ys[10], best[10], tx[10], ty[10];
        if (scanf("%d %d %d", &own, &other, &pacs) != 3) return 0;
        turn++;
        for (int i = 0; i < pacs; i++) {
            int id, is_mine, x, y, speed, cooldown;
            char type[16];
            if (scanf("%d %d %d %d %15s %d %d", &id, &is_mine, &x, &y, type, &speed, &cooldown) != 7) return 1;
            if (is_mine && strcmp(type, "DEAD")) ids[mine] = id, xs[mine] = tx[mine] = x, ys[mine] = ty[mine] = y, best[mine++] = 9999;
        }
        if (scanf("%d", &pellets) != 1) return 1;
        for (int i = 0; i < pellets; i++) {
            int x, y, value;
            if (scanf("%d %d %d", &x, &y, &value) != 3) return 1;
            for (int p = 0; p < mine; p++) {
                int distance = abs(x - xs[p]) + abs(y - ys[p]) - 3 * value;
                if (distance < best[p]) best[p] = distance, tx[p] = x, ty[p] = y;
            }
        }
#ifdef CRASH
        if (turn == 3) abort();
#endif
#ifdef ONE_PAC_ONLY
        if (mine > 1) abort();
#endif
#ifdef ILLEGAL
        if (turn == 2) puts("DANCE");
#endif
#ifdef NAP_MS
        poll(NULL, 0, NAP_MS);
#endif
#ifdef CHATTY
        fprintf(stderr, "thinking on turn %d\n", turn);
#endif
        for (int p = 0; p < mine; p++) {
#ifdef IDLE
            tx[p] = xs[p], ty[p] = ys[p];
#endif
            printf("%sMOVE %d %d %d", p ? "|" : "", ids[p], tx[p], ty[p]);
        }
        puts("");
        fflush(stdout);
    }
}
