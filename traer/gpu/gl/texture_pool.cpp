#ifdef TRAER_GPU

#include "traer/gpu/gl/texture_pool.hpp"

#include <algorithm>
#include <set>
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

unsigned TexturePool::make(Size size, Format format, const Features& features) {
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
    return name;
}

Texture TexturePool::take(Size size, Format format, const Features& features) {
    const std::tuple key(size.columns, size.rows, format);
    const auto found = shelves_.find(key);
    const auto shelf = found != shelves_.end() ? found->second : std::make_shared<Shelf>();
    if (shelf->idle.empty()) {
        const unsigned name = make(size, format, features);
        shelves_[key] = shelf;
        shelf->all.push_back(name);
        shelf->idle.reserve(shelf->all.capacity());
        shelf->idle.push_back({name, now_});
    }
    shelf->lastTaken = now_;
    auto texels = std::make_unique<const Texels>(Texels{shelf->idle.back().name, size, format});
    shelf->idle.pop_back();
    return {texels.release(), [shelf](const Texels* done) {
                const std::unique_ptr<const Texels> owned(done);
                shelf->idle.push_back({owned->name, shelf->lastTaken});
            }};
}

void TexturePool::age() {
    constexpr std::uint64_t patience = 1024;
    if (++now_ % (patience / 4) == 0) deleteIdle(patience);
}

void TexturePool::deleteIdle(std::uint64_t leastAge) {
    for (auto each = shelves_.begin(); each != shelves_.end();) {
        auto& [all, idle, lastTaken] = *each->second;
        const auto kept = std::find_if(
            idle.begin(), idle.end(), [&](const Idle& one) { return now_ - one.since < leastAge; });
        std::set<unsigned> gone;
        for (auto one = idle.begin(); one != kept; ++one) gone.insert(one->name);
        for (const unsigned name : gone) glDeleteTextures(1, &name);
        idle.erase(idle.begin(), kept);
        all.erase(std::remove_if(all.begin(), all.end(),
                                 [&](unsigned name) { return gone.count(name) != 0; }),
                  all.end());
        each = all.empty() ? shelves_.erase(each) : std::next(each);
    }
}

void TexturePool::deleteAll() {
    for (const auto& [key, shelf] : shelves_)
        glDeleteTextures(static_cast<GLsizei>(shelf->all.size()), shelf->all.data());
    shelves_.clear();
}

}  // namespace traer::detail::gl

#endif
