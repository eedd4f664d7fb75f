// Replays the recordings named on the command line, and fails unless every bit matches.

#include <cstdint>
#include <cstring>
#include <iostream>

#include "tests/support/classic_recording.hpp"

#ifdef EXPECT_PORT_HEADERS
#include "ModifiedEulerIntegrator.h"
#include "ParticleSystem.h"
#endif
#if defined(EXPECT_HOST_GLM) && !defined(HOST_GLM_MARK)
#error "the system's GLM was used instead of the host's"
#endif

/// A speed that halves each tick passes through the subnormal numbers, which a host may flush.
static bool keepsSubnormals() {
    traer::ParticleSystem physics(0, 0.5);
    const auto p = physics.makeParticle();
    p->velocity.x = 1;
    for (int i = 0; i < 1070; ++i) physics.tick();
    std::uint64_t bits = 0;
    std::memcpy(&bits, &p->velocity.x, sizeof bits);
    return bits == 16;  // 2^−1070, in units of 2^−1074.
}

/// Fast maths may assume that no NaN exists. The checks and the guard must still see one.
static bool guardsNonFinite() {
    traer::ParticleSystemF physics(1, 0);
    bool held = false;
    physics.onNonFinite(
        [&](const auto& report) { held = report.cause == traer::NonFiniteCause::zeroMass; });
    physics.makeParticle(0, 0, 0, 0);
    physics.tick();
    held = held && physics.particles()[0]->position.y == 0;
    physics.setStepper(traer::PositionBased{});
    const auto lost = physics.makeParticle(), beside = physics.makeParticle(1, 5, 0, 0);
    physics.makeSpring(lost, beside, 1, 0);
    physics.onNonFinite([](const auto& /*report*/) {});
    std::memset(&lost->position.x, 0xFF, sizeof(float));
    physics.tick();
    held = held && std::to_string(beside->position.x).find('n') == std::string::npos;
    int refusals = 0;
    for (const char* const text : {"nan", "inf"}) {
        try {
            physics.makeParticle(std::strtof(text, nullptr), 0, 0, 0);
        } catch (const std::invalid_argument&) {
            ++refusals;
        }
    }
    try {
        physics.tick(std::strtof("nan", nullptr));
    } catch (const std::invalid_argument&) {
        ++refusals;
    }
    return held && refusals == 3;
}

int main(int count, char** paths) try {
    int met = 0;
    for (const std::string& path : std::vector<std::string>(paths + 1, paths + count)) {
        if (path.find("/go/") != std::string::npos) {
            met += support::NativePlayer().play(path);
        } else {
            met += support::ProcessingPlayer().play(path);
            met += support::PhysicsPlayer().play(path);
        }
    }
    std::cout << met << " expectations met on " << traer::instructionSet() << '\n';
    return met > 0 && keepsSubnormals() && guardsNonFinite() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
