// Null references and pointers are errors in both dialects.

#include <traer/physics.hpp>
#include <traer/processing.hpp>

#include "tests/support/refusals.hpp"

TEST_CASE("null references and pointers are refused, not followed") {
    namespace java = traer::processing;
    namespace ports = traer::physics;
    CHECK_NAMES("null", java::Smoother().tick());
    CHECK_NAMES("null", java::Animator().tick());
    CHECK_NAMES("null", java::ParticleSystem(nullptr).tick());
    CHECK_NAMES("null", java::Vector3D(nullptr).x());
    java::Force* volatile none = nullptr;  // Or GCC warns of the path that is never taken.
    CHECK_NAMES("null", java::ParticleSystem().addCustomForce(+none));
    CHECK_NAMES("null", java::ParticleSystem().addCustomForce(std::shared_ptr<java::Force>()));

    ports::ParticleSystem system;
    CHECK_NAMES("null", ports::EulerIntegrator(nullptr));
    CHECK_NAMES("null", system.makeParticle()->distanceTo(nullptr));
    CHECK_NAMES("null", system.setIntegrator(static_cast<ports::Integrator*>(nullptr)));
    CHECK_NAMES("null", system.removeCustomForce(static_cast<ports::Force*>(nullptr)));
    CHECK_NAMES("null", system.removeSpring(static_cast<ports::Spring*>(nullptr)));
    CHECK_NAMES("must not be 0", system.setIntegrator(new ports::EulerIntegrator(&system)),
                system.tick(0));
}
