#ifdef TRAER_GPU

#include "traer/gpu/gl/readback.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "traer/gpu/gl/formats.hpp"
#include "traer/gpu/gl/framebuffer.hpp"

#ifdef __EMSCRIPTEN__
// WebGL has this in place of mapping, but the header for OpenGL ES does not.
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
#endif

namespace traer::detail::gl {
namespace {

constexpr std::size_t texelBytes = 4 * sizeof(float);

void readFrom(const Texture& texture, const Features& features) {
    attach({texture}, 0, 1);
    if (features.readsEarly) glFinish();
}

/// Copies out the bound pixel buffer, if it can.
bool copyOut([[maybe_unused]] const Fence& arrival, std::vector<float>& numbers) {
    const std::size_t bytes = numbers.size() * sizeof(float);
#ifdef __EMSCRIPTEN__
    if (!arrival.isPassed()) return false;  // A page cannot wait for a fence.
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes), numbers.data());
    return true;
#else
    // This waits only for what wrote to the buffer, so the device keeps the work after that.
    const void* const mapped =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
    if (mapped == nullptr) return false;
    std::memcpy(numbers.data(), mapped, bytes);
    return glUnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
#endif
}

}  // namespace

// WebGL reads channels only four at a time, so this goes in bands, and drops the spare ones.
std::vector<float> readNow(const Texture& texture, const Features& features) {
    const auto [columns, rows] = texture->size;
    const std::size_t channels = namesOf(texture->format).channelCount;
    readFrom(texture, features);
    requireComplete("read one of the fluids' textures");
    std::vector<float> all(texture->size.count() * channels), band;
    const int bandRows = std::max(1, (1 << 20) / columns);
    float* next = all.data();
    for (int row = 0; row < rows; row += bandRows) {
        const Size part{columns, std::min(bandRows, rows - row)};
        band.resize(4 * part.count());
        if (namesOf(texture->format).type == GL_FLOAT) {
            glReadPixels(0, row, part.columns, part.rows, GL_RGBA, GL_FLOAT, band.data());
        } else {
            std::vector<GLubyte> bytes(band.size());
            glReadPixels(0, row, part.columns, part.rows, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
            std::copy(bytes.begin(), bytes.end(), band.begin());
        }
        for (std::size_t i = 0; i < part.count(); ++i)
            next = std::copy_n(&band[4 * i], channels, next);
    }
    return all;
}

Readback::Readback(std::vector<Texture> texels, const Features& features)
    : texels_(std::move(texels)) {
    glGenBuffers(1, &buffer_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(texels_.size() * texelBytes),
                 nullptr, GL_STREAM_READ);
    for (std::size_t i = 0; i < texels_.size(); ++i) {
        readFrom(texels_[i], features);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, reinterpret_cast<void*>(i * texelBytes));
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    arrival_.place();
}

std::vector<float> Readback::numbers(const Features& features) const {
    std::vector<float> all(4 * texels_.size());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
    const bool copied = copyOut(arrival_, all);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (std::size_t i = 0; i < texels_.size() && !copied; ++i)
        std::copy_n(readNow(texels_[i], features).begin(), 4, &all[4 * i]);
    requireContext();  // One that was lost meanwhile has read nothing.
    return all;
}

void Readback::discard() {
    glDeleteBuffers(1, &buffer_);
    arrival_.discard();
}

}  // namespace traer::detail::gl

#endif
