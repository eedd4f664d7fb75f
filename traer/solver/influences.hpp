// What the rules act on and what their work depends on, so that sleepers wake when that changes.
#pragma once

#include <cstddef>
#include <vector>

#include "traer/base/fingerprint.hpp"
#include "traer/store/membership.hpp"

namespace traer::detail {

/// A built-in rule that joins the solver adds its own in `tellInfluence`. Nothing sleeps beside a
/// rule that has none. An obstacle need add nothing, as its solid tells all.
class Influences {
public:
    struct Influence {
        enum class Kind {
            onAll,
            onEach,   ///< Of some particles.
            onWhole,  ///< They sleep and wake together.
            stirs,    ///< They stay awake.
        };
        Kind kind;
        const Handle<Owned>* first;
        std::size_t count;
        Fingerprint settings;
        /// How far from each particle it meets others, or may take one that it stirs in this tick.
        double reach;
    };

    std::vector<Influence> all;
    /// Whether some bodies meet others at any z.
    bool ignoresDepth = false;
    /// It stands for the kind of the rule whose turn it is.
    Fingerprint rule;

    /// A null group has every particle.
    void onGroup(const Membership* group, Fingerprint settings, double reach = 0) {
        if (group == nullptr) return add(Influence::Kind::onAll, nullptr, 0, settings, reach);
        add(Influence::Kind::onEach, group->list().data(), group->list().size(), settings, reach);
    }
    void onWhole(const std::vector<Handle<Owned>>& particles, Fingerprint settings) {
        add(Influence::Kind::onWhole, particles.data(), particles.size(), settings, 0);
    }
    void onOne(const Handle<Owned>& particle, Fingerprint settings, double reach = 0) {
        add(Influence::Kind::onEach, &particle, 1, settings, reach);
    }
    void stir(const Handle<Owned>& particle, double distance) {
        add(Influence::Kind::stirs, &particle, 1, {}, distance);
    }

private:
    void add(Influence::Kind kind, const Handle<Owned>* first, std::size_t count,
             Fingerprint settings, double reach);
};

}  // namespace traer::detail
