#include "demos/app/window.hpp"

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "demos/app/shading.hpp"

namespace demo {
namespace {

void requireDisplay() {
#ifdef __linux__
    // SFML would abort. No other thread runs yet, so reading the environment is safe.
    const char* const display = std::getenv("DISPLAY");  // NOLINT(concurrency-mt-unsafe)
    if (display == nullptr || *display == '\0') {
        throw std::runtime_error("there is no display. demos/run can draw without one");
    }
#endif
}

/// Where a picture is written first.
std::string draftOf(const std::string& path) { return path + ".part.png"; }

[[noreturn]] void refusePath(const std::string& path) {
    throw std::runtime_error("cannot write " + path + ": does its folder exist, and have room?");
}

sf::Vector2u toPixels(Point size) {
    return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)};
}

void button(Input& input, sf::Mouse::Button which, bool down, sf::Vector2i at) {
    input.mouse = {at.x, at.y};
    input.inside = true;
    if (which == sf::Mouse::Button::Right) input.right = down;
    if (which == sf::Mouse::Button::Left) input.left = down;
    if (which == sf::Mouse::Button::Left && down) input.leftPressed = true;
}

void key(Input& input, sf::Keyboard::Key which, bool down) {
    using Key = sf::Keyboard::Key;
    if (which == Key::LShift || which == Key::RShift) input.shift = down;
    if (which == Key::Escape && down) input.quit = true;
}

void type(Input& input, std::uint32_t character) {
    if (character < 128) input.keys += static_cast<char>(std::tolower(static_cast<int>(character)));
}

// Reading stops after a button changes, so that a quick click or flick is seen where it happened.
#if SFML_VERSION_MAJOR >= 3
sf::VideoMode videoMode(Point size) { return sf::VideoMode(toPixels(size)); }
unsigned desktopRows() {
    return std::min(sf::VideoMode::getDesktopMode().size.x, sf::VideoMode::getDesktopMode().size.y);
}

sf::ContextSettings smooth() {
    sf::ContextSettings settings;
    settings.antiAliasingLevel = std::min(8U, sf::RenderTexture::getMaximumAntiAliasingLevel());
    return settings;
}

bool create(sf::RenderTexture& texture, Point size) {
    return texture.resize(toPixels(size), smooth());
}
bool create(sf::Texture& texture, Point size) { return texture.resize(toPixels(size)); }
bool open(sf::Font& font, const char* path) { return font.openFromFile(path); }
sf::Text makeText(const sf::Font& font, const std::string& text, unsigned size) {
    return {font, text, size};
}

void readEvents(sf::Window& window, Input& input) {
    using Event = sf::Event;
    while (const auto event = window.pollEvent()) {
        if (event->is<Event::Closed>()) input.quit = true;
        if (event->is<Event::MouseLeft>()) input.inside = false;
        if (event->is<Event::FocusLost>()) input.left = input.right = input.shift = false;
        if (const auto* e = event->getIf<Event::KeyPressed>()) key(input, e->code, true);
        if (const auto* e = event->getIf<Event::KeyReleased>()) key(input, e->code, false);
        if (const auto* e = event->getIf<Event::TextEntered>()) type(input, e->unicode);
        if (const auto* e = event->getIf<Event::MouseWheelScrolled>()) input.wheel += e->delta;
        if (const auto* e = event->getIf<Event::MouseMoved>()) {
            input.mouse = {e->position.x, e->position.y};
            input.inside = true;
        }
        if (const auto* e = event->getIf<Event::MouseButtonPressed>()) {
            return button(input, e->button, true, e->position);
        }
        if (const auto* e = event->getIf<Event::MouseButtonReleased>()) {
            return button(input, e->button, false, e->position);
        }
    }
}
#else
sf::VideoMode videoMode(Point size) { return {toPixels(size).x, toPixels(size).y}; }
unsigned desktopRows() {
    return std::min(sf::VideoMode::getDesktopMode().width, sf::VideoMode::getDesktopMode().height);
}

sf::ContextSettings smooth() {
    return sf::ContextSettings(0, 0,
                               std::min(8U, sf::RenderTexture::getMaximumAntialiasingLevel()));
}

