// clang-format off
#include "traer/base/exact.hpp"
// clang-format on

#include "traer/solver/contact_impulses.hpp"

#include <algorithm>
#include <utility>

#include "traer/store/archive.hpp"

namespace traer::detail {
namespace {

/// An entry in a file of version 1. One with a single particle is a liquid's pressure. Any other
/// was a measure of overlap, which the positions have too.
struct VersionOneImpulse {
    std::uint32_t a = 0, b = 0;
    float value = 0;

    void describeState(Archive& archive) { archive("a", a)("b", b)("load", value); }
};

}  // namespace

void ContactImpulses::Entry::describeState(Archive& archive) {
    archive("kind", kind)("owner", owner)("rows", rows)("values", values);
}

void ContactImpulses::describeState(Archive& archive) {
    archive("particles", particles);
    if (archive.has("loads")) {
        archive("loads", entries);
    } else {
        std::vector<VersionOneImpulse> pairs;
        archive("pairs", pairs);
        for (const auto& [a, b, value] : pairs) {
            if (a == b) entries.push_back({Kind::pressure, 0, {a, a, a, a}, {value, 0, 0, 0}});
        }
    }
    archive.require(noneIsNull(particles), "each contact is between particles");
    for (const Entry& entry : entries) {
        archive.require(*std::max_element(entry.rows.begin(), entry.rows.end()) < particles.size(),
                        "each contact is between particles");
    }
}

void ContactImpulses::append(const ContactImpulses& more) {
    const auto offset = static_cast<std::uint32_t>(particles.size());
    particles.insert(particles.end(), more.particles.begin(), more.particles.end());
    for (Entry entry : more.entries) {
        for (std::uint32_t& row : entry.rows) row += offset;
        entries.push_back(entry);
    }
}

void ContactImpulses::noteParticles(Records all) {
    particles.resize(entries.empty() ? 0 : all.size);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (Access::record(particles[i]) != all.first[i])
            particles[i] = Access::handle<Owned>(all.first[i]);
    }
}

void ContactHistory::endSubstep(Records particles) {
    if (!isWritten_) return;
    next_.noteParticles(particles);
    std::swap(newer_, next_);
    next_.entries.clear();  // Its particles are most likely those of the next too.
    next_.entries.reserve(newer_.entries.capacity());
    hasNewer_ = true;
    isWritten_ = false;
}

void ContactHistory::commit() noexcept {
    if (std::exchange(hasNewer_, false)) return std::swap(kept, newer_);
    kept.clear();
    newer_.clear();
    next_.clear();
}

void ContactImpulses::clear() noexcept {
    entries.clear();
    particles.clear();
}

void ContactImpulses::add(Kind kind, std::uint32_t owner, const Rows& rows, const Xyz& impulse,
                          float own) {
    if (!(dot(impulse, impulse) < 1e70)) return;
    Entry& added = entries.emplace_back();
    added.kind = kind;
    added.owner = owner;
    added.rows = rows;
    added.values[3] = own;
    impulse.store(added.values.data());
}

}  // namespace traer::detail
