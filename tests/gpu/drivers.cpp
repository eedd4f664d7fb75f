// Drivers that are slower, stricter or more broken than the one that runs the tests.

#include <optional>
#include <thread>

#include "tests/gpu/driver.hpp"

namespace gpu_drivers {

using namespace traer;
using support::Cause;
using support::checkFails;
using support::HostContext;
using support::Renamed;
using support::Replaced;
using Draw = Replaced<PFNGLDRAWARRAYSPROC>;
using CheckStatus = Replaced<PFNGLCHECKFRAMEBUFFERSTATUSPROC>;

void makeFluid() { gpu::Fluid({8, 8}); }

/// It takes few passes, as each new context compiles them again.
Grid<Vec2> stirredLattice() {
    gpu::LatticeBoltzmann water({12, 9}, 0.1, 1);
    water.stir({6, 4}, 3, {0.1, 0.05});
    water.advanceTicks(3);
    return water.velocity();
}

TEST_CASE("a software renderer is refused unless it is asked for, and a GPU is not") {
    gpu::allowSoftware(false);
    for (const char* name :
         {"llvmpipe (LLVM 15.0.6, 256 bits)", "softpipe", "Apple Software Renderer",
          "virgl (LLVMPIPE (LLVM 12.0.0, 256 bits))", "D3D12 (Microsoft Basic Render Driver)",
          "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)"}) {
        const HostContext host(false);
        const Renamed renamed(name);
        checkFails(Cause::unsupported, "is a software renderer", makeFluid);
        checkFails(Cause::unsupported, "allowSoftware", stirredLattice);
    }
    {
        const HostContext host(false);
        const Renamed renamed("AMD Radeon RX 5500 XT (navi14, LLVM 15.0.7, DRM 3.52)");
        CHECK_NOTHROW(makeFluid());
    }
    gpu::allowSoftware();
}

TEST_CASE("with no context it makes no call to OpenGL, as any would crash on macOS") {
    static int calls;
    std::optional<gpu::Fluid> orphan;
    {
        const HostContext host(false);
        orphan.emplace(Domain(8, 8), 0);
    }
    calls = 0;
    const Replaced<PFNGLGETSTRINGPROC> string(epoxy_glGetString, [](GLenum) -> const GLubyte* {
        ++calls;
        return nullptr;
    });
    const Replaced<PFNGLGETERRORPROC> error(epoxy_glGetError, []() -> GLenum {
        ++calls;
        return GL_NO_ERROR;
    });
    std::thread([&] {
        checkFails(Cause::noContext, "no OpenGL context", makeFluid);
        checkFails(Cause::noContext, "no OpenGL context", [&] { orphan->advance(1); });
        checkFails(Cause::noContext, "no OpenGL context", gpu::finish);
        orphan.reset();
    }).join();
    CHECK(calls == 0);
}

TEST_CASE("it runs where nothing is drawn without attribute 0") {
    const Grid<Vec2> expected = stirredLattice();
    const HostContext host(false);
    const Draw strict(epoxy_glDrawArrays, [](GLenum mode, GLint first, GLsizei count) {
        GLint enabled = GL_FALSE;
        glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        if (enabled == GL_TRUE) Draw::real(mode, first, count);
    });
    CHECK(support::gapBetween(stirredLattice(), expected) == 0);
}

int attachedBits() {
    int total = 0;
    for (GLenum place = GL_COLOR_ATTACHMENT0; place <= GL_COLOR_ATTACHMENT3; ++place) {
        const auto of = [place](GLenum name) {
            GLint value = 0;
            glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, place, name, &value);
            return value;
        };
        if (of(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) continue;
        total += of(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) + of(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE) +
                 of(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE) + of(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
    }
    return total;
}

TEST_CASE("a lattice gives the same bits where a draw writes at most 256 or 128 to a pixel") {
    static int limit;
    const Grid<Vec2> expected = stirredLattice();
    const CheckStatus status(epoxy_glCheckFramebufferStatus, [](GLenum target) -> GLenum {
        return attachedBits() > limit ? GL_FRAMEBUFFER_UNSUPPORTED : CheckStatus::real(target);
    });
    const Draw draw(epoxy_glDrawArrays, [](GLenum mode, GLint first, GLsizei count) {
        if (attachedBits() <= limit) Draw::real(mode, first, count);
    });
    for (const int bits : {256, 128}) {
        limit = bits;
        const HostContext host(false);
        CHECK(support::gapBetween(stirredLattice(), expected) == 0);
        CHECK(glGetError() == GL_NO_ERROR);
    }
    limit = 64;
    const HostContext host(false);
    checkFails(Cause::unsupported, "framebuffer is incomplete", stirredLattice);
}

TEST_CASE("a driver that draws nothing, or rounds floats, is refused at the start") {
    const HostContext host(false);
    {
        const Draw idle(epoxy_glDrawArrays, [](GLenum, GLint, GLsizei) {});
        checkFails(Cause::unsupported, "wrong numbers", makeFluid);
    }
    using Allocate = Replaced<PFNGLTEXIMAGE2DPROC>;
    const Allocate halves(
        epoxy_glTexImage2D, [](GLenum target, GLint level, GLint format, auto... rest) {
            Allocate::real(target, level, format == GL_RGBA32F ? GL_RGBA16F : format, rest...);
        });
    checkFails(Cause::unsupported, "wrong numbers", makeFluid);
}

TEST_CASE("compute shaders that do nothing are not used") {
    const HostContext host(false);
    const Replaced<PFNGLDISPATCHCOMPUTEPROC> idle(epoxy_glDispatchCompute,
                                                  [](GLuint, GLuint, GLuint) {});
    CHECK(gpu::currentDevice().shaders == gpu::Shaders::fragment);
    CHECK(stirredLattice()(6, 4).x > 0.01);
}

TEST_CASE("a call in one context waits for a fence that was sent after the last one's work") {
    static GLsync placed, sent, awaited;
    gpu::LatticeBoltzmann water({12, 9}, 0.1, 1);
    static_cast<void>(water.velocityTexture());
    using Place = Replaced<PFNGLFENCESYNCPROC>;
    using Flush = Replaced<PFNGLFLUSHPROC>;
    using Wait = Replaced<PFNGLWAITSYNCPROC>;
    const Place place(epoxy_glFenceSync, [](GLenum condition, GLbitfield flags) {
        return placed = Place::real(condition, flags);
    });
    const Flush flush(epoxy_glFlush, [] {
        sent = placed;
        Flush::real();
    });
    const Wait wait(epoxy_glWaitSync, [](GLsync fence, GLbitfield flags, GLuint64 timeout) {
        awaited = fence;
        Wait::real(fence, flags, timeout);
    });
    water.advanceTicks(1);
    static_cast<void>(water.velocityTexture());
    GLsync last = std::exchange(placed, nullptr);
    REQUIRE((last != nullptr && sent == last));
    for (int i = 0; i < 2; ++i) {  // A call that only reads needs no fence of its own.
        const HostContext other(true);
        awaited = nullptr;
        static_cast<void>(water.velocityTexture());
        CHECK((awaited == last && placed == nullptr));
    }
}

TEST_CASE("only llvmpipe is made to finish before a read") {
    static int finishes;
    for (const std::string name : {"llvmpipe", "Apple M1"}) {
        const HostContext host(false);
        const Renamed renamed(name.c_str());
        const gpu::Dye dye(Domain(4, 4));
        using Finish = Replaced<PFNGLFINISHPROC>;
        glFinish();
        const Finish counted(epoxy_glFinish, [] {
            ++finishes;
            Finish::real();
        });
        finishes = 0;
        CHECK(dye.sample({1, 1}) == 0);
        CHECK(finishes == (name == "llvmpipe" ? 1 : 0));
    }
}

}  // namespace gpu_drivers
