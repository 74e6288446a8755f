// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output to std::cerr; std::cout is for the answer alone.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

struct Pac { int id, x, y; };
struct Pellet { int x, y, value; };

int main() {
  int width, height;
  std::string row;
  std::cin >> width >> height;
  std::getline(std::cin, row);
  for (int y = 0; y < height; y++) std::getline(std::cin, row);  // '#' is wall, ' ' is floor

  int myScore, opponentScore, count;
  for (int turn = 0; std::cin >> myScore >> opponentScore >> count; turn++) {
    std::vector<Pac> pacs;
    while (count-- > 0) {
      int id, mine, x, y, speedTurnsLeft, cooldown;
      std::string type;
      std::cin >> id >> mine >> x >> y >> type >> speedTurnsLeft >> cooldown;
      if (mine && type != "DEAD") pacs.push_back({id, x, y});
    }
    std::cin >> count;
    std::vector<Pellet> pellets(count);
    for (Pellet &pellet : pellets) std::cin >> pellet.x >> pellet.y >> pellet.value;

    std::string separator;
    for (const Pac &pac : pacs) {
      // With no pellet in sight, wander: the target changes every eight turns.
      int x = (turn / 8 * 13 + pac.id * 7) % width, y = (turn / 8 * 5 + pac.id * 3) % height;
      int best = 1000;
      for (const Pellet &pellet : pellets) {
        int cost = std::abs(pellet.x - pac.x) + std::abs(pellet.y - pac.y);
        if (cost < best) {
          best = cost;
          x = pellet.x;
          y = pellet.y;
        }
      }
      std::cout << separator << "MOVE " << pac.id << ' ' << x << ' ' << y;
      separator = "|";
    }
    std::cout << std::endl;
  }
}
