// The main program of a class entry: it speaks the line protocol and calls the contestant's class.
// All of it comes before the entry, out of reach of the entry's macros.
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

namespace yard_driver {

static FILE* requests;
static FILE* answers;

// Runs before the entry's global constructors, so that even they print to the debug log.
__attribute__((constructor(101))) static void takeProtocolStreams() {
    requests = fdopen(dup(0), "r");
    answers = fdopen(dup(1), "w");
    dup2(2, 1);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // a crash must not take the last lines with it
    int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, 0);
    close(nothing);
}

// Reads the next integer, passing over the protocol's words. The end of input ends the game.
static int number() {
    int value;
    while (fscanf(requests, "%d", &value) != 1)
        if (fscanf(requests, "%*s") == EOF) std::exit(0);
    return value;
}

static void answer(const std::string& line) {
    std::cout.flush();
    std::clog.flush();
    fflush(stdout);
    fprintf(answers, "%s\n", line.c_str());
    fflush(answers);
}

// Int is int, or long long for an entry that begins with "#define int long long".
template <class Int>
struct Arguments {
    Int n, s, turn, x, log[24], police[5], xTickets[5], policeTickets[5][3];
    std::vector<Int> way[4][200], start;

    void readGreeting() {
        number();  // the protocol's version
        n = number();
        start.resize(s = number());
        for (Int& station : start) station = number();
        // Links arrive in order, which leaves every list of neighbours ascending.
        for (int links = number(); links > 0; links--) {
            int kind = number(), a = number(), b = number();
            way[kind][a].push_back(b);
            way[kind][b].push_back(a);
        }
    }

    void readCall(bool withLog) {
        turn = number();
        x = number();
        if (withLog)
            for (Int& ticket : log) ticket = number();
        for (Int& station : police) station = number();
        for (Int& count : xTickets) count = number();
        for (auto& tickets : policeTickets)
            for (Int& count : tickets) count = number();
        if (fscanf(requests, "%*s") == EOF) std::exit(0);  // "go" or "skip"
    }
};

struct mrx {
    static constexpr bool readsLog = false;
    template <class Bot, class A>
    auto operator()(Bot& bot, A& a) const
        -> decltype(bot.Mr_X_AI(a.n, a.s, a.way, a.start, a.turn, a.x, a.police, a.xTickets, a.policeTickets)) {
        return bot.Mr_X_AI(a.n, a.s, a.way, a.start, a.turn, a.x, a.police, a.xTickets, a.policeTickets);
    }
};

struct police {
    static constexpr bool readsLog = true;
    template <class Bot, class A>
    auto operator()(Bot& bot, A& a) const
        -> decltype(bot.POLICE_AI(a.n, a.s, a.way, a.start, a.turn, a.x, a.log, a.police, a.xTickets, a.policeTickets)) {
        return bot.POLICE_AI(a.n, a.s, a.way, a.start, a.turn, a.x, a.log, a.police, a.xTickets, a.policeTickets);
    }
};

// A plain static object would be built by the compiler where it can: one member that starts at 1
// would then put all the large arrays beside it into the program's file.
template <class Bot>
__attribute__((noinline)) Bot& construct() {
    alignas(Bot) static unsigned char zeros[sizeof(Bot)];
    return *::new (static_cast<void*>(zeros)) Bot;
}

template <class Role, class Bot, class Int>
void playWith() {
    Bot& bot = construct<Bot>();
    Arguments<Int> given{};
    given.readGreeting();
    answer("ready");
    for (;;) {
        given.readCall(Role::readsLog);
        Arguments<Int> fresh = given;
        std::vector<Int> reply = Role()(bot, fresh);
        std::string line;
        // Past 1024 bytes the answer is malformed whatever follows.
        for (size_t i = 0; i < reply.size() && line.size() <= 1024; i++)
            line += (i ? " " : "") + std::to_string(reply[i]);
        answer(line);
    }
}

template <class Role, class Bot, class Int>
constexpr bool fits = std::is_default_constructible_v<Bot> &&
                      std::is_invocable_r_v<std::vector<Int>, Role, Bot&, Arguments<Int>&>;

template <class Role, class Bot>
void play() {
    if constexpr (fits<Role, Bot, int>)
        playWith<Role, Bot, int>();
    else if constexpr (fits<Role, Bot, long long>)
        playWith<Role, Bot, long long>();
    else
        static_assert(sizeof(Role) == 0, "the class has no member function that fits");
}

}  // namespace yard_driver

// The line after the entry uses only these names, which no macro of the entry will have taken.
using yard_driver_mrx = yard_driver::mrx;
using yard_driver_police = yard_driver::police;
template <class Role, class Bot>
constexpr auto yard_driver_for = yard_driver::play<Role, Bot>;
extern void (*const yard_driver_start)();

int main() { yard_driver_start(); }
