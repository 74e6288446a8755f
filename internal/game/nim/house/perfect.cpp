#include <algorithm>
#include <cstdio>

// Leaves a multiple of four whenever it can, which always wins.
int main() {
    for (int stones; std::scanf("%d", &stones) == 1;) {
        std::printf("%d\n", std::max(1, stones % 4));
        std::fflush(stdout);
    }
}
