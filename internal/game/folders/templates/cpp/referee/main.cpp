// The referee: it reads botarena's messages on standard input, and writes its own on standard output.
// To debug, write to std::cerr.
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <random>

#include "json.h"

constexpr int coinCount = 11, nobody = -1;

void send(const Object& message) { std::cout << message.text << std::endl; }

Json receive() {
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return Json::parse(line);
}

struct Game {
    std::vector<int> values;
    std::vector<int> row;     // the coins that are left
    std::vector<int> owners;  // the seat that took each coin
    std::vector<int> scores{0, 0};

    explicit Game(const std::string& seed) {
        // All chance comes from the seed, so that a match can be repeated.
        std::mt19937_64 random(std::stoull(seed));
        for (int coin = 0; coin < coinCount; coin++) {
            values.push_back(1 + random() % 9);
            row.push_back(coin);
            owners.push_back(nobody);
        }
    }

    // The legal answers, each with the coin that it takes.
    std::map<std::string, int> moves() const {
        if (row.empty()) return {};
        return {{"LEFT", row.front()}, {"RIGHT", row.back()}};
    }

    void take(int seat, int coin) {
        std::erase(row, coin);
        owners[coin] = seat;
        scores[seat] += values[coin];
    }

    std::string botInput() const {
        std::string line;
        for (int coin : row) line += (line.empty() ? "" : " ") + std::to_string(values[coin]);
        return std::to_string(row.size()) + "\n" + line + "\n";
    }
};

// Sends a frame. A shape glides from where its id was in the last frame, and a person can click an answer.
void draw(const Game& game) {
    std::map<int, std::string> answers;
    for (const auto& [answer, coin] : game.moves()) answers[coin] = answer;
    std::vector<Object> shapes;
    for (int coin = 0; coin < coinCount; coin++) {
        const int owner = game.owners[coin];
        const Object place = Object().set("x", 50 + 70 * coin).set("y", owner == nobody ? 150 : 50 + 200 * owner);
        Object circle = place, label = place;
        circle.set("type", "circle").set("id", "coin" + std::to_string(coin)).set("radius", 30);
        circle.set("fill", owner == nobody ? "muted" : "seat" + std::to_string(owner));
        if (answers.contains(coin)) circle.set("answer", answers[coin]);
        label.set("type", "text").set("id", "value" + std::to_string(coin)).set("text", game.values[coin]).set("fill", "surface");
        shapes.insert(shapes.end(), {circle, label});
    }
    const Object canvas = Object().set("width", 800).set("height", 300);
    send(Object().set("type", "frame").set("canvas", canvas).set("shapes", shapes).set("scores", game.scores));
}

// Returns the coin that a seat takes, or nothing if the seat has failed.
std::optional<int> ask(const Game& game, int seat) {
    const std::vector<Object> requests{Object().set("seat", seat).set("input", game.botInput())};
    send(Object().set("type", "ask").set("requests", requests));
    const Json answer = receive()["answers"].items.at(0);
    if (answer["status"].text != "ok") return std::nullopt;  // It ran out of time or crashed.
    std::string word, more;
    std::istringstream(answer["lines"].items.at(0).text) >> word >> more;
    if (game.moves().contains(word) && more.empty()) return game.moves().at(word);
    send(Object().set("type", "violation").set("seat", seat).set("reason", "your answer must be LEFT or RIGHT"));
    return std::nullopt;
}

void play(const std::string& seed) {
    Game game(seed);
    draw(game);
    for (int seat = 0; !game.row.empty(); seat = 1 - seat) {
        const std::optional<int> coin = ask(game, seat);
        if (!coin) {
            std::vector<int> ranks{1, 1};
            ranks[seat] = 2;
            send(Object().set("type", "end").set("scores", game.scores).set("ranks", ranks));
            return;
        }
        game.take(seat, *coin);
        draw(game);
    }
    send(Object().set("type", "end").set("scores", game.scores));
}

int main() {
    while (true) play(receive()["seed"].text);
}
