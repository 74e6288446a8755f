// The walls of the map, and the distances and lines of sight that follow from them.
#pragma once

constexpr int kMaxCells = 35 * 17;
constexpr int kNowhere = -1;
constexpr int kFar = 255;  // farther than any walk

// A list with a fixed capacity. The house bots use no standard containers, so they build in an instant.
template <class T, int kCapacity>
struct List {
  T items[kCapacity];
  int size = 0;

  void add(const T &item) { items[size++] = item; }
  T &operator[](int i) { return items[i]; }
  const T &operator[](int i) const { return items[i]; }
  T *begin() { return items; }
  T *end() { return items + size; }
  const T *begin() const { return items; }
  const T *end() const { return items + size; }
};

template <class T> T least(T a, T b) { return a < b ? a : b; }
template <class T> T most(T a, T b) { return a < b ? b : a; }

// Cells are numbered in reading order, walls left out.
class Maze {
 public:
  int size = 0;
  int x[kMaxCells], y[kMaxCells];
  List<int, 4> exits[kMaxCells];

  void build(int width, int height, const char rows[][64]) {
    for (int row = 0; row < height; row++)
      for (int column = 0; column < width; column++) {
        cellAt_[row][column] = rows[row][column] == '#' ? kNowhere : size;
        if (cellAt_[row][column] == kNowhere) continue;
        x[size] = column;
        y[size++] = row;
      }
    width_ = width;
    for (int c = 0; c < size; c++) {
      const int beside[4] = {at((x[c] + width - 1) % width, y[c]), at((x[c] + 1) % width, y[c]),
                             at(x[c], y[c] - 1), at(x[c], y[c] + 1)};
      for (int direction = 0; direction < 4; direction++) {
        ahead_[c][direction] = beside[direction];
        if (beside[direction] != kNowhere) exits[c].add(beside[direction]);
      }
    }
  }

  int at(int column, int row) const { return cellAt_[row][column]; }
  int mirror(int cell) const { return at(width_ - 1 - x[cell], y[cell]); }

  // The number of steps from one cell to every other, worked out when first asked for.
  const unsigned char *distancesFrom(int start) const {
    if (!measured_[start]) measure(start);
    return distances_[start];
  }
  int distance(int from, int to) const { return distancesFrom(from)[to]; }

  // Calls visit for each cell that a pac on `eye` sees.
  template <class Visit>
  void forEachInSight(int eye, Visit visit) const {
    visit(eye);
    for (int direction = 0; direction < 4; direction++)
      for (int c = ahead_[eye][direction]; c != kNowhere && c != eye; c = ahead_[c][direction]) visit(c);
  }

 private:
  void measure(int start) const {
    unsigned char *distance = distances_[start];
    for (int c = 0; c < size; c++) distance[c] = kFar;
    List<int, kMaxCells> queue;
    queue.add(start);
    distance[start] = 0;
    for (int i = 0; i < queue.size; i++)
      for (int next : exits[queue[i]])
        if (distance[next] == kFar) {
          distance[next] = distance[queue[i]] + 1;
          queue.add(next);
        }
    measured_[start] = true;
  }

  int width_ = 0;
  int cellAt_[17][35];
  int ahead_[kMaxCells][4];
  mutable bool measured_[kMaxCells];
  mutable unsigned char distances_[kMaxCells][kMaxCells];
};

inline Maze maze;
