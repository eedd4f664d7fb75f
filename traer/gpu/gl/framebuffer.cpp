#ifdef TRAER_GPU

#include "traer/gpu/gl/framebuffer.hpp"

#include <string>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/api.hpp"
#include "traer/gpu/gl/features.hpp"

namespace traer::detail::gl {

void attach(const Outputs& textures, std::size_t first, std::size_t count) {
    GLenum targets[outputLimit];
    for (GLenum i = 0; i < outputLimit; ++i) {
        const bool used = textures[i] && i >= first && i < first + count;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D,
                               used ? textures[i]->name : 0, 0);
        targets[i] = used ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    glDrawBuffers(outputLimit, targets);
    glReadBuffer(targets[first]);  // Before OpenGL 4.1, an empty one makes it incomplete.
}

bool isComplete() { return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE; }

void requireComplete(const char* use) {
    if (isComplete()) return;
    requireContext();  // A lost one has no complete framebuffers.
    throw gpu::Error(gpu::Error::Cause::unsupported,
                     std::string("the device cannot ") + use + ": its framebuffer is incomplete");
}

}  // namespace traer::detail::gl

#endif
