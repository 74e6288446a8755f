// Keeps the compiler busy for some seconds.
#include <regex>

bool matchesItself(const char *pattern) { return std::regex_search(pattern, std::regex(pattern)); }
