// The shapes of the arena.
#pragma once

#include <string>
#include <vector>

#include "arena.h"
#include "json.h"

namespace picture {

constexpr int cellSize = 40, margin = 20;

inline int centre(int coordinate) { return margin + coordinate * cellSize + cellSize / 2; }
inline std::vector<int> point(Cell cell) { return {centre(cell.x), centre(cell.y)}; }

inline Object shape(const char* type, int x, int y) { return Object().set("type", type).set("x", x).set("y", y); }

inline Object square(Cell cell, int side) {
    return shape("rectangle", centre(cell.x) - side / 2, centre(cell.y) - side / 2).set("width", side).set("height", side);
}

inline Object line(const std::vector<std::vector<int>>& points, const std::string& colour, int width) {
    return Object().set("type", "line").set("points", points).set("stroke", colour).set("stroke_width", width);
}

inline Object canvas(const Arena& arena) {
    const int side = arena.size * cellSize + 2 * margin;
    const Object grid = Object().set("columns", arena.size).set("rows", arena.size).set("x", margin).set("y", margin)
        .set("width", side - 2 * margin).set("height", side - 2 * margin);
    return Object().set("width", side).set("height", side).set("background", "raised").set("grid", grid);
}

// An arrow at the edge of the arena, by which a person steers.
inline Object arrow(const Arena& arena, const Direction& direction) {
    const int middle = margin + arena.size * cellSize / 2, unit = arena.size * cellSize / 20;
    const auto [dx, dy] = direction.step;
    auto corner = [&](int ahead, int aside) { return std::vector{middle + unit * (ahead * dx + aside * dy), middle + unit * (ahead * dy + aside * dx)}; };
    return Object().set("type", "polygon").set("points", std::vector{corner(10, 0), corner(7, 3), corner(7, -3)})
        .set("fill", "accent").set("opacity", 0.18).set("control", true).set("answer", direction.name).set("key", direction.key);
}

// The floor, the walls and the arrows, which stay for the whole match.
inline std::vector<Object> floor(const Arena& arena) {
    const int side = arena.size * cellSize, end = margin + side;
    std::vector<Object> shapes{
        shape("rectangle", margin, margin).set("width", side).set("height", side).set("fill", "surface").set("stroke", "muted").set("stroke_width", 6)};
    for (int at = margin + cellSize; at < end; at += cellSize) {
        shapes.push_back(line({{at, margin + 3}, {at, end - 3}}, "border", 1));
        shapes.push_back(line({{margin + 3, at}, {end - 3, at}}, "border", 1));
    }
    for (int y = 0; y < arena.size; y++) {
        for (int x = 0; x < arena.size; x++) {
            if (arena.rows[y][x] == '#') shapes.push_back(square({x, y}, cellSize - 4).set("radius", 5).set("fill", "muted"));
        }
    }
    for (const Direction& direction : directions) shapes.push_back(arrow(arena, direction));
    for (Object& shape : shapes) shape.set("keep", true);
    return shapes;
}

// A trail's ends and the cells where it turns.
inline std::vector<std::vector<int>> corners(const std::vector<Cell>& trail) {
    std::vector<std::vector<int>> points;
    for (size_t i = 0; i < trail.size(); i++) {
        const bool isEnd = i == 0 || i + 1 == trail.size();
        if (isEnd || (trail[i - 1].x != trail[i + 1].x && trail[i - 1].y != trail[i + 1].y)) points.push_back(point(trail[i]));
    }
    return points;
}

inline void addRider(std::vector<Object>& shapes, const Rider& rider, int seat) {
    const std::string number = std::to_string(seat + 1), colour = "seat" + std::to_string(seat);
    const int x = centre(rider.head().x), y = centre(rider.head().y);
    const double opacity = rider.riding() ? 1 : 0.45;
    shapes.push_back(line(corners(rider.trail), colour, 20).set("id", "trail" + number).set("opacity", opacity));
    shapes.push_back(shape("circle", x, y).set("id", "head" + number).set("radius", 19).set("fill", colour).set("stroke", "text").set("stroke_width", 3));
    shapes.push_back(shape("text", x, y).set("id", "number" + number).set("text", number).set("size", 26).set("bold", true).set("fill", "surface"));
    if (rider.fate != Fate::hitWall && rider.fate != Fate::hitRider) return;

    const int sparkX = (x + centre(rider.crash.x)) / 2, sparkY = (y + centre(rider.crash.y)) / 2;
    std::vector<std::vector<int>> spark{{0, -18}, {4, -6}, {17, -7}, {7, 2}, {12, 15}, {0, 7}, {-12, 15}, {-7, 2}, {-17, -7}, {-4, -6}};
    for (auto& corner : spark) corner = {sparkX + corner[0], sparkY + corner[1]};
    shapes.push_back(Object().set("type", "polygon").set("id", "spark" + number).set("points", spark).set("fill", "#ffc933").set("stroke", "#7a4b00"));
}

inline std::vector<Object> riders(const Arena& arena) {
    std::vector<Object> shapes;
    for (size_t seat = 0; seat < arena.riders.size(); seat++) addRider(shapes, arena.riders[seat], seat);
    return shapes;
}

}  // namespace picture
