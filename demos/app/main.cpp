// The demo app: reads the command line, then runs a scene in a window or into a picture.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>

#include "demos/app/film.hpp"
#include "demos/app/obj.hpp"
#include "demos/app/options.hpp"
#include "demos/app/panel.hpp"
#include "demos/app/speaker.hpp"
#include "demos/app/window.hpp"
#include "demos/stage/keys.hpp"
#include "demos/stage/player.hpp"
#include "demos/stage/timeline.hpp"

namespace demo {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void printKeys() {
    std::cout << "Keys:\n";
    for (const KeyHelp& help : keyHelp) {
        std::cout << "  " << std::left << std::setw(7) << help.key << help.action << '\n';
    }
}

/// The window's loop.
class App {
public:
    explicit App(std::size_t scene) : player_(scene) { panel::start(); }
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App() { panel::stop(); }

    /// Runs until the user quits.
    void play() {
        if (panel::width() == 0) printKeys();
        for (auto last = Clock::now();;) {
            const Input& input = window_.poll();
            if (input.quit) return;
            for (const char key : input.keys) press(key);
            pointer_ = timeline_.handle(player_, pointerOf(input), canvas_);
            const double seconds = secondsSince(last);
            last = Clock::now();
            frame(seconds, input);
            if (player_.scene().muted) speaker_.hush();
            for (const Note& note : player_.notes()) speaker_.play(note);
        }
    }

    /// Runs so many frames of the same length, deaf to all but quitting.
    void show(int frames) {
        for (int i = 0; i < frames && !window_.poll().quit; ++i) frame(Player::frameSeconds, {});
    }

private:
    [[nodiscard]] float left() const {
        return panelShown_ && window_.size().x > panel::width() + 40 ? panel::width() : 0;
    }
    [[nodiscard]] Point stageSize() const { return window_.size() - Point(left(), 0); }

    Pointer pointerOf(const Input& input) {
        // A drag belongs to the side that it began on.
        const bool held = input.left || input.right;
        if (!wasHeld_) onStage_ = input.inside && input.mouse.x >= left();
        wasHeld_ = held;

        const Rect view = canvas_.view();
        Pointer pointer;
        pointer.at = glm::mix(view.low, view.high, (input.mouse - Point(left(), 0)) / stageSize());
        pointer.present = onStage_;
        pointer.cutting = onStage_ && (input.right || (input.left && input.shift));
        pointer.down = onStage_ && input.left && !pointer.cutting;
        pointer.pressed = pointer.down && input.leftPressed;
        return pointer;
    }

    void press(char key) {
        player_.press(key, pointer_);
        if (key == 'p') screenshot();
        if (key == 'e') exportFrame();
        if (key == 'h') panelShown_ = !panelShown_;
    }

    /// Gives `write` the first of SCENE-1, SCENE-2 and so on that no file has with these endings.
    void saveAs(const std::vector<std::string>& endings,
                const std::function<void(const std::string& stem)>& write) {
        try {
            std::string stem;
            const auto isTaken = [&](const std::string& ending) {
                return std::filesystem::exists(stem + ending);
            };
            for (int i = 1; stem.empty() || std::any_of(endings.begin(), endings.end(), isTaken);
                 ++i) {
                stem = player_.entry().name + "-" + std::to_string(i);
            }
            write(stem);
            status_.notice =
                "Saved " + stem + endings[0] + (endings.size() > 1 ? " and " + endings[1] : "");
        } catch (const std::exception& error) {
            std::cerr << (status_.notice = error.what()) << '\n';
        }
    }
    void screenshot() {
        saveAs({".png"}, [&](const std::string& stem) {
            saveScreenshot(player_, stageSize(), stem + ".png");
        });
    }
    void exportFrame() {
        saveAs({".obj", ".svg"}, [&](const std::string& stem) {
            player_.exportFrame(stem);
            std::cout << "Wrote " << std::filesystem::absolute(stem).string() << ".obj and .svg"
                      << std::endl;
        });
    }

    [[nodiscard]] std::string title() const {
        std::string text = "traer: " + player_.entry().name;
        const auto& steppers = player_.scene().steppers;
        if (!steppers.empty())
            text += std::string(" (") + steppers[player_.stepperIndex()].name + ")";
        if (player_.paused) text += format(", paused at %.2f s", player_.time());
        if (left() == 0) text += " | " + status_.fps.text() + " | " + player_.entry().help;
        return text;
    }

    void frame(double seconds, const Input& input) {
        const auto start = Clock::now();
        player_.play(seconds, pointer_);
        status_.stepMilliseconds += (1000 * secondsSince(start) - status_.stepMilliseconds) / 16;
        status_.fps.tick();

        player_.draw(canvas_, stageSize());
        timeline_.draw(player_, canvas_);
        window_.draw(canvas_, left());
        const char clicked =
            left() > 0 ? panel::draw(player_, input, status_, window_.size()) : '\0';
        window_.setTitle(title());
        window_.show();
        press(clicked);
    }

    Window window_{stagePixels * displayScale() + Point(panel::width(), 0)};
    Player player_;
    Speaker speaker_;
    Timeline timeline_;
    Canvas canvas_;
    Status status_;
    Pointer pointer_;
    bool panelShown_ = true;
    bool onStage_ = false;
    bool wasHeld_ = false;
};

void run(const Options& options) {
    if (options.model) usersModel = loadObj(*options.model);
    if (options.help) {
        std::cout << *options.help << "\nScenes:\n" << sceneList() << '\n';
        printKeys();
    } else if (options.list) {
        std::cout << sceneList();
    } else if (options.films()) {
        film(options);
    } else if (options.frames) {
        App(options.scene).show(*options.frames);
    } else {
        App(options.scene).play();
    }
}

}  // namespace
}  // namespace demo

int main(int count, char** words) {
    demo::Options options;
    try {
        options = demo::parseOptions(count, words);
    } catch (const std::exception& error) {
        std::cerr << "demos/run: " << error.what();
        return 2;
    }
    try {
        demo::run(options);
    } catch (const std::exception& error) {
        std::cerr << "demos/run: " << error.what() << '\n';
        return 1;
    }
}
