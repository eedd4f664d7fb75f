// Solves springs, rods and ropes by moving positions (XPBD).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/core/engine.hpp"
#include "traer/core/link_layout.hpp"

namespace traer::detail {

/// Copies a scene into compact rows and columns, which many substeps then share. No result depends
/// on an earlier step. `T` is float or double.
template <class T>
class Solver {
public:
    /// Reads the particles, whose forces must be set, and all springs and constraints.
    ///
    /// A substep sweeps the links once, in colour order. Where many links share a particle that can
    /// gain energy, so a second sweep runs backwards. Both favour the colour that comes last, so
    /// with up to `balanceUpTo` links a third, which treats all links alike, takes that bias out.
    void begin(Engine<T>& engine, T h, T drag, std::size_t balanceUpTo);
    /// With `keepStart`, the next `write` can say what this substep began from.
    void substep(bool keepStart);
    /// Writes the state into the particles, and returns what the last substep began from.
    StepStart<T> write(Records particles);
    /// Reads the particles again, after something else has moved them.
    void read(Records particles);

    /// Enforces the constraints alone, after a step of `h` by another stepper.
    void project(Engine<T>& engine, T h);

private:
    struct Gains {
        std::vector<T> byStretch, byGrowth, byImpulse;
    };
    enum class Sweep { forwards, backwards, even };

    void readScene(Engine<T>& engine, T drag, bool withSprings);
    bool readParticle(std::size_t row, const ParticleData<T>& particle, bool free, T drag);
    void readState(std::size_t row, const ParticleData<T>& particle);
    /// Returns false if it left out a link that would spread a NaN.
    bool readLinks(Gains& gains, bool shared);
    void readLinksSafely(Engine<T>& engine);
    [[nodiscard]] bool isEvenMesh() const;
    void sweep(Sweep kind);

    const Threads* threads_ = nullptr;  // Those of the system in hand.
    T h_ = 0;
    std::size_t particles_ = 0;  // Rows after these are anchors.
    std::vector<T> base_, shift_, push_, nextShift_, startVelocity_;
    bool shiftTaken_ = true;  // Whether the bases already include the last shifts.
    bool anySpoilt_ = false;

    LinkLayout<T> layout_;
    std::vector<T> shortest_, longest_, impulse_;
    Gains own_, shared_;
    bool symmetric_ = false, balanced_ = false;
};

}  // namespace traer::detail
