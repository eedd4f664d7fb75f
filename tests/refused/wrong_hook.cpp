// With WRONG defined as a rule's name, this must not compile: a system could not call its hook.

#include <traer/traer.hpp>

struct Sound {
    static void join(traer::Solver& /*solver*/) {}
};

struct JoinsInFloat {
    static void join(traer::SolverF& /*solver*/) {}
    static void afterStep(traer::ParticleSystem& /*physics*/, const traer::Step& /*step*/) {}
};

class HidesItsSubsteps : public Sound {
    template <class System>
    static int leastSubsteps(const System& /*physics*/, double /*h*/, bool /*isPositionBased*/) {
        return 9;
    }
};

#ifndef WRONG
#define WRONG Sound
#endif

int main() {  // NOLINT(bugprone-exception-escape)
    traer::ParticleSystem().add(WRONG{});
}
