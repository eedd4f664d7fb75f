// A program in the manner of those on the C++ ports, for the packages that stand in for them.

#include <cstdio>

#include "ModifiedEulerIntegrator.h"
#include "ParticleSystem.h"

using namespace traer::physics;
#ifdef CINDER_VERSION
using namespace ci;
#else
using Vec3f = ofVec3f;
#endif

static void lift(Vec3f& place) { place.y -= 4; }

struct Idle : Force {
    void apply() override {}
};

static bool check(const char* what, bool holds) {
    if (!holds) std::puts(what);
    return holds;
}

int main() try {
    ParticleSystem physics(0, 0);
    Particle* const a = physics.makeParticle();
    Particle* const b = physics.makeParticle(1, Vec3f(1, 2, 3));
    bool ok = check("a particle starts where it is made", b->position.z == 3);
    const Spring* const s = physics.makeSpring(a, b, 0, 0, 0);
    for (const float x : {3.0F, -3.0F, 0.0F}) {
        b->position.set(x, 0, 0), lift(b->position);
        ok &= check("the engine sees what the host's vector writes",
                    s->currentLength() == (x == 0 ? 4.0F : 5.0F) &&
                        a->position.distance(b->position) == s->currentLength());
    }

    b->velocity.set(2, 0, 0), b->setFixed(true), physics.tick(), b->setFixed(false), physics.tick();
    ok &= check("fixing and freeing keeps the velocity", b->position.x == 2);
    physics.gravity.set(0, 0, 2), physics.tick();
    ok &= check("gravity is the host's vector", a->position.z == 1);

    Idle idle;
    physics.addCustomForce(&idle), physics.clear();
    ok &= check("clear drops custom forces", physics.numberOfCustomForces() == 0);
    return ok && ::DEFAULT_DRAG == 0.001F ? 0 : 1;
} catch (const std::exception& error) {
    return check(error.what(), false) ? 0 : 1;
}
