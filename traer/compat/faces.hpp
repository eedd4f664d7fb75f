// The objects that the C++ ports' dialect gives out pointers to, and which of them a container has.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "traer/compat/classic.hpp"

namespace traer::physics {
class ParticleSystem;
}

namespace traer::detail {

/// Owns the one face of each record that has been given out.
template <class Face, class Object>
class Faces {
public:
    Faces() = default;
    Faces(const Faces&) = delete;
    Faces& operator=(const Faces&) = delete;
    ~Faces() {
        for (Face* const face : byId_) {
            if (face != nullptr) face->system_ = nullptr;  // So that it does not call back.
            delete face;
        }
    }

    [[nodiscard]] Face* of(physics::ParticleSystem& system, const Handle<Object>& object) {
        const std::size_t id = Pool::idOf(Access::record(object));
        if (id >= byId_.size()) byId_.resize(id + 1);
        if (byId_[id] == nullptr) byId_[id] = new Face(system, object);
        return byId_[id];
    }
    /// The face of an object that goes into the system's container.
    [[nodiscard]] Face* list(physics::ParticleSystem& system, const Handle<Object>& object) {
        Face* const face = of(system, object);
        if (placeOf(*face) < listed_.size()) return face;
        placeOf_.resize(byId_.size());
        listed_.push_back(face);
        placeOf_[idOf(*face)] = static_cast<std::uint32_t>(listed_.size() - 1);
        return face;
    }
    /// Says that a face has left the container.
    void unlist(const Face& face) {
        const std::size_t place = placeOf(face);
        if (place == listed_.size()) return;
        listed_[place] = listed_.back();
        placeOf_[idOf(*listed_[place])] = static_cast<std::uint32_t>(place);
        listed_.pop_back();
    }
    template <class Visit>
    void forEach(Visit visit) {
        for (Face* const face : byId_) {
            if (face != nullptr) visit(*face);
        }
    }
    void unlistAll() { listed_.clear(); }
    /// Gives up a face that the program is deleting.
    void forget(const Face& face) {
        unlist(face);
        byId_[idOf(face)] = nullptr;
    }

    /// Whether the container's size or the engine's list differs from when this was last asked.
    [[nodiscard]] bool changed(std::size_t size, std::uint64_t version) {
        return std::exchange(seen_, {size, version}) != std::pair(size, version);
    }
    /// Visits and unlists each object that went into the container, and is not there now.
    template <class Visit>
    void forEachErased(const std::vector<Face*>& container, Visit visit) {
        if (container.size() == listed_.size()) return;
        findPresent(container);
        for (std::size_t place = listed_.size(); place-- > 0;) {
            if (present_[place]) continue;
            visit(listed_[place]->native());
            unlist(*listed_[place]);
        }
    }

    /// What a container has, and what has been erased from it since the last tick.
    struct Saved {
        std::vector<Handle<Object>> contained, erased;

        template <class A>
        void describeState(A& archive) {
            archive("contained", contained)("erased", erased);
            archive.require(noneIsNull(contained) && noneIsNull(erased), "no handle is null");
        }
    };
    [[nodiscard]] Saved save(const std::vector<Face*>& container) const {
        Saved saved;
        for (const Face* const face : container) {
            if (face != nullptr) saved.contained.push_back(face->native());
        }
        findPresent(container);
        for (std::size_t place = 0; place < listed_.size(); ++place) {
            if (!present_[place]) saved.erased.push_back(listed_[place]->native());
        }
        return saved;
    }
    /// An object whose face has been deleted since gets a new one.
    void restore(physics::ParticleSystem& system, const Saved& saved,
                 std::vector<Face*>& container) {
        unlistAll();
        container.clear();
        for (const auto& object : saved.contained) container.push_back(list(system, object));
        for (const auto& object : saved.erased) static_cast<void>(list(system, object));
    }

private:
    static std::size_t idOf(const Face& face) { return Pool::idOf(Access::record(face.native())); }
    /// Its index in `listed_`, or the size of that if it is not there.
    [[nodiscard]] std::size_t placeOf(const Face& face) const {
        const std::size_t id = idOf(face);
        const std::size_t place = id < placeOf_.size() ? placeOf_[id] : listed_.size();
        return place < listed_.size() && listed_[place] == &face ? place : listed_.size();
    }

    void findPresent(const std::vector<Face*>& container) const {
        present_.assign(listed_.size() + 1, false);
        for (const Face* const face : container) {
            if (face != nullptr) present_[placeOf(*face)] = true;
        }
    }

    std::vector<Face*> byId_;
    std::vector<Face*> listed_;           // Those that the container should have, in any order.
    std::vector<std::uint32_t> placeOf_;  // By id. It is right only if `listed_` agrees.
    mutable std::vector<bool> present_;   // Working memory.
    std::pair<std::size_t, std::uint64_t> seen_;
};

}  // namespace traer::detail
