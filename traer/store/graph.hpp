// Which particles, links and forces a system has, apart from their numbers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/store/registry.hpp"

namespace traer::detail {

/// Links of one kind, with a way to find those of a particle.
class Links {
public:
    Registry registry;

    /// Removes the links that touch a particle, in time proportional to their number.
    void removeTouching(const Record* particle, std::size_t particleIdLimit);
    void compact() {
        forgetEnds();
        registry.compact();
    }
    /// As `Registry::exchange`.
    void exchange(std::shared_ptr<Slots>& slots) noexcept {
        forgetEnds();
        registry.exchange(slots);
    }

private:
    void forgetEnds() noexcept;

    // A chain of link ends per particle. End e of the link in slot s is entry 2s + e, stored plus
    // one so that 0 ends a chain. It is built only on demand: most scenes never remove a particle.
    std::vector<std::uint32_t> firstEnd_;
    std::vector<std::uint32_t> nextEnd_;
};

/// Everything that a system owns.
class Graph {
public:
    Registry particles;
    Links springs;
    Links attractions;
    Links constraints;
    Registry forces;

    /// Keeps each particle in its slot while it lives, so that a step can index arrays by slot
    /// although a user's force makes or removes particles halfway through.
    class Hold {
    public:
        explicit Hold(Graph& graph) : graph_(graph) {
            if (graph.holds_ == 0) {
                if (graph.particles.hasHoles()) graph.particles.compact();
                graph.heldSlots_ = graph.particles.size();
            }
            ++graph.holds_;
        }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { --graph_.holds_; }

        /// The particles that there were when the outermost hold began.
        [[nodiscard]] Records particles() const {
            return {graph_.particles.records().first, graph_.heldSlots_};
        }

    private:
        Graph& graph_;
    };

    /// Takes out again the particles, springs, rods and ropes made while it lives, unless told to
    /// keep them. That needs no memory. Nothing may be removed meanwhile.
    class Additions {
    public:
        explicit Additions(Graph& graph)
            : graph_(&graph),
              particles_(graph.particles.records().size),
              springs_(graph.springs.registry.records().size),
              constraints_(graph.constraints.registry.records().size) {}
        Additions(const Additions&) = delete;
        Additions& operator=(const Additions&) = delete;
        ~Additions() {
            if (graph_ == nullptr) return;
            graph_->springs.registry.truncate(springs_);
            graph_->constraints.registry.truncate(constraints_);
            graph_->particles.truncate(particles_);
        }

        void keep() { graph_ = nullptr; }

    private:
        Graph* graph_;
        std::size_t particles_, springs_, constraints_;
    };

    [[nodiscard]] bool isHeld() const { return holds_ != 0; }
    /// Removes the links that touch a particle.
    void removeLinksOf(const Record* particle);
    /// As `Registry::exchange`, for each list in the order above.
    void exchange(std::array<std::shared_ptr<Slots>, 5>& lists) noexcept;
    /// Removes all particles and links.
    void clear();
    /// Closes the holes in the lists that an evaluation of forces walks.
    void compactForces() {
        if (springs.registry.hasHoles()) springs.compact();
        if (attractions.registry.hasHoles()) attractions.compact();
        if (constraints.registry.hasHoles()) constraints.compact();
        if (forces.hasHoles()) forces.compact();
    }
    /// Closes holes where they outnumber the rest, so that memory stays flat even with no ticks.
    void compactIfSparse();

private:
    int holds_ = 0;
    std::size_t heldSlots_ = 0;
};

}  // namespace traer::detail
