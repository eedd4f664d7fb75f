// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/base/xyz.hpp"

namespace traer::detail {

Xyz mix(const Xyz& from, const Xyz& to, double share) { return from + (to - from) * share; }

}  // namespace traer::detail
