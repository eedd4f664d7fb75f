#include "demos/app/window.hpp"

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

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

sf::ContextSettings smooth() {
    sf::ContextSettings settings;
    settings.antiAliasingLevel = std::min(8U, sf::RenderTexture::getMaximumAntiAliasingLevel());
    return settings;
}

bool create(sf::RenderTexture& texture, Point size) {
    return texture.resize(toPixels(size), smooth());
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

sf::ContextSettings smooth() {
    return sf::ContextSettings(0, 0,
                               std::min(8U, sf::RenderTexture::getMaximumAntialiasingLevel()));
}

bool create(sf::RenderTexture& texture, Point size) {
    return texture.create(toPixels(size).x, toPixels(size).y, smooth());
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

void paint(sf::RenderTarget& target, const std::vector<Vertex>& vertices,
           const sf::BlendMode& blend, std::vector<sf::Vertex>& buffer) {
    buffer.clear();
    for (const Vertex& vertex : vertices) {
        const glm::vec<4, std::uint8_t> c(glm::clamp(vertex.color, 0.0F, 1.0F) * 255.0F + 0.5F);
        buffer.push_back({{vertex.at.x, vertex.at.y}, sf::Color(c.r, c.g, c.b, c.a), {}});
    }
    target.draw(buffer.data(), buffer.size(), sf::PrimitiveType::Triangles, blend);
}

void paint(sf::RenderTarget& target, const Canvas& canvas, float left,
           std::vector<sf::Vertex>& buffer) {
    const auto [low, high] = canvas.view();
    sf::View view({(low.x + high.x) / 2, (low.y + high.y) / 2}, {high.x - low.x, high.y - low.y});
    const float share = left / static_cast<float>(std::max(1U, target.getSize().x));
    view.setViewport(sf::FloatRect({share, 0}, {1 - share, 1}));
    target.setView(view);
    target.clear();
    paint(target, canvas.vertices(), sf::BlendAlpha, buffer);
    paint(target, canvas.sparks(), sf::BlendAdd, buffer);
}

}  // namespace

struct Window::State {
    sf::RenderWindow window;
    std::vector<sf::Vertex> buffer;
    Input input;
    std::string title;
    sf::Clock sinceShown;
};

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
    paint(state_->window, canvas, left, state_->buffer);
}

void Window::show() {
    state_->window.display();
    // Where the driver ignores vertical sync, this keeps the loop from spinning.
    sf::sleep(sf::milliseconds(3) - state_->sinceShown.getElapsedTime());
    state_->sinceShown.restart();
}

void savePicture(const Canvas& canvas, Point size, const std::string& path) {
    requireDisplay();
    sf::RenderTexture texture;
    if (!create(texture, size)) throw std::runtime_error("OpenGL cannot draw off screen here");
    std::vector<sf::Vertex> buffer;
    paint(texture, canvas, 0, buffer);
    texture.display();
    if (!texture.getTexture().copyToImage().saveToFile(path)) {
        throw std::runtime_error("cannot write " + path + ": does its folder exist?");
    }
}

}  // namespace demo
