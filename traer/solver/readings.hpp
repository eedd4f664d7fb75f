// What a tick's impulses add up to, for each thing that bore any.
#pragma once

#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/store/handle.hpp"

namespace traer::detail {

/// A sum for each of some records of one registry.
template <class Sum>
class Tally {
public:
    [[nodiscard]] Sum& of(Record* record) {
        const std::size_t id = Pool::idOf(record);
        if (id >= entries_.size()) entries_.resize(id + 1);
        Entry& entry = entries_[id];
        if (!entry.record) entry.record = Access::handle<Owned>(record);
        return entry.sum;
    }
    /// It is 0 for one that has none.
    [[nodiscard]] Sum find(const Record* record) const {
        const std::size_t id = Pool::idOf(record);
        const bool isThere = id < entries_.size() && Access::record(entries_[id].record) == record;
        return isThere ? entries_[id].sum : Sum{};
    }
    void clear() noexcept { entries_.clear(); }

private:
    struct Entry {
        Handle<Owned> record;  // Holding it keeps its id from being given to another.
        Sum sum{};
    };
    std::vector<Entry> entries_;  // By id.
};

/// Impulses, and their moment about the origin.
struct Wrench {
    Xyz impulse, moment;

    /// These leave out what is not finite.
    void add(const Xyz& more, const Xyz& place);
    void add(const Wrench& more);
};

/// Each is summed over `time`.
struct Readings {
    double time = 0;
    Tally<double> springs, rods, pressures;
    Tally<Wrench> pins, obstacles;

    void clear() noexcept;
};

}  // namespace traer::detail
