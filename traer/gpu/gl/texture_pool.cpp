#ifdef TRAER_GPU

#include "traer/gpu/gl/texture_pool.hpp"

#include <algorithm>
#include <string>

#include "traer/gpu/device.hpp"
#include "traer/gpu/gl/formats.hpp"

namespace traer::detail::gl {
namespace {

std::string inWords(Size size) {
    return std::to_string(size.columns) + " by " + std::to_string(size.rows);
}

/// Returns 0 if the device has no room.
GLuint allocate(Size size, Format format, bool smooth) {
    // Errors that the host has not read would pass for ours. A lost context never runs out of them.
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR;) ++i;
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    // The passes fetch whole texels. These settings are for the host, which draws them.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    const FormatNames& names = namesOf(format);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(names.stored), size.columns, size.rows, 0,
                 names.channels, names.type, nullptr);
    // Drivers find the memory only at the first write.
    const float texel[4] = {};
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, names.channels, names.type, texel);
    if (glGetError() == GL_NO_ERROR) return name;
    glDeleteTextures(1, &name);
    return 0;
}

}  // namespace

Texture TexturePool::take(Size size, Format format, const Features& features) {
    for (Entry& entry : entries_) {
        const Texture& texture = entry.texture;
        if (texture.use_count() > 1 || texture->format != format || !(texture->size == size))
            continue;
        entry.lastTaken = now_;
        return texture;
    }
    if (std::max(size.columns, size.rows) > features.textureLimit) {
        throw gpu::Error(gpu::Error::Cause::tooLarge,
                         "the grid needs a texture of " + inWords(size) + ", but those of " +
                             features.renderer + " are at most " +
                             std::to_string(features.textureLimit) + " each way");
    }
    GLuint name = allocate(size, format, features.filtersFloats);
    if (name == 0) {
        deleteIdle(0);
        name = allocate(size, format, features.filtersFloats);
    }
    if (name == 0) {
        throw gpu::Error(gpu::Error::Cause::outOfMemory,
                         features.renderer + " has no memory for a texture of " + inWords(size) +
                             ": use a smaller grid, or keep fewer copies");
    }
    entries_.push_back({std::make_shared<const Texels>(Texels{name, size, format}), now_});
    return entries_.back().texture;
}

void TexturePool::age() {
    constexpr std::uint64_t patience = 1024;
    if (++now_ % (patience / 4) == 0) deleteIdle(patience);
}

void TexturePool::deleteIdle(std::uint64_t leastAge) {
    const auto deleted = [&](const Entry& entry) {
        if (entry.texture.use_count() > 1 || now_ - entry.lastTaken < leastAge) return false;
        glDeleteTextures(1, &entry.texture->name);
        return true;
    };
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), deleted), entries_.end());
}

void TexturePool::deleteAll() {
    for (const Entry& entry : entries_) glDeleteTextures(1, &entry.texture->name);
    entries_.clear();
}

}  // namespace traer::detail::gl

#endif
