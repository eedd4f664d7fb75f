// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/system/hooks.hpp"

#include "traer/solver/period.hpp"
#include "traer/system/rules.hpp"

namespace traer::detail {

void findPeriod(const Graph& graph, const void* system, Period& period) {
    period.size = {};
    period.isMember.clear();
    for (Record* const rule : graph.forces.records()) {
        if (rule->slot != Record::removed && hooksOf(rule).tellPeriod != nullptr)
            return hooksOf(rule).tellPeriod(objectOf(rule), system, period);
    }
}

}  // namespace traer::detail
