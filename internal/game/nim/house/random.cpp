#include <algorithm>
#include <cstdio>

// Takes an arbitrary number of stones.
int main() {
    unsigned noise = 1;
    for (int stones; std::scanf("%d", &stones) == 1;) {
        noise = noise * 1103515245 + stones;
        std::printf("%u\n", 1 + (noise >> 16) % std::min(3, stones));
        std::fflush(stdout);
    }
}
