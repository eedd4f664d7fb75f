#include "demos/stage/timeline.hpp"

namespace demo {
namespace {

/// The bar's ends. Its sizes are in pixels, so that it is the same on every stage.
Rect trackOf(const Canvas& canvas) {
    const float y = canvas.view().high.y - 14 * canvas.pixel();
    return {{canvas.view().low.x + 20 * canvas.pixel(), y},
            {canvas.view().high.x - 84 * canvas.pixel(), y}};
}

}  // namespace

Pointer Timeline::handle(Player& player, const Pointer& pointer, const Canvas& canvas) {
    const Rect track = trackOf(canvas);
    const bool over = pointer.present && pointer.at.y > track.low.y - 14 * canvas.pixel();
    dragging_ = (dragging_ && pointer.down) || (over && pointer.pressed);
    hovering_ = dragging_ || (over && !pointer.down && !pointer.cutting);
    if (!dragging_) return pointer;
    const float share = (pointer.at.x - track.low.x) / (track.high.x - track.low.x);
    player.seek(player.earliest() + share * Player::memorySeconds);
    return {};
}

void Timeline::draw(const Player& player, Canvas& canvas) const {
    const Rect track = trackOf(canvas);
    const float pixel = canvas.pixel();
    const auto place = [&](double time) {
        return glm::mix(track.low, track.high,
                        static_cast<float>((time - player.earliest()) / Player::memorySeconds));
    };
    canvas.startOverlay();
    if (!hovering_ && !player.paused)
        return canvas.line(track.low, place(player.time()), 2 * pixel, fade(palette::steel, 0.35F));

    const Color backing = fade(palette::ink, 0.85F);
    canvas.box({{canvas.view().low.x, track.low.y - 14 * pixel}, canvas.view().high}, backing,
               backing);
    canvas.line(track.low, track.high, 4 * pixel, palette::night);
    canvas.line(track.low, place(player.latest()), 4 * pixel, palette::slate);
    canvas.line(track.low, place(player.time()), 4 * pixel, palette::teal);
    canvas.disc(place(player.time()), 7 * pixel, palette::cream);
    canvas.text(track.high + Point(16, -9) * pixel, format("%.2f s", player.time()), palette::cream,
                14 * pixel);
}

}  // namespace demo
