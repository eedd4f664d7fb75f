// Writing text whose numbers are the same in any locale. Only compiled files include this.
#pragma once

#include <locale>
#include <sstream>

#include "traer/files/place.hpp"

namespace traer::detail {

/// Calls `write` with a stream of the classic locale. Nothing is written if that throws.
template <class Write>
void writeText(const Output& output, Write write) {
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    text.imbue(std::locale::classic());
    write(text);
    output([&](const Sink& sink) { sink(text.str()); });
}

}  // namespace traer::detail
