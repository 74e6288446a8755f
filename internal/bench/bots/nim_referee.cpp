// The built-in Nim as a referee's program, for bots that play by the rules. It finds the two values that
// it needs by searching for their keys.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

static char line[1 << 16];

// Returns the text after a key in the next message, or an empty text.
static const char* receive(const char* key) {
    std::fflush(stdout);
    if (!std::fgets(line, sizeof line, stdin)) std::exit(0);
    const char* found = std::strstr(line, key);
    return found ? found + std::strlen(key) : "";
}

// The first number of Go's rand.NewPCG(seed, 0).
static uint64_t firstRandom(uint64_t seed) {
    using Wide = unsigned __int128;
    const Wide multiplier = Wide(2549297995355413924u) << 64 | 4865540595714422341u;
    const Wide increment = Wide(6364136223846793005u) << 64 | 1442695040888963407u;
    const Wide state = (Wide(seed) << 64) * multiplier + increment;
    uint64_t high = state >> 64;
    high = (high ^ high >> 32) * 0xda942042e4dd58b5u;
    return (high ^ high >> 48) * (uint64_t(state) | 1);
}

static int winnerOf(int stones) {
    for (int seat = 0;; seat = 1 - seat) {
        std::printf("{\"type\":\"frame\",\"text\":\"%.*s\"}\n", stones, "oooooooooooooooooooooooooooooo");
        if (stones == 0) return 1 - seat;
        std::printf("{\"type\":\"ask\",\"requests\":[{\"seat\":%d,\"input\":\"%d\\n\"}]}\n", seat, stones);
        const int taken = std::atoi(receive("\"lines\":[\""));
        if (taken < 1 || taken > 3 || taken > stones) return 1 - seat;
        stones -= taken;
    }
}

int main() {
    for (;;) {
        const int winner = winnerOf(15 + firstRandom(std::strtoll(receive("\"seed\":\""), nullptr, 10)) % 16);
        std::printf("{\"type\":\"end\",\"scores\":[%d,%d]}\n", 1 - winner, winner);
    }
}
