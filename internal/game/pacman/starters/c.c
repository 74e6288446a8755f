// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output to stderr; stdout is for the answer alone.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int id, x, y; } Pac;
typedef struct { int x, y, value; } Pellet;

int main(void) {
  int width, height;
  char rows[17][64];  // '#' is wall, ' ' is floor
  if (scanf("%d %d%*c", &width, &height) != 2) return 1;
  for (int y = 0; y < height; y++)
    if (!fgets(rows[y], sizeof rows[y], stdin)) return 1;

  int myScore, opponentScore, count;
  for (int turn = 0; scanf("%d %d %d", &myScore, &opponentScore, &count) == 3; turn++) {
    Pac pacs[5];
    int pacCount = 0;
    while (count-- > 0) {
      int id, mine, x, y, speedTurnsLeft, cooldown;
      char type[16];
      if (scanf("%d %d %d %d %15s %d %d", &id, &mine, &x, &y, type, &speedTurnsLeft, &cooldown) != 7) return 1;
      if (mine && strcmp(type, "DEAD") != 0) pacs[pacCount++] = (Pac){id, x, y};
    }
    Pellet pellets[35 * 17];
    int pelletCount;
    if (scanf("%d", &pelletCount) != 1) return 1;
    for (Pellet *pellet = pellets; pellet < pellets + pelletCount; pellet++)
      if (scanf("%d %d %d", &pellet->x, &pellet->y, &pellet->value) != 3) return 1;

    for (Pac *pac = pacs; pac < pacs + pacCount; pac++) {
      // With no pellet in sight, wander: the target changes every eight turns.
      int x = (turn / 8 * 13 + pac->id * 7) % width, y = (turn / 8 * 5 + pac->id * 3) % height;
      int best = 1000;
      for (Pellet *pellet = pellets; pellet < pellets + pelletCount; pellet++) {
        int cost = abs(pellet->x - pac->x) + abs(pellet->y - pac->y);
        if (cost < best) {
          best = cost;
          x = pellet->x;
          y = pellet->y;
        }
      }
      printf("%sMOVE %d %d %d", pac == pacs ? "" : "|", pac->id, x, y);
    }
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
