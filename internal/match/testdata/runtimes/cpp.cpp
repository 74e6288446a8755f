#include <future>
#include <iostream>
#include <random>

int depth(int n) {
  volatile int frame[16] = {1};
  return n ? depth(n - 1) + frame[0] : 0;
}

int main() {
  std::random_device{}();
  for (int asked; std::cin >> asked;) {
    std::future<int> results[4];
    for (auto &result : results) result = std::async(std::launch::async, depth, 100000);
    for (auto &result : results) asked += result.get();
    std::cout << asked << std::endl;
  }
}
