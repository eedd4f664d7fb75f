// Living in a host's context: its state, its textures, and what can go wrong there.

#include <optional>
#include <thread>

#include "tests/gpu/driver.hpp"

namespace gpu_host {

using namespace traer;
using support::Cause;
using support::checkFails;
using support::HostContext;
using support::made;
using support::Replaced;
using support::texelOf;

/// Sets all that could spoil a pass, and returns the names to read it back by.
std::vector<GLenum> setHostileState() {
    std::vector<GLenum> switches = {GL_BLEND,      GL_SCISSOR_TEST, GL_CULL_FACE,
                                    GL_DEPTH_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD,
                                    GL_DITHER};
    std::vector<GLenum> stores = {GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,
                                  GL_PACK_SKIP_PIXELS, GL_UNPACK_ALIGNMENT,  GL_UNPACK_ROW_LENGTH,
                                  GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
    std::vector<GLenum> names = {GL_VIEWPORT,
                                 GL_COLOR_WRITEMASK,
                                 GL_CURRENT_PROGRAM,
                                 GL_ACTIVE_TEXTURE,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_READ_FRAMEBUFFER_BINDING,
                                 GL_PIXEL_PACK_BUFFER_BINDING,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_DRAW_BUFFER1};
    if (epoxy_is_desktop_gl()) {
        switches.insert(switches.end(), {GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE1, GL_ALPHA_TEST,
                                         GL_POLYGON_STIPPLE, GL_POLYGON_SMOOTH});
        stores.insert(stores.end(), {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES});
        names.insert(names.end(), {GL_POLYGON_MODE, GL_CLAMP_READ_COLOR, GL_CLAMP_FRAGMENT_COLOR});
        glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
        glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
        glAlphaFunc(GL_NEVER, 0);
        glPolygonMode(GL_FRONT, GL_LINE);
        glPolygonMode(GL_BACK, GL_POINT);
    }
    for (GLuint unit = 0; unit < 12; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        const GLuint texture = made(glGenTextures);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, made(glGenSamplers));  // By default it wants mipmaps.
        if (epoxy_gl_version() >= 43 && unit < 4)
            glBindImageTexture(unit, texture, 1, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    }
    for (const GLenum name : switches) glEnable(name);
    for (const GLenum name : stores) glPixelStorei(name, 8);
    glBlendFunc(GL_ZERO, GL_ONE);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glScissor(0, 0, 1, 1);
    glViewport(3, 4, 5, 6);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glBindVertexArray(made(glGenVertexArrays));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, made(glGenFramebuffers));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, made(glGenFramebuffers));
    glBindBuffer(GL_ARRAY_BUFFER, made(glGenBuffers));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, made(glGenBuffers));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, made(glGenBuffers));
    for (const auto* more : {&switches, &stores})
        names.insert(names.end(), more->begin(), more->end());
    return names;
}

std::vector<GLint> stateOf(const std::vector<GLenum>& names) {
    std::vector<GLint> all;
    const auto next = [&] { return &*all.insert(all.end(), 4, 0); };
    for (const GLenum name : names) glGetIntegerv(name, next());
    for (GLuint unit = 0; unit < 12; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, next());
        glGetIntegerv(GL_SAMPLER_BINDING, next());
        if (epoxy_gl_version() < 43 || unit >= 4) continue;
        for (const int name : {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL,
                               GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT})
            glGetIntegeri_v(static_cast<GLenum>(name), unit, next());
    }
    return all;
}

TEST_CASE("a host's state neither spoils the fluids nor is changed by them, even by a failure") {
    const std::vector<double> clean = support::runEveryPass();
    CHECK(glGetError() == GL_NO_ERROR);
    const HostContext host(true);
    const std::vector<GLenum> names = setHostileState();
    const std::vector<GLint> before = stateOf(names);
    REQUIRE(glGetError() == GL_NO_ERROR);
    CHECK(support::runEveryPass() == clean);
    const int limit = gpu::currentDevice().sizeLimit;
    CHECK_THROWS_AS(gpu::Fluid({limit + 2, 1}), gpu::Error);
    CHECK(stateOf(names) == before);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the textures hold a texel for each cell, with the first row first") {
    gpu::Fluid air({12, 9, 2, Boundary::open()});
    gpu::LatticeBoltzmann water(air.domain, 1, 0.01);
    const auto turning = [](Vec2 p) { return Vec2(-p.y, p.x); };
    air.setVelocity(turning);
    water.setVelocity(turning);
    air.dyes[0].add({7, 3}, 1, 5);
    CHECK(texelOf(air.dyes[0].texture(), 3, 1, 0) == 5);
    for (const unsigned velocity : {air.velocityTexture(), water.velocityTexture()}) {
        CHECK(texelOf(velocity, 3, 1, 0) == support::about(-3, 1e-5));
        CHECK(texelOf(velocity, 3, 1, 1) == support::about(7, 1e-5));
    }
    for (const unsigned vorticity : {air.vorticityTexture(), water.vorticityTexture()})
        CHECK(texelOf(vorticity, 5, 4, 0) == support::about(2, 1e-5));
}

