// Steps that do not wait for their solves, against steps that do.

#include <map>

#include "tests/gpu/driver.hpp"

namespace gpu_guesses {

using namespace traer;
using support::gapBetween;
using support::Replaced;
using support::texelOf;

/// A fluid with a handler waits for each solve.
gpu::Fluid waiting(gpu::Fluid air) {
    air.onNoConvergence([](const Convergence&) {});
    return air;
}

/// One that has learnt to expect a single iteration, and is about to need many.
gpu::Fluid lulled() {
    gpu::Fluid air(support::obstacleCourse(support::everyKindOfSide(8)[3].sides));
    support::addDyes(air);
    air.viscosity = 2;
    air.iterationLimit = 1;
    air.onNoConvergence([](const Convergence&) {});
    air.advance(0.05);
    air.onNoConvergence(nullptr);
    air.iterationLimit = 100;
    return air;
}

void checkSameBits(const gpu::Fluid& found, const gpu::Fluid& expected) {
    CHECK(gapBetween(found.vorticity(), expected.vorticity()) == 0);
    CHECK(gapBetween(found.velocity(), expected.velocity()) == 0);
    for (std::size_t i = 0; i < found.dyes.size(); ++i)
        CHECK(gapBetween(found.dyes[i].toCpu(), expected.dyes[i].toCpu()) == 0);
    CHECK(found.convergence().iterations == expected.convergence().iterations);
    CHECK(found.convergence().residual == expected.convergence().residual);
}

TEST_CASE("a step reads nothing but news that was sent for three steps before") {
    static int step, directReads, youngestNews;
    static std::map<GLint, int> sentIn;
    static const auto boundBuffer = [] {
        GLint buffer = 0;
        glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
        return buffer;
    };
    gpu::Fluid air({48, 32});
    air.viscosity = air.dyes[0].buoyancy = 1;
    const auto frame = [&] {
        air.stir({24, 16}, 6, {9 * std::cos(step / 5.0), 9 * std::sin(step / 5.0)});
        air.dyes[0].add({24, 16}, 6, 1);
        air.advance(0.05);
        static_cast<void>(air.dyes[0].texture() + air.vorticityTexture());
    };
    frame();
    gpu::finish();
    using Read = Replaced<PFNGLREADPIXELSPROC>;
    const Read read(epoxy_glReadPixels, [](auto... arguments) {
        sentIn[boundBuffer()] = step;
        if (boundBuffer() == 0) ++directReads;
        Read::real(arguments...);
    });
    using Map = Replaced<PFNGLMAPBUFFERRANGEPROC>;
    const Map map(epoxy_glMapBufferRange, [](auto... arguments) {
        youngestNews = std::min(youngestNews, step - sentIn.at(boundBuffer()));
        return Map::real(arguments...);
    });
    youngestNews = 100;
    for (step = 0; step < 20; ++step) frame();
    CHECK(directReads == 0);
    CHECK(youngestNews == 3);
}

TEST_CASE("a step that guessed too few iterations is mended, with all that came of it") {
    for (const int steps : {1, 2, 5}) {
        INFO(steps << " steps");
        const auto run = [steps](gpu::Fluid air) {
            std::vector<gpu::Fluid> copies;
            for (int step = 49; step < 49 + steps; ++step) {
                air.advance(0.05);
                copies.push_back(air);
                support::meddle(air, step + 1, 25);
                air.dyes[0].add({30, 30}, 9, 1);
                static_cast<void>(air.dyes[0].texture() + air.vorticityTexture());
            }
            copies.push_back(air);
            return copies;
        };
        const std::vector<gpu::Fluid> expected = run(waiting(lulled())), found = run(lulled());
        for (std::size_t i = 0; i < found.size(); ++i) checkSameBits(found[i], expected[i]);
        CHECK(found[0].convergence().iterations > 2);
    }
}

TEST_CASE("its texture is the same in each run, and is mended in place by a wait or by time") {
    gpu::Fluid exact = waiting(lulled());
    exact.advance(0.05);
    const float expected = texelOf(exact.velocityTexture(), 20, 20, 0);
    std::vector<float> early;
    for (const bool finishes : {true, false}) {
        gpu::Fluid air = lulled();
        air.advance(0.05);
        const unsigned texture = air.velocityTexture();
        early.push_back(texelOf(texture, 20, 20, 0));
        if (finishes) gpu::finish();
        for (int i = 0; i < 100 && !finishes; ++i) REQUIRE(air.velocityTexture() == texture);
        CHECK(texelOf(texture, 20, 20, 0) == expected);
    }
    CHECK((early[0] == early[1] && early[0] != expected));
}

TEST_CASE("if memory runs out while a step is mended, the next call mends it") {
    static int passesLeft;
    gpu::Fluid exact = waiting(lulled()), air = lulled();
    for (gpu::Fluid* each : {&exact, &air}) {
        each->advance(0.05);
        each->advance(0.05);
    }
    {
        using Use = Replaced<PFNGLUSEPROGRAMPROC>;
        const Use failing(epoxy_glUseProgram, [](GLuint program) {
            if (--passesLeft == 0) throw gpu::Error(support::Cause::outOfMemory, "no room");
            Use::real(program);
        });
        for (const int passes : {10, 800}) {
            passesLeft = passes;
            support::checkFails(support::Cause::outOfMemory, "no room", gpu::finish);
        }
    }
    checkSameBits(air, exact);
}

TEST_CASE("with no handler, a solve that does not converge is still told of") {
    gpu::Fluid air({40, 30}, 0);
    air.stir({20, 15}, 8, {1, 0});
    air.iterationLimit = 1;
    air.advance(1);
    const Fluid saved = air.toCpu();
    for (const Convergence& end :
         {air.convergence(), saved.convergence(), gpu::Fluid(saved).convergence()})
        CHECK((!end.converged && end.iterations == 1));
}

}  // namespace gpu_guesses
