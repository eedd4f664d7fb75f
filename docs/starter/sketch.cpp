// A spider's web. Drag to pull and tear it, and right-drag to cut it.

#include <SFML/Graphics.hpp>

#include <cmath>
#include <vector>

#include <traer/traer.hpp>

/// One spiral of knots, each also tied along its spoke. The last turn is fixed, far out.
void spinWeb(traer::ParticleSystemF& physics, glm::vec3 centre) {
    const std::size_t spokes = 16, turns = 13;
    const auto thread = [&](const auto& a, const auto& b, float strength) {
        physics.makeSpring(a, b, strength, 5)->restLength *= 0.95F;  // A little taut.
    };
    const auto hub = physics.makeParticle(1, centre);
    std::vector<traer::ParticleHandleF> knots;
    for (std::size_t i = 0; i < spokes * (turns + 1); ++i) {
        const bool rim = i >= spokes * turns;
        const float turn = static_cast<float>(i) / spokes;
        const glm::vec3 outward(std::cos(6.2832F * turn), std::sin(6.2832F * turn), 0);
        const auto knot = physics.makeParticle(1, centre + outward * (rim ? 290 : 25 + 16 * turn));
        knot->fixed = rim;
        thread(knot, i < spokes ? hub : knots[i - spokes], 3000);
        if (i > 0 && !rim) thread(knot, knots.back(), 300);
        knots.push_back(knot);
    }
}

/// Reads the window's events, and says whether it is still wanted.
bool staysOpen(sf::Window& window) {
#if SFML_VERSION_MAJOR >= 3
    while (const auto event = window.pollEvent()) {
        if (event->is<sf::Event::Closed>()) return false;
    }
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed) return false;
    }
#endif
    return true;
}

int main() {  // NOLINT(bugprone-exception-escape): an error should stop a sketch, with its message.
    traer::ParticleSystemF physics(120, 1.5);  // Gravity and drag, in pixels and seconds.
    spinWeb(physics, {400, 300, 0});
    physics.addForce(traer::NoiseFlow{150, 300, 0.5});  // A breeze.
    physics.add(traer::Tear{1.5});
    const auto hand = physics.add(traer::Grab{30});
    const auto blade = physics.add(traer::Blade{});

#if SFML_VERSION_MAJOR >= 3
    sf::RenderWindow window(sf::VideoMode({800, 600}), "web");
#else
    sf::RenderWindow window({800, 600}, "web");
#endif
    window.setFramerateLimit(60);
    traer::FixedClock clock;
    for (sf::Clock frame; staysOpen(window);) {
        const sf::Vector2f mouse = window.mapPixelToCoords(sf::Mouse::getPosition(window));
        hand->update(mouse.x, mouse.y, sf::Mouse::isButtonPressed(sf::Mouse::Button::Left));
        blade->update(mouse.x, mouse.y, sf::Mouse::isButtonPressed(sf::Mouse::Button::Right));
        clock.advance(physics, frame.restart().asSeconds());

        sf::VertexArray lines(sf::PrimitiveType::Lines);
        for (auto& spring : physics.springs()) {
            for (const auto end : {clock.position(spring->a), clock.position(spring->b)})
                lines.append({{end.x, end.y}, sf::Color(220, 230, 240)});
        }
        window.clear({16, 20, 28});
        window.draw(lines);
        window.display();
    }
}
