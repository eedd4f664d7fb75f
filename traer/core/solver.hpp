// Solves springs, rods and ropes by moving positions (XPBD).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "traer/core/engine.hpp"

namespace traer::detail {

/// Copies a scene into compact rows and columns, which many substeps then share. It keeps nothing
/// from one step to the next but memory. `T` is float or double.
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

    void readParticles(Engine<T>& engine, Records particles, T drag);
    void readLinks(const Graph& graph, Records springs, std::size_t balanceUpTo);
    void sortByColour(const Graph& graph, Records springs, Records constraints);
    [[nodiscard]] std::uint32_t offsetOf(Record* particle);
    void setGains(Gains& gains, bool shared);
    enum class Sweep { forwards, backwards, even };
    void sweep(Sweep kind);
    [[nodiscard]] bool isEvenMesh() const;
    void setRow(std::size_t offset, const ParticleData<T>& particle);
    [[nodiscard]] SolverRows<T> rows();

    const Threads* threads_ = nullptr;  // Those of the system in hand.
    T h_ = 0;
    std::size_t particles_ = 0;  // Rows after these are anchors.
    std::vector<T> base_, shift_, push_, nextShift_, startVelocity_;

    bool shiftTaken_ = true;  // Whether the bases already include the last shifts.
    bool anySpoilt_ = false;

    std::vector<Batch> batches_;
    std::vector<std::uint32_t> a_, b_;
    std::vector<T> shortest_, longest_, impulse_;
    std::vector<double> stiffness_, damping_;  // k·h² and c·h. Infinite stiffness is rigid.
    Gains own_, shared_;
    bool symmetric_ = false, balanced_ = false;

    std::vector<std::size_t> nextInColour_;
    std::vector<std::uint64_t> usedColours_;
    std::vector<std::uint32_t> degree_;
};

}  // namespace traer::detail
