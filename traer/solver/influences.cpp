#include "traer/solver/influences.hpp"

namespace traer::detail {

void Influences::add(Influence::Kind kind, const Handle<Owned>* first, std::size_t count,
                     Fingerprint settings, double reach) {
    all.push_back({kind, first, count, Fingerprint::of(rule, settings), reach});
}

}  // namespace traer::detail
