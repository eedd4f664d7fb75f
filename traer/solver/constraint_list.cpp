#include "traer/solver/constraint_list.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace traer::detail {
namespace {

bool isRemoved(const ConstraintList::Particle& particle) { return particle->isRemoved(); }
const Pool* poolOf(const ConstraintList::Particle& particle) {
    return Pool::of(Access::record(particle));
}

}  // namespace

void ConstraintList::add(const char* call, const std::vector<Particle>& particles) {
    if (particles.empty()) refuse(call, "a constraint needs at least one particle");
    if (size() >= sizeLimit)
        throw std::length_error("traer: a batch holds at most " + std::to_string(sizeLimit) +
                                " constraints");
    for (const Particle& particle : particles) {
        if (!particle) refuse(call, "a particle is a null handle");
        if (poolOf(particle) != poolOf(particles_.empty() ? particles[0] : particles_[0]))
            refuse(call, "the particles belong to different systems");
    }
    std::vector<Particle> sorted = particles;
    std::sort(sorted.begin(), sorted.end());
    if (std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end())
        refuse(call, "a particle is listed twice");

    edition_.reset();
    if (ends_.size() == ends_.capacity()) ends_.reserve(2 * ends_.size() + 1);
    particles_.insert(particles_.end(), particles.begin(), particles.end());
    ends_.push_back(particles_.size());
}

void ConstraintList::validate(const char* call, const Registry& particles) const {
    if (!particles_.empty() && !particles.made(Access::record(particles_[0])))
        refuse(call, "a particle belongs to another system");
}

bool ConstraintList::anyLost() const {
    return std::any_of(particles_.begin(), particles_.end(), isRemoved);
}

bool ConstraintList::isLost(std::size_t i) const {
    return std::any_of(particlesOf(i), particlesOf(i) + sizeOf(i), isRemoved);
}

bool ConstraintList::allLost() const {
    for (std::size_t i = 0; i < size(); ++i) {
        if (!isLost(i)) return false;
    }
    return true;
}

void ConstraintList::dropLost() {
    ConstraintList kept;
    for (std::size_t i = 0; i < size(); ++i) {
        if (isLost(i)) continue;
        kept.particles_.insert(kept.particles_.end(), particlesOf(i), particlesOf(i) + sizeOf(i));
        kept.ends_.push_back(kept.particles_.size());
    }
    *this = std::move(kept);
}

void ConstraintList::colour(std::vector<ColourSet>& taken) const {
    bool current = edition_ != nullptr;
    for (std::size_t i = 0; i < size() && current; ++i) current = (colours_[i] == 0) == isLost(i);
    if (current) return;
    edition_.reset();
    if (!particles_.empty())
        taken.resize(std::max(taken.size(), poolOf(particles_[0])->capacity()));
    const auto takenAt = [&](std::size_t i) -> ColourSet& {
        return taken[Pool::idOf(Access::record(particles_[i]))];
    };
    std::vector<std::uint8_t> colours(size());
    for (std::size_t i = 0; i < size(); ++i) {
        if (isLost(i)) continue;
        ColourSet all = 0;
        for (std::size_t k = first(i); k < ends_[i]; ++k) all |= takenAt(k);
        colours[i] = firstFreeColour(all);
        for (std::size_t k = first(i); k < ends_[i]; ++k) takenAt(k) |= setOf(colours[i]);
    }
    for (std::size_t k = 0; k < particles_.size(); ++k) takenAt(k) = 0;
    order_.sort(colours);
    colours_.swap(colours);
    edition_ = std::make_shared<char>();
}

}  // namespace traer::detail
