#include "traer/sketch/emitter.hpp"

namespace traer {

Emitter::Saved::Saved(const Emitter& emitter)
    : settings_(emitter), lives_(emitter.living_.lives), group_(emitter.living_.group.snapshot()) {}

Emitter::Saved Emitter::snapshot() const { return Saved(*this); }

void Emitter::restore(const Saved& saved) {
    living_.lives = saved.lives_;
    living_.group.restore(saved.group_);
    *this = saved.settings_;
}

}  // namespace traer
