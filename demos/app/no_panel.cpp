// Without Dear ImGui there is no panel: the title bar has the status, and the keys still work.

#include "demos/app/panel.hpp"

namespace demo::panel {

float width() { return 0; }
void start() {}
void stop() {}
char draw(Player& /*player*/, const Input& /*input*/, const Status& /*status*/, Point /*window*/) {
    return 0;
}

}  // namespace demo::panel
