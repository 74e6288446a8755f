// A Pac-Man bot that uses 5 ms of CPU time on every turn, and then stays where it is.
#include <cstdio>
#include <ctime>

static char line[256];

static bool skip(int count) {
  while (count-- > 0)
    if (!fgets(line, sizeof line, stdin)) return false;
  return true;
}

static bool skipList() {
  int count;
  return skip(1) && sscanf(line, "%d", &count) == 1 && skip(count);
}

int main() {
  int width, height;
  if (!skip(1) || sscanf(line, "%d %d", &width, &height) != 2 || !skip(height)) return 0;
  while (skip(1) && skipList() && skipList()) {
    for (clock_t end = clock() + CLOCKS_PER_SEC / 200; clock() < end;)
      for (volatile int i = 0; i < 10000; i = i + 1) {}
    puts("");
    fflush(stdout);
  }
}
