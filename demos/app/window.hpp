// The window, and all that it does differently in SFML 2 and SFML 3.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "demos/stage/canvas.hpp"

namespace demo {

/// What the user has done since the last frame. Places are in pixels.
struct Input {
    Point mouse{-1};
    bool inside = false;
    bool left = false;
    bool right = false;
    bool leftPressed = false;  ///< Even if it has gone up again.
    bool shift = false;
    float wheel = 0;
    std::string keys;  ///< The characters typed, in lower case.
    bool quit = false;
};

/// A resizable window with an OpenGL context.
class Window {
public:
    /// Throws `std::runtime_error` if there is no display.
    explicit Window(Point size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] Point size() const;
    [[nodiscard]] const Input& poll();
    void setTitle(const std::string& title);
    /// Draws a canvas to the right of the first `left` pixels, and leaves OpenGL ready for a panel.
    void draw(const Canvas& canvas, float left);
    /// Shows the frame, and waits for the display.
    void show();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Pixels to a point: `TRAER_SCALE` if that is set, or else 1 for each 1080 rows of the display, in
/// quarters. SFML does not tell the system's own setting.
[[nodiscard]] float displayScale();

/// The path of a plain sans-serif font, or null if none is in a usual place.
[[nodiscard]] const char* systemFont();

/// An OpenGL context with no window, for a scene on the GPU to live in. Darkrooms share its
/// textures.
class HiddenContext {
public:
    /// Throws `std::runtime_error` if there is no display.
    HiddenContext();
    HiddenContext(const HiddenContext&) = delete;
    HiddenContext& operator=(const HiddenContext&) = delete;
    ~HiddenContext();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Draws canvases off screen, into files.
class Darkroom {
public:
    /// Throws `std::runtime_error` if there is no display.
    explicit Darkroom(Point size);
    Darkroom(const Darkroom&) = delete;
    Darkroom& operator=(const Darkroom&) = delete;
    ~Darkroom();

    /// Throws `std::runtime_error` if it cannot, and leaves what was at the path.
    void save(const Canvas& canvas, const std::string& path);
    /// Throws the same now, if it can tell that a save would.
    static void checkPath(const std::string& path);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace demo
