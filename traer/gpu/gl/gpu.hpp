// One context's textures and programs, and the running of passes in it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "traer/gpu/gl/host_state.hpp"
#include "traer/gpu/gl/journal.hpp"
#include "traer/gpu/gl/program.hpp"
#include "traer/gpu/gl/texture_pool.hpp"

namespace traer::detail::gl {

/// The fluids in a context, or in contexts that share textures, share one of these.
class Gpu {
public:
    /// Every call below but `features` needs one of these alive. They nest.
    class Scope {
    public:
        /// Throws `gpu::Error` unless the GPU's context is current.
        explicit Scope(Gpu& gpu);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        void leave();

        Gpu& gpu_;
        std::optional<HostState> host_;  // Only the outermost has it.
    };

    /// That of the current context. Throws `gpu::Error` if that cannot run the passes.
    [[nodiscard]] static std::shared_ptr<Gpu> current();

    /// Null unless something is using one in the current context.
    [[nodiscard]] static std::shared_ptr<Gpu> inUse();

    /// Throws `gpu::Error` as `current` does, but does not try the device out.
    Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    [[nodiscard]] const Features& features() const { return features_; }
    /// Whether passes run as compute shaders.
    [[nodiscard]] bool computes() const { return computes_; }

    /// A texture of bytes or floats, as its format has them, row by row.
    [[nodiscard]] Texture upload(Size size, Format format, const void* texels);
    /// All its channels, row by row, with a byte as its own value. It confirms and waits for
    /// the passes before it.
    [[nodiscard]] std::vector<float> download(const Texture& texture);
    /// Runs a pass at each texel of so many. `shared` are inputs that several passes take.
    [[nodiscard]] Outputs runAll(const Pass& pass, Size size, std::initializer_list<Input> inputs,
                                 const std::vector<Input>& shared = {});
    /// The same for a pass with one output.
    [[nodiscard]] Texture run(const Pass& pass, Size size, std::initializer_list<Input> inputs,
                              const std::vector<Input>& shared = {}) {
        return runAll(pass, size, inputs, shared)[0];
    }

    /// Runs a pass into textures that are held. It is only for a `Journal::Redo`.
    void overwrite(const Pass& pass, const Outputs& outputs, std::initializer_list<Input> inputs,
                   const std::vector<Input>& shared = {});
    /// As `Journal::speculate`.
    void speculate(const std::function<Journal::Guess()>& attempt);
    /// As `Journal::confirmAll`.
    void confirmAll() { journal_.confirmAll(); }

private:
    [[nodiscard]] Journal::Redo withSameShaders(Journal::Redo redo);
    void tryOut();
    [[nodiscard]] bool givesKnownTexels(bool compute);
    [[nodiscard]] bool isCurrent() const;
    void requireCurrent() const;
    void chooseShaders();
    [[nodiscard]] double secondsOfTrial(bool compute);

    Features features_;
    // No call names the current context on every platform, and in another one our numbers would be
    // the host's textures. So ours is known by a shader that holds a text of its own.
    std::string markerText_;
    unsigned marker_;
    unsigned cover_;
    TexturePool textures_;
    Journal journal_{features_};
    // Contexts that share textures have a queue each, so a call must follow the last one's work.
    Fence lastWork_;
    std::map<std::pair<const Pass*, bool>, Program> programs_;
    bool mayCompute_ = false;  // Only once compute shaders have been seen to work.
    bool computes_ = false;
    bool hasWorked_ = false;  // Since `lastWork_` was placed.
    bool inScope_ = false;
};

}  // namespace traer::detail::gl
