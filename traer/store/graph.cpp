#include "traer/store/graph.hpp"

namespace traer::detail {
namespace {

/// The id of the particle at entry `end` of the links' ends.
std::size_t particleAt(Records links, std::size_t end) {
    const LinkEnds& ends = linkEnds(links.first[end / 2]);
    return Pool::idOf(end % 2 == 0 ? ends.a : ends.b);
}

}  // namespace

void Links::removeTouching(const Record* particle, std::size_t particleIdLimit) {
    if (registry.size() == 0) return;
    const Records links = registry.records();
    firstEnd_.resize(particleIdLimit);
    for (std::size_t end = nextEnd_.size(); end < 2 * links.size; ++end) {
        std::uint32_t& first = firstEnd_[particleAt(links, end)];
        nextEnd_.push_back(first);
        first = static_cast<std::uint32_t>(end + 1);
    }
    for (std::uint32_t& end = firstEnd_[Pool::idOf(particle)]; end != 0; end = nextEnd_[end - 1]) {
        registry.remove(links.first[(end - 1) / 2]);
    }
}

void Links::forgetEnds() noexcept {
    // Only the chains in use are reset: a few links among many particles must stay cheap.
    const Records links = registry.records();
    for (std::size_t end = 0; end < nextEnd_.size(); ++end) firstEnd_[particleAt(links, end)] = 0;
    nextEnd_.clear();
}

void Graph::removeLinksOf(const Record* particle) {
    springs.removeTouching(particle, particles.idLimit());
    attractions.removeTouching(particle, particles.idLimit());
    constraints.removeTouching(particle, particles.idLimit());
}

void Graph::exchange(std::array<std::shared_ptr<Slots>, 5>& lists) noexcept {
    particles.exchange(lists[0]);
    springs.exchange(lists[1]);
    attractions.exchange(lists[2]);
    constraints.exchange(lists[3]);
    forces.exchange(lists[4]);
}

void Graph::clear() {
    particles.removeAll();
    springs.registry.removeAll();
    attractions.registry.removeAll();
    constraints.registry.removeAll();
    compactForces();
    if (holds_ == 0) particles.compact();
}

void Graph::compactIfSparse() {
    if (springs.registry.mostlyHoles()) springs.compact();
    if (attractions.registry.mostlyHoles()) attractions.compact();
    if (constraints.registry.mostlyHoles()) constraints.compact();
    if (forces.mostlyHoles()) forces.compact();
    if (holds_ == 0 && particles.mostlyHoles()) particles.compact();
}

}  // namespace traer::detail
