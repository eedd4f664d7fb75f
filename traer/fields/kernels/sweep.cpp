// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/fields/kernels/sweep.hpp"

#include <cmath>
#include <string>

#include "traer/base/checks.hpp"

namespace traer::detail {

void requireFiniteCells(const char* call, const char* name, const Layout& layout,
                        const double* values) {
    if (fieldKernels().dot(layout.size(), values, values) <= 1e200) return;
    const auto columns = static_cast<std::size_t>(layout.columns());
    for (std::size_t i = 0; i < layout.size(); ++i) {
        if (std::abs(values[i]) <= 1e100) continue;
        refuse(call, std::string(name) + " must be finite and within 1e100, but is " +
                         show(values[i]) + " in cell (" + std::to_string(i % columns) + ", " +
                         std::to_string(i / columns) + ")");
    }
}

}  // namespace traer::detail
