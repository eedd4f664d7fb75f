// Checks that bad input is refused in so many words.
#pragma once

#include <functional>
#include <string>

#include "tests/support/testing.hpp"

namespace support {

template <class Error = std::invalid_argument>
void checkRefusal(const char* code, const std::string& words, const std::function<void()>& call) {
    const std::string message = errorOf<Error>(call);
    INFO(std::string(code) << " gave: " << message);
    CHECK(contains(message, words));
}

}  // namespace support

/// The expression throws `std::invalid_argument`, with the words in its message.
#define CHECK_NAMES(words, ...) \
    support::checkRefusal(#__VA_ARGS__, words, [&] { static_cast<void>(__VA_ARGS__); })

/// So does `use` of a copy of `object` with one field spoilt, and it names that field.
// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a name.
#define CHECK_FIELD(use, object, field, ...)                \
    support::checkRefusal(#object "." #field, #field, [&] { \
        auto spoilt = object;                               \
        spoilt.field = __VA_ARGS__;                         \
        use(spoilt);                                        \
    })
// NOLINTEND(bugprone-macro-parentheses)
