// Where the solver reports its impulses, while a sensor or a gauge is listening.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "traer/base/edition.hpp"
#include "traer/base/reused.hpp"
#include "traer/solver/contact_log.hpp"
#include "traer/solver/encounter.hpp"
#include "traer/solver/readings.hpp"
#include "traer/solver/row_order.hpp"

namespace traer::detail {

class Membership;

/// Nothing that it is told changes a step. All is in the scene's units. It is told rows, and keeps
/// slots.
class Ledger {
public:
    /// Whether a particle is still all but touching an obstacle, on the side that has some normal.
    using IsBeside = std::function<bool(std::uint32_t slot, const Record* rule, const Xyz& normal)>;
    /// The obstacles set it, each time that they join.
    IsBeside isBeside;

    /// Starts a tick of a graph's first so many particles. The listeners then add themselves.
    void open(const Graph& graph, const RowOrder& order, std::size_t rows, double time);
    /// Says whose the next listener is. The places that it gives are filled when the tick ends.
    void setRule(Record* rule) { rule_ = rule; }
    /// It hears of the contacts that a member has, or with null of all.
    void addSensor(std::shared_ptr<const ContactLog>& log, const Membership* group);
    void addGauge(std::shared_ptr<const Readings>& readings);

    [[nodiscard]] bool isOn() const { return isWhole && isOn_; }
    /// Whether there is a gauge. The calls that follow are only for then.
    [[nodiscard]] bool weighs() const { return isWhole && !gauges_.empty(); }
    /// A link has drawn its ends together by an impulse.
    void pull(const Record* link, bool isRod, double impulse);
    /// A row that cannot move has taken an impulse.
    void bear(std::size_t row, const Xyz& impulse, const Xyz& place);
    void bear(std::size_t row, const Wrench& wrench);
    /// Likewise an obstacle, from anything but a contact.
    void bear(Record* obstacle, const Xyz& impulse, const Xyz& place);
    /// An obstacle carries a row, and so bears what that does.
    void carry(Record* obstacle, std::size_t row);
    /// A row has had a pressure, times so long.
    void press(std::size_t row, double amount);
    /// The springs were constraints in this tick, and not forces.
    void noteSolvedSprings() { hasSolvedSprings_ = true; }

    /// Whether a sensor is to hear of a row's contacts.
    [[nodiscard]] bool watches(std::size_t row) const {
        return !watched_.empty() && watched_[order_->slotOf(row)] != 0;
    }
    void add(const Encounter& encounter);
    /// Where a stage on threads adds those of a tile.
    [[nodiscard]] std::vector<Encounter>& ofTile(std::size_t index) { return ofTiles_[index]; }
    void endSubstep(double h);

    /// Ends a tick of `h`, and tells the listeners. The ticks of a clock's frame add up. `T` is
    /// float or double.
    template <class T>
    void close(double h, bool endsFrame);
    /// Ends one that has failed, and tells them nothing.
    void abandon() noexcept;

private:
    struct SensorSlot {
        Handle<Owned> rule;
        std::shared_ptr<const ContactLog>* log = nullptr;
        /// By slot. It is empty if all are members.
        std::vector<std::uint8_t> isMember;
        Reused tracker;
    };
    struct GaugeSlot {
        Handle<Owned> rule;
        std::shared_ptr<const Readings>* readings;
    };

    template <class T>
    void addSpringForces();
    [[nodiscard]] Records particles() const;
    void dismiss() noexcept;

    bool isOn_ = false, addsUp_ = false, hasSolvedSprings_ = false;
    const Graph* graph_ = nullptr;
    const RowOrder* order_ = nullptr;
    std::size_t rows_ = 0;
    double time_ = 0;
    Record* rule_ = nullptr;
    ReusedList<SensorSlot> sensors_;
    std::vector<GaugeSlot> gauges_;
    std::vector<std::uint8_t> watched_;    // By slot.
    std::vector<Handle<Owned>> carriers_;  // By slot, unless it is empty.
    std::vector<Encounter> encounters_;
    std::vector<std::vector<Encounter>> ofTiles_;
    Readings sums_;
};

}  // namespace traer::detail
