// macOS has had `to_chars` for floats since 13.3. Without this, a project that names an older one
// as its least, as openFrameworks' do, would not compile.
#ifdef __APPLE__
#define _LIBCPP_DISABLE_AVAILABILITY  // NOLINT(bugprone-reserved-identifier)
#endif

// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/compat/java_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <utility>

#include "traer/base/checks.hpp"

namespace traer::detail {
namespace {

/// The significant digits of a finite number that is not negative, and the power of ten of the
/// first.
std::pair<std::string, int> shortestDigits(float value) {
    char text[32];
    const std::string all(
        text, std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr);
    const std::size_t e = all.find('e');
    std::string digits = all.substr(0, e);
    if (digits.size() > 1) digits.erase(1, 1);  // The decimal point.
    return {digits, std::stoi(all.substr(e + 1))};
}

std::string withPointAfter(std::string digits, std::size_t whole) {
    digits.resize(std::max(digits.size(), whole + 1), '0');
    return digits.insert(whole, ".");
}

}  // namespace

std::string javaText(float value) {
    const std::string sign = std::signbit(value) ? "-" : "";
    if (!isFinite(value)) return show(value) == "nan" ? "NaN" : sign + "Infinity";
    const auto [digits, power] = shortestDigits(std::abs(value));
    if (power < -3 || power >= 7)
        return sign + withPointAfter(digits, 1) + "E" + std::to_string(power);
    if (power < 0)
        return sign + "0." + std::string(static_cast<std::size_t>(-power - 1), '0') + digits;
    return sign + withPointAfter(digits, static_cast<std::size_t>(power) + 1);
}

}  // namespace traer::detail
