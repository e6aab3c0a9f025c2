// Little to read and much to compile: the standard library's regular expressions are all templates.
#include <regex>

bool matches(const std::string &text, const std::string &pattern) { return std::regex_search(text, std::regex(pattern)); }
