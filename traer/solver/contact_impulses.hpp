// What contacts remember from one tick to the next.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/base/xyz.hpp"
#include "traer/solver/row_order.hpp"
#include "traer/store/handle.hpp"

namespace traer {
class Archive;
}

namespace traer::detail {

/// The impulses that contacts had accumulated in some substep, which warm start the next. Only the
/// steady part is kept, as an impact will not come again.
struct ContactImpulses {
    /// Files have these numbers.
    enum class Kind : std::uint8_t { pressure, obstacles, pair, features, solids };
    static constexpr std::size_t kindCount = 5;
    using Rows = std::array<std::uint32_t, 4>;

    struct Entry {
        Kind kind;
        /// Which of the rules that have this kind it belongs to.
        std::uint32_t owner;
        /// A contact of fewer particles repeats one.
        Rows rows;
        /// An acceleration, or for `solids` a force, so that it holds for a step of any length. The
        /// fourth is the kind's own.
        std::array<float, 4> values;

        void describeState(Archive& archive);
    };
    std::vector<Entry> entries;
    /// Who had each row then.
    std::vector<Handle<Owned>> particles;

    void clear() noexcept;
    /// Leaves out one that does not fit a float.
    void add(Kind kind, std::uint32_t owner, const Rows& rows, const Xyz& impulse, float own = 0);
    /// Adds those of other particles.
    void append(const ContactImpulses& more);
    /// Call when `entries` is complete.
    void noteParticles(Records all);
    /// Calls `visit(rows, values)` for the impulses of an owner whose particles have rows, with the
    /// rows that they have now.
    template <class Visit>
    void forEach(Kind kind, std::uint32_t owner, const RowOrder& order, Visit visit) const {
        // Most have kept their rows, which can be told without reading their records.
        const auto rowNow = [&, now = order.records()](std::uint32_t row) {
            const Record* const particle = Access::record(particles[row]);
            return row < now.size && now.first[row] == particle ? row : order.rowOf(particle->slot);
        };
        for (const Entry& entry : entries) {
            if (entry.kind != kind || entry.owner != owner) continue;
            Rows rows;
            bool areThere = true;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                rows[i] = rowNow(entry.rows[i]);
                areThere = areThere && rows[i] < order.size();
            }
            if (areThere) visit(rows, entry.values);
        }
    }

    void describeState(Archive& archive);
};

/// The impulses of the records, and those of the substeps that have gone on from them.
class ContactHistory {
public:
    /// The impulses that go with the records. A snapshot saves them.
    ContactImpulses kept;

    [[nodiscard]] const ContactImpulses& latest() const { return hasNewer_ ? newer_ : kept; }
    [[nodiscard]] ContactImpulses& latest() { return hasNewer_ ? newer_ : kept; }
    /// Where each stage adds its impulses, in the last substep before rules join again.
    [[nodiscard]] ContactImpulses& next() {
        isWritten_ = true;
        return next_;
    }
    /// Makes what was added the latest.
    void endSubstep(Records particles);
    /// Keeps the latest, or if nothing has collided forgets all.
    void commit() noexcept;
    /// Goes back to what was kept.
    void rollBack() noexcept {
        hasNewer_ = isWritten_ = false;
        next_.clear();
    }

private:
    ContactImpulses newer_, next_;
    bool hasNewer_ = false, isWritten_ = false;
};

}  // namespace traer::detail
