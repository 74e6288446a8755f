// Referees Light Cycles: reads botarena's messages on standard input, and writes its own on standard output.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "arena.h"
#include "json.h"
#include "picture.h"

constexpr int frameMillis = 160;

void send(const Object& message) { std::cout << message.text << '\n'; }

Json receive() {
    std::cout.flush();
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return Json::parse(line);
}

Object inBoth(const std::string& en, const std::string& ja) { return Object().set("en", en).set("ja", ja); }

Object request(const Arena& arena, int seat, bool isFirst) {
    std::string input;
    if (isFirst) {
        input = std::to_string(arena.size) + " " + std::to_string(arena.riders.size()) + " " + std::to_string(seat) + "\n";
        for (const std::string& row : arena.rows) input += row + "\n";
    }
    for (const Rider& rider : arena.riders) {
        input += std::to_string(rider.head().x) + " " + std::to_string(rider.head().y) + (rider.riding() ? " 1\n" : " 0\n");
    }
    std::vector<std::string> choices;
    for (const Direction& direction : directions) choices.push_back(direction.name);
    return Object().set("seat", seat).set("input", input).set("choices", choices);
}

// The step that an answer asks for, or nothing if the seat has failed.
std::optional<Cell> stepOf(const Json& answer, int seat) {
    if (answer["status"].text != "ok") return std::nullopt;
    std::istringstream line(answer["lines"].items.at(0).text);
    std::string word, more;
    line >> word >> more;
    for (char& letter : word) letter = std::toupper(static_cast<unsigned char>(letter));
    for (const Direction& direction : directions) {
        if (word == direction.name && more.empty()) return direction.step;
    }
    const Object reason = inBoth("your answer must be UP, DOWN, LEFT or RIGHT", "UP、DOWN、LEFT、RIGHTのいずれかを出力してください");
    send(Object().set("type", "violation").set("seat", seat).set("reason", reason));
    return std::nullopt;
}

// The riders, on top of the shapes that are given.
Object frame(const Arena& arena, std::vector<Object> shapes) {
    for (const Object& shape : picture::riders(arena)) shapes.push_back(shape);
    return Object().set("type", "frame").set("shapes", shapes).set("scores", arena.scores());
}

void playTurn(Arena& arena, bool isFirst) {
    std::vector<int> asked;
    std::vector<Object> requests;
    for (int seat = 0; seat < int(arena.riders.size()); seat++) {
        if (!arena.riders[seat].riding()) continue;
        asked.push_back(seat);
        requests.push_back(request(arena, seat, isFirst));
    }
    send(Object().set("type", "ask").set("requests", requests));

    const Json reply = receive();
    std::vector<std::optional<Cell>> steps(arena.riders.size());
    for (size_t i = 0; i < asked.size(); i++) steps[asked[i]] = stepOf(reply["answers"].items.at(i), asked[i]);
    arena.advance(steps);

    std::vector<Object> events;
    for (int seat : asked) {
        Object event = Object().set("kind", "crash").set("seat", seat);
        if (arena.riders[seat].fate == Fate::hitWall) events.push_back(event.set("text", inBoth("Hits a wall", "壁に衝突しました")));
        if (arena.riders[seat].fate == Fate::hitRider) events.push_back(event.set("text", inBoth("Hits another rider", "ほかのプレイヤーと衝突しました")));
    }
    send(frame(arena, {}).set("events", events));
}

void play(const Json& start) {
    const std::string size = start["options"]["size"].text;
    Arena arena(size.empty() ? 20 : std::stoi(size), std::stoi(start["seats"].text), std::stoull(start["seed"].text));
    send(frame(arena, picture::floor(arena)).set("canvas", picture::canvas(arena)).set("frame_ms", frameMillis));
    for (bool isFirst = true; !arena.isOver(); isFirst = false) playTurn(arena, isFirst);
    int walls = 0;
    for (const std::string& row : arena.rows) walls += std::count(row.begin(), row.end(), '#');
    const Object reason = inBoth("Fewer than two riders were left.", "走行中のプレイヤーが1人以下になりました。");
    send(Object().set("type", "end").set("scores", arena.scores()).set("ranks", arena.ranks()).set("reason", reason)
        .set("tags", Object().set("wall cells", walls)));
}

int main() {
    std::ios::sync_with_stdio(false);
    while (true) play(receive());
}
