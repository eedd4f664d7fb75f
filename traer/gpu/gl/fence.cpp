#ifdef TRAER_GPU

#include "traer/gpu/gl/fence.hpp"

#include "traer/gpu/gl/api.hpp"

namespace traer::detail::gl {

void Fence::place() {
    discard();
    sync_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();  // Another context could wait for ever for a fence that has not been sent.
}

void Fence::holdBackContext() const {
    if (sync_ != nullptr) glWaitSync(static_cast<GLsync>(sync_), 0, GL_TIMEOUT_IGNORED);
}

bool Fence::isPassed() const {
    GLint status = GL_UNSIGNALED;
    if (sync_ != nullptr)
        glGetSynciv(static_cast<GLsync>(sync_), GL_SYNC_STATUS, 1, nullptr, &status);
    return status == GL_SIGNALED;
}

void Fence::discard() {
    if (sync_ != nullptr) glDeleteSync(static_cast<GLsync>(sync_));
    sync_ = nullptr;
}

}  // namespace traer::detail::gl

#endif
