// Following contacts from substep to substep. Only compiled files include this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/solver/contact_log.hpp"
#include "traer/solver/encounter.hpp"
#include "traer/solver/ledger.hpp"

namespace traer::detail {

/// A contact begins with an impulse, and ends in the first substep that has no word of it. Two
/// things may have several at once, on different sides, as a ball in a corner does.
class ContactTracker {
public:
    /// Goes on from a log. Unless it `addsUp`, what happened in that is over.
    void open(const ContactLog& last, bool addsUp, std::size_t rows);
    void add(const Encounter& encounter, Records particles, double time);
    /// `isBeside` has the last word on those with an obstacle.
    void endSubstep(const Ledger::IsBeside& isBeside);
    /// If time has passed with no substep, nothing touches.
    [[nodiscard]] ContactLog close(bool hasTimePassed);

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    /// Beside each of the log.
    struct Track {
        std::uint32_t a, b;
        /// The next in its bucket.
        std::uint32_t next = none;
        /// The latest substeps, counted from 1, in which each happened.
        int beganIn = 0, seenIn = 0, pressedIn = 0, struckIn = -1;
        /// The sizes of its impulses in the latest.
        double weight = 0;
    };

    [[nodiscard]] std::size_t bucketOf(std::uint32_t a, std::uint32_t b) const;
    void link(std::uint32_t index);
    void relink();
    [[nodiscard]] std::uint32_t find(const Encounter& encounter) const;
    [[nodiscard]] std::uint32_t begin(const Encounter& encounter, Records particles, double time);
    void press(std::uint32_t index, const Encounter& encounter);

    ContactLog log_;
    std::vector<Track> tracks_;
    std::vector<std::uint32_t> buckets_, lasting_;
    int substep_ = 1;
};

}  // namespace traer::detail
