// Reads the referee's input and writes answers.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "maze.h"

constexpr int kMaxTeam = 5;
constexpr int kMaxEnemies = 3 * kMaxTeam;  // with four players
constexpr int kSuperPellet = 10;
constexpr int kSpeedTurns = 6;  // with the turn of the order itself
constexpr int kCooldownTurns = 10;

enum Type { kRock, kPaper, kScissors, kNeutral, kDead };

inline Type counterTo(Type type) { return Type((type + 1) % 3); }
inline bool beats(Type a, Type b) { return b < kNeutral && a == counterTo(b); }

struct Pac {
  int id, cell;
  Type type;
  int speedTurns, cooldown;

  bool canUseAbility() const { return cooldown == 0 && type != kNeutral; }
  int stride() const { return speedTurns > 0 ? 2 : 1; }

  void speedUp() {
    speedTurns = kSpeedTurns;
    cooldown = kCooldownTurns;
  }

  void tick() {
    speedTurns = most(speedTurns - 1, 0);
    cooldown = most(cooldown - 1, 0);
  }
};

struct Turn {
  int number = 0;
  int myScore, opponentScore;
  List<Pac, kMaxTeam> mine;            // the living
  List<Pac, kMaxEnemies> enemies;      // the living that are in sight
  List<Pac, kMaxEnemies> deadEnemies;  // from the silver league on
  int pellet[kMaxCells];               // the value reported on each cell
  bool inSight[kMaxCells];

  // Returns false at the end of the game.
  bool read() {
    if (!readLine()) return false;
    if (number++ == 0) readMaze();
    myScore = nextNumber();
    opponentScore = nextNumber();
    readPacs();
    for (int c = 0; c < maze.size; c++) pellet[c] = 0;
    for (int count = readCount(); count > 0 && readLine(); count--) {
      int cell = nextCell();
      pellet[cell] = nextNumber();
    }
    // Pacs are neutral in just those leagues that have no fog.
    for (int c = 0; c < maze.size; c++) inSight[c] = mine[0].type == kNeutral;
    for (const Pac &pac : mine) maze.forEachInSight(pac.cell, [&](int c) { inSight[c] = true; });
    return true;
  }

 private:
  void readMaze() {
    int width = nextNumber(), height = nextNumber();
    char rows[17][64];
    for (int y = 0; y < height; y++)
      if (!fgets(rows[y], sizeof rows[y], stdin)) exit(0);
    maze.build(width, height, rows);
    readLine();
  }

  void readPacs() {
    mine.size = enemies.size = deadEnemies.size = 0;
    for (int count = readCount(); count > 0 && readLine(); count--) {
      Pac pac;
      pac.id = nextNumber();
      bool isMine = nextNumber();
      pac.cell = nextCell();
      pac.type = nextType();
      pac.speedTurns = nextNumber();
      pac.cooldown = nextNumber();
      if (!isMine) (pac.type == kDead ? deadEnemies : enemies).add(pac);
      if (isMine && pac.type != kDead) mine.add(pac);
    }
  }

  bool readLine() { return (cursor_ = fgets(line_, sizeof line_, stdin)) != nullptr; }
  int readCount() { return readLine() ? nextNumber() : 0; }
  int nextNumber() { return strtol(cursor_, &cursor_, 10); }

  int nextCell() {
    int x = nextNumber();
    return maze.at(x, nextNumber());
  }

  Type nextType() {
    char initial = *++cursor_;
    while (*cursor_ > ' ') cursor_++;
    return initial == 'R' ? kRock : initial == 'P' ? kPaper : initial == 'S' ? kScissors : initial == 'N' ? kNeutral : kDead;
  }

  char line_[64];
  char *cursor_;
};

inline void orderMove(const Pac &pac, int cell) { printf("MOVE %d %d %d|", pac.id, maze.x[cell], maze.y[cell]); }
inline void orderSpeed(const Pac &pac) { printf("SPEED %d|", pac.id); }

inline void orderSwitch(const Pac &pac, Type type) {
  const char *const words[] = {"ROCK", "PAPER", "SCISSORS"};
  printf("SWITCH %d %s Surprise!|", pac.id, words[type]);
}

inline void endAnswer() {
  putchar('\n');
  fflush(stdout);
}
