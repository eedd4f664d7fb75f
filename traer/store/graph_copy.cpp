#include "traer/store/graph_copy.hpp"

#include <cstring>

namespace traer::detail {
namespace {

void holdLiving(Slots& slots, const Registry& registry) {
    slots.records.reserve(registry.size());
    for (Record* const record : registry.records()) {
        if (record->slot != Record::removed) slots.hold(record);
    }
}

}  // namespace

/// Visits the bytes of each record that can change: all but its counts and a link's ends.
template <class Visit>
void GraphCopy::forEachPart(Visit visit) const {
    const auto each = [&](const Slots& slots, std::size_t from, std::size_t to) {
        for (Record* const record : slots.records)
            visit(reinterpret_cast<std::byte*>(record) + from, to - from);
    };
    for (const Slots* slots : {&particles_, &anchors_}) each(*slots, sizeof(Record), particleSize_);
    for (const Slots* slots : {&springs_, &attractions_, &constraints_})
        each(*slots, sizeof(LinkEnds), linkSize_);
}

GraphCopy::GraphCopy(const Graph& graph, std::size_t particleSize, std::size_t linkSize)
    : particleSize_(particleSize), linkSize_(linkSize) {
    holdLiving(particles_, graph.particles);
    holdLiving(springs_, graph.springs.registry);
    holdLiving(attractions_, graph.attractions.registry);
    holdLiving(constraints_, graph.constraints.registry);
    holdLiving(forces_, graph.forces);
    for (const Slots* links : {&springs_, &attractions_, &constraints_}) {
        for (const Record* const link : links->records) {
            for (Record* const end : {linkEnds(link).a, linkEnds(link).b}) {
                if (end->slot == Record::removed) anchors_.hold(end);
            }
        }
    }

    std::size_t total = 0;
    forEachPart([&](const std::byte* /*part*/, std::size_t size) { total += size; });
    numbers_.resize(total);
    std::byte* next = numbers_.data();
    forEachPart([&](const std::byte* part, std::size_t size) {
        std::memcpy(next, part, size);
        next += size;
    });
    if (!particles_.records.empty()) ++Pool::of(particles_.records[0])->snapshots;
}

GraphCopy::~GraphCopy() {
    if (!particles_.records.empty()) --Pool::of(particles_.records[0])->snapshots;
}

GraphCopy::Lists GraphCopy::restore(Graph& graph) const {
    Lists lists = {particles_.copy(), springs_.copy(), attractions_.copy(), constraints_.copy(),
                   forces_.copy()};
    graph.exchange(lists);
    const std::byte* next = numbers_.data();
    forEachPart([&](std::byte* part, std::size_t size) {
        std::memcpy(part, next, size);
        next += size;
    });
    return lists;
}

std::size_t GraphCopy::bytes() const {
    std::size_t pointers = 0;
    for (const Slots* slots :
         {&particles_, &springs_, &attractions_, &constraints_, &forces_, &anchors_}) {
        pointers += slots->records.capacity();
    }
    return numbers_.size() + pointers * sizeof(void*);
}

}  // namespace traer::detail
