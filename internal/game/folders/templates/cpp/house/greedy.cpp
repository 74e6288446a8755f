// Takes whichever end is worth more.
#include <iostream>
#include <vector>

int main() {
    for (int count; std::cin >> count;) {
        std::vector<int> values(count);
        for (int& value : values) std::cin >> value;
        std::cout << (values.front() >= values.back() ? "LEFT" : "RIGHT") << std::endl;
    }
}