TEST_CASE("a step with particles reads back only their velocities, and makes no new textures") {
    ParticleSystem physics;
    const auto air = physics.add(gpu::Fluid({96, 64}));
    for (int i = 0; i < 100; ++i) physics.makeParticle(1, i % 90, i % 60, 0)->velocity.x = 2;
    physics.addForce(FlowDrag{air, 0.01});
    physics.add(Stir{air, 1});
    for (int i = 0; i < 3; ++i) physics.tick();
    static int texelsRead, texturesMade;
    texelsRead = texturesMade = 0;
    using Read = Replaced<PFNGLREADPIXELSPROC>;
    const Read read(epoxy_glReadPixels,
                    [](GLint x, GLint y, GLsizei w, GLsizei h, GLenum f, GLenum t, void* to) {
                        texelsRead += w * h;
                        Read::real(x, y, w, h, f, t, to);
                    });
    using Make = Replaced<PFNGLGENTEXTURESPROC>;
    const Make make(epoxy_glGenTextures, [](GLsizei n, GLuint* names) {
        ++texturesMade;
        Make::real(n, names);
    });
    physics.tick();
    CHECK((texelsRead >= 100 && texelsRead < 150));
    CHECK(texturesMade == 0);
}

TEST_CASE("textures that are no longer wanted are given back") {
    unsigned large = 0;
    {
        const gpu::Fluid brief({77, 33});
        large = brief.dyes[0].texture();
    }
    const gpu::Fluid lasting({4, 4});
    for (int i = 0; i < 1500; ++i) static_cast<void>(lasting.velocityTexture());
    CHECK(glIsTexture(large) == GL_FALSE);
}

TEST_CASE("with no context, too old a one or too large a grid, it says so") {
    gpu::Fluid air({8, 8});
    std::thread([&] {
        checkFails(Cause::noContext, "no OpenGL context", [] { gpu::Fluid({8, 8}); });
        checkFails(Cause::noContext, "no OpenGL context", [] {
            gpu::LatticeBoltzmann({8, 8}, 1, 1);
        });
        checkFails(Cause::noContext, "no OpenGL context", [&] { air.advance(1); });
        checkFails(Cause::noContext, "no OpenGL context", [] { gpu::finish(); });
    }).join();

    const int limit = gpu::currentDevice().sizeLimit;
    CHECK(gpu::Fluid({limit, 1}).velocityAt({5, 0}) == Vec2(0));
    checkFails(Cause::tooLarge, "at most " + std::to_string(limit + 1), [&] {
        gpu::Fluid({1, limit + 1});
    });
    checkFails(Cause::tooLarge, "at most", [&] { gpu::LatticeBoltzmann({limit + 2, 1}, 1, 1); });

    const HostContext host(false);
    using GetString = Replaced<PFNGLGETSTRINGPROC>;
    const GetString old(epoxy_glGetString, [](GLenum name) {
        return name == GL_VERSION ? reinterpret_cast<const GLubyte*>("2.1 Metal")
                                  : GetString::real(name);
    });
    checkFails(Cause::unsupported, "but this context is 2.1 Metal", [] { gpu::Fluid({8, 8}); });
}

TEST_CASE("a driver's reset is told from there being no context") {
    gpu::Fluid air({8, 8});
    const Replaced<PFNGLGETSTRINGPROC> silent(epoxy_glGetString,
                                              [](GLenum) -> const GLubyte* { return nullptr; });
    const Replaced<PFNGLGETERRORPROC> reset(epoxy_glGetError,
                                            [] { return GLenum{GL_CONTEXT_LOST}; });
    checkFails(Cause::contextLost, "driver resets", [&] { air.advance(1); });
}

TEST_CASE("a fluid whose context has gone says so, and leaves the next one's textures alone") {
    std::optional<gpu::LatticeBoltzmann> water;
    {
        const gpu::Context first;
        water.emplace(Domain(8, 8), 1, 1);
    }
    const gpu::Context second;
    gpu::LatticeBoltzmann other({8, 8, 1, Boundary::periodic()}, 1, 1);
    other.setVelocity([](Vec2) { return Vec2(0.125, 0); });
    checkFails(Cause::contextLost, "has been lost", [&] { water->advanceTicks(1); });
    checkFails(Cause::contextLost, "has been lost",
               [&] { static_cast<void>(water->velocityTexture()); });
    water.reset();
    other.advanceTicks(1);
    CHECK(other.velocityAt({3, 3}).x == support::about(0.125, 1e-5));
}

TEST_CASE("wherever memory runs out in a step, it says so and nothing has changed") {
    static int texturesLeft;
    static bool failed;
    using Allocate = Replaced<PFNGLTEXIMAGE2DPROC>;
    using GetError = Replaced<PFNGLGETERRORPROC>;
    gpu::Fluid air({23, 17});
    air.viscosity = air.dyes[0].buoyancy = 1;
    air.dyes[0].add({9, 9}, 6, 1);
    air.stir({9, 9}, 6, {2, 1});
    const Fluid start = air.toCpu();
    const Allocate scarce(epoxy_glTexImage2D, [](auto... arguments) {
        failed = texturesLeft-- <= 0;
        if (!failed) Allocate::real(arguments...);
    });
    const GetError reported(epoxy_glGetError, [] {
        return std::exchange(failed, false) ? GLenum{GL_OUT_OF_MEMORY} : GetError::real();
    });
    int failures = 0;
    for (bool done = false; !done;) {
        texturesLeft = 3 * failures;
        try {
            air.advance(0.5);
            done = true;
        } catch (const gpu::Error& error) {
            ++failures;
            texturesLeft = 1000;
            REQUIRE(error.cause() == Cause::outOfMemory);
            REQUIRE(support::gapBetween(air.toCpu().velocity(), start.velocity()) == 0);
            REQUIRE(support::gapBetween(air.dyes[0].toCpu(), start.dyes[0]) == 0);
        }
    }
    CHECK(failures > 5);
    texturesLeft = 1000;
    gpu::Fluid untroubled(start);
    untroubled.advance(0.5);
    CHECK(support::gapBetween(air.velocity(), untroubled.velocity()) == 0);
}

}  // namespace gpu_host