bool create(sf::RenderTexture& texture, Point size) {
    return texture.create(toPixels(size).x, toPixels(size).y, smooth());
}
bool create(sf::Texture& texture, Point size) {
    return texture.create(toPixels(size).x, toPixels(size).y);
}
bool open(sf::Font& font, const char* path) { return font.loadFromFile(path); }
sf::Text makeText(const sf::Font& font, const std::string& text, unsigned size) {
    return {text, font, size};
}

void readEvents(sf::Window& window, Input& input) {
    using Event = sf::Event;
    for (Event e{}; window.pollEvent(e);) {
        if (e.type == Event::Closed) input.quit = true;
        if (e.type == Event::MouseLeft) input.inside = false;
        if (e.type == Event::LostFocus) input.left = input.right = input.shift = false;
        if (e.type == Event::KeyPressed) key(input, e.key.code, true);
        if (e.type == Event::KeyReleased) key(input, e.key.code, false);
        if (e.type == Event::TextEntered) type(input, e.text.unicode);
        if (e.type == Event::MouseWheelScrolled) input.wheel += e.mouseWheelScroll.delta;
        if (e.type == Event::MouseMoved) {
            input.mouse = {e.mouseMove.x, e.mouseMove.y};
            input.inside = true;
        }
        if (e.type == Event::MouseButtonPressed || e.type == Event::MouseButtonReleased) {
            return button(input, e.mouseButton.button, e.type == Event::MouseButtonPressed,
                          {e.mouseButton.x, e.mouseButton.y});
        }
    }
}
#endif

sf::Color toSfml(Color color) {
    const auto c = toBytes(color);
    return {c.r, c.g, c.b, c.a};
}

/// Draws canvases, and keeps what that needs from one frame to the next.
class Painter {
public:
    Painter() : hasFont_(systemFont() != nullptr && open(font_, systemFont())) {}

    void paint(sf::RenderTarget& target, const Canvas& canvas, float left) {
        const auto [low, high] = canvas.view();
        sf::View view({(low.x + high.x) / 2, (low.y + high.y) / 2},
                      {high.x - low.x, high.y - low.y});
        const float share = left / static_cast<float>(std::max(1U, target.getSize().x));
        view.setViewport(sf::FloatRect({share, 0}, {1 - share, 1}));
        target.setView(view);
        target.clear();

        const std::vector<Vertex>& all = canvas.vertices();
        const std::size_t under = canvas.image().isEmpty() ? 0 : canvas.image().verticesUnder;
        triangles(target, all.data(), under, sf::BlendAlpha);
        if (!canvas.image().isEmpty()) image(target, canvas.image());
        triangles(target, all.data() + under, canvas.overlayStart() - under, sf::BlendAlpha);
        triangles(target, canvas.sparks().data(), canvas.sparks().size(), sf::BlendAdd);
        triangles(target, all.data() + canvas.overlayStart(), all.size() - canvas.overlayStart(),
                  sf::BlendAlpha);
        const float zoom = static_cast<float>(target.getSize().y) / (high.y - low.y);
        for (const Label& label : canvas.labels()) text(target, label, zoom);
    }

private:
    void triangles(sf::RenderTarget& target, const Vertex* first, std::size_t count,
                   const sf::BlendMode& blend) {
        buffer_.clear();
        for (const Vertex* v = first; v != first + count; ++v)
            buffer_.push_back({{v->at.x, v->at.y}, toSfml(v->color), {}});
        target.draw(buffer_.data(), buffer_.size(), sf::PrimitiveType::Triangles, blend);
    }

    void image(sf::RenderTarget& target, const Image& image) {
        if (image.rgba.empty()) return shader_.draw(target, image.place, image.shading);
        const Point size(image.columns, image.rows);
        if (texture_.getSize() != toPixels(size) && !create(texture_, size)) return;
        texture_.update(image.rgba.data());
        texture_.setSmooth(true);
        sf::Sprite sprite(texture_);
        const Point scale = (image.place.high - image.place.low) / size;
        sprite.setPosition({image.place.low.x, image.place.low.y});
        sprite.setScale({scale.x, scale.y});
        target.draw(sprite);
    }

