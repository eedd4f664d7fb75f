#include "demos/app/obj_text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace demo {
namespace {

using Words = std::vector<std::string>;

std::string quoted(const std::string& word) { return '"' + word.substr(0, 40) + '"'; }

/// Each of these returns what is wrong, or "".
std::string faultOfVertex(const Words& words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
        char* end = nullptr;
        const double number = std::strtod(words[i].c_str(), &end);
        if (*end != '\0' || !std::isfinite(number))
            return quoted(words[i]) + " is not a finite number";
    }
    return words.size() < 4 ? "a vertex needs 3 numbers" : "";
}

std::string faultOfFace(const Words& words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string vertex = words[i].substr(0, words[i].find('/'));
        char* end = nullptr;
        const long long index = std::strtoll(vertex.c_str(), &end, 10);
        if (*end != '\0' || index == 0 || index > 1'000'000'000 || index < -1'000'000'000)
            return quoted(words[i]) + " is not the number of a vertex";
    }
    return words.size() < 4 ? "a face needs 3 corners" : "";
}

std::string faultOf(const std::string& statement) {
    std::istringstream stream(statement);
    const Words words{std::istream_iterator<std::string>(stream), {}};
    if (words.empty()) return "";
    return words[0] == "v" ? faultOfVertex(words) : words[0] == "f" ? faultOfFace(words) : "";
}

}  // namespace

ObjText checkedObjText(const std::string& text) {
    // A byte order mark would hide the first vertex.
    std::istringstream lines(text.substr(text.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0));
    ObjText plain;
    std::string statement;
    std::size_t number = 0;
    // The format has comments at the ends of lines, and lines that go on after a backslash. The
    // reader knows neither.
    for (std::string line; std::getline(lines, line);) {
        ++number;
        line.erase(std::min(line.find('#'), line.find_last_not_of("\r \t") + 1));
        const bool isLast = lines.peek() == std::istringstream::traits_type::eof();
        const bool goesOn = !line.empty() && line.back() == '\\';
        if (goesOn) line.back() = ' ';
        statement += line;
        if (goesOn && !isLast) continue;
        const std::string fault = goesOn ? "it goes on past the end" : faultOf(statement);
        if (!fault.empty())
            throw std::runtime_error("line " + std::to_string(number) + ": " + fault +
                                     (isLast ? ". Was the file cut short?" : ""));
        if (isLast) plain.lastLine = statement;
        plain.statements += statement + '\n';
        statement.clear();
    }
    plain.endsInLineBreak = !text.empty() && text.back() == '\n';
    return plain;
}

}  // namespace demo
