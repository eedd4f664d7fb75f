// When the default stepper leaves Traer's step for the solver. Only compiled files include this.
#pragma once

#include "traer/system/engine.hpp"

namespace traer::detail {

/// Whether a scene has nothing that Traer lacks: no rod or rope, no force of the toolkit, and no
/// rule that acts in a substep or needs several. `T` is float or double.
template <class T>
[[nodiscard]] bool isTraersKind(const Engine<T>& engine, const Host<T>& host);

/// Traer's step, on trial. Make it before the step, and ask it after.
template <class T>
class Trial {
public:
    Trial(Engine<T>& engine, const Host<T>& host);

    /// Whether the step must be audited, for which the records must be up to date.
    [[nodiscard]] bool needsAudit();
    /// Returns whether the scene is still sound. If not, it has taken the step back.
    [[nodiscard]] bool passes();

private:
    void takeBack();

    Engine<T>& engine_;
    const Host<T>& host_;
    bool isSaved_;
};

}  // namespace traer::detail