    /// Set at the size that it has on the screen, so that it is sharp.
    void text(sf::RenderTarget& target, const Label& label, float zoom) const {
        if (!hasFont_) return;
        sf::Text words =
            makeText(font_, label.text, static_cast<unsigned>(std::max(1.0F, label.height * zoom)));
        words.setFillColor(toSfml(label.color));
        words.setPosition({label.at.x, label.at.y});
        words.setScale({1 / zoom, 1 / zoom});
        target.draw(words);
    }

    std::vector<sf::Vertex> buffer_;
    sf::Texture texture_;
    Shader shader_;
    sf::Font font_;
    bool hasFont_;
};

}  // namespace

struct Window::State {
    sf::RenderWindow window;
    Painter painter;
    Input input;
    std::string title;
    sf::Clock sinceShown;
};

float displayScale() {
    static const float scale = [] {
        requireDisplay();
        if (const char* const text = std::getenv("TRAER_SCALE")) {  // NOLINT(concurrency-mt-unsafe)
            const float wanted = std::strtof(text, nullptr);
            if (wanted >= 0.5F && wanted <= 4) return wanted;
            throw std::runtime_error(std::string("TRAER_SCALE must be from 0.5 to 4, but is ") +
                                     text);
        }
        return std::clamp(std::floor(static_cast<float>(desktopRows()) / 270) / 4, 1.0F, 4.0F);
    }();
    return scale;
}

Window::Window(Point size) {
    requireDisplay();
    state_ = std::make_unique<State>();
#if SFML_VERSION_MAJOR >= 3
    state_->window.create(videoMode(size), "traer", sf::State::Windowed, smooth());
#else
    state_->window.create(videoMode(size), "traer", sf::Style::Default, smooth());
#endif
    state_->window.setVerticalSyncEnabled(true);
}

Window::~Window() = default;

Point Window::size() const { return {state_->window.getSize().x, state_->window.getSize().y}; }

const Input& Window::poll() {
    Input& input = state_->input;
    input.leftPressed = false;
    input.wheel = 0;
    input.keys.clear();
    readEvents(state_->window, input);
    return input;
}

void Window::setTitle(const std::string& title) {
    if (title != state_->title) state_->window.setTitle(state_->title = title);
}

void Window::draw(const Canvas& canvas, float left) {
    state_->window.resetGLStates();
    state_->painter.paint(state_->window, canvas, left);
    state_->window.resetGLStates();  // An image or a label leaves a texture matrix behind.
}

void Window::show() {
    state_->window.display();
    // Where the driver ignores vertical sync, this keeps the loop from spinning.
    sf::sleep(sf::milliseconds(3) - state_->sinceShown.getElapsedTime());
    state_->sinceShown.restart();
}

const char* systemFont() {
    for (const char* path :
         {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
          "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Verdana.ttf",
          "C:/Windows/Fonts/verdana.ttf"}) {
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) return path;
    }
    return nullptr;
}

struct HiddenContext::State {
    sf::Context context;
};

HiddenContext::HiddenContext() {
    requireDisplay();
    state_ = std::make_unique<State>();
}

HiddenContext::~HiddenContext() = default;

struct Darkroom::State {
    sf::RenderTexture texture;
    Painter painter;
};

Darkroom::Darkroom(Point size) {
    requireDisplay();
    state_ = std::make_unique<State>();
    if (!create(state_->texture, size))
        throw std::runtime_error("OpenGL cannot draw off screen here");
}

Darkroom::~Darkroom() = default;

void Darkroom::save(const Canvas& canvas, const std::string& path) {
    state_->painter.paint(state_->texture, canvas, 0);
    state_->texture.display();
    // SFML does not notice a full disk, so the picture takes its name only once it has been read
    // back.
    const std::string draft = draftOf(path);
    std::error_code error;
    const bool whole = state_->texture.getTexture().copyToImage().saveToFile(draft) &&
                       sf::Image().loadFromFile(draft);
    if (whole) std::filesystem::rename(draft, path, error);
    if (whole && !error) return;
    std::filesystem::remove(draft, error);
    refusePath(path);
}

void Darkroom::checkPath(const std::string& path) {
    std::error_code ignored;
    const bool opens = std::ofstream(draftOf(path)).is_open();
    std::filesystem::remove(draftOf(path), ignored);
    if (!opens || std::filesystem::is_directory(path, ignored)) refusePath(path);
}

}  // namespace demo
