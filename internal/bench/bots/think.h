// Thinks as most real bots do: until the wall clock says that the time is up.
#include <chrono>

static void think(int milliseconds) {
  auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  while (std::chrono::steady_clock::now() < end)
    for (volatile int i = 0; i < 1000; i = i + 1) {}
}
