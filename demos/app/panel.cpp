#include "demos/app/panel.hpp"

#include <imgui.h>
#if __has_include(<imgui_impl_opengl2.h>)
#include <imgui_impl_opengl2.h>
#else
#include <backends/imgui_impl_opengl2.h>
#endif

#include <algorithm>
#include <cmath>

#include "demos/stage/keys.hpp"

namespace demo::panel {
namespace {

ImVec4 tint(Color color) { return {color.r, color.g, color.b, color.a}; }

void setStyle() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {16, 14};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = tint(color);
    };
    paint(shade(palette::ink, 0.8F), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(palette::cream, {ImGuiCol_Text});
    paint(palette::steel, {ImGuiCol_TextDisabled});
    paint(palette::night, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(palette::slate, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                           ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(fade(palette::teal, 0.45F),
          {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_SliderGrab});
    paint(palette::teal, {ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::TextColored(tint(palette::amber), "%s", text);
}

void sceneMenu(Player& player) {
    const float column = ImGui::GetContentRegionAvail().x / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 2));
    // Only one group is open, to leave room for the controls. A heading opens its first scene.
    for (std::size_t i = 0, first = 0; i < scenes().size(); ++i) {
        const SceneEntry& entry = scenes()[i];
        if (i == 0 || entry.group != scenes()[first].group) {
            first = i;
            ImGui::PushStyleColor(ImGuiCol_Text, tint(palette::amber));
            if (ImGui::Selectable(entry.group.c_str()) && entry.group != player.entry().group)
                player.open(i);
            ImGui::PopStyleColor();
        }
        if (entry.group != player.entry().group) continue;
        (i - first) % 2 == 1 ? ImGui::SameLine()
                             : ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 12);
        if (ImGui::Selectable(entry.name.c_str(), i == player.sceneIndex(), 0, {column - 10, 0}))
            player.open(i);
    }
    ImGui::PopStyleVar();
}

void sceneControls(Player& player) {
    heading(player.entry().about.c_str());
    ImGui::TextWrapped("%s", player.entry().help.c_str());
    ImGui::Spacing();
    ImGui::PushItemWidth(-88);
    const Scene& scene = player.scene();
    for (const Slider& slider : scene.sliders) {
        const char* const number = slider.high >= 50 ? "%.0f" : "%.2f";
        ImGui::SliderFloat(slider.name, slider.value, slider.low, slider.high,
                           slider.choices.empty() ? number : slider.choice(),
                           ImGuiSliderFlags_NoInput);
    }
    for (std::size_t i = 0; i < scene.toggles.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine();
        ImGui::Checkbox(scene.toggles[i].name, scene.toggles[i].value);
    }
    if (!scene.steppers.empty() &&
        ImGui::BeginCombo("stepper", scene.steppers[player.stepperIndex()].name,
                          ImGuiComboFlags_NoArrowButton)) {
        for (std::size_t i = 0; i < scene.steppers.size(); ++i) {
            if (ImGui::Selectable(scene.steppers[i].name, i == player.stepperIndex())) {
                player.useStepper(i);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::PopItemWidth();
}

char buttons(const Player& player) {
    char key = 0;
    const std::pair<const char*, char> all[] = {
        {player.paused ? "Play" : "Pause", ' '}, {"Step", '.'}, {"Reset", 'r'}, {"Save", 'p'}};
    const float each = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    for (const auto& [label, shortcut] : all) {
        if (shortcut != ' ') ImGui::SameLine();
        if (ImGui::Button(label, {each, 0})) key = shortcut;
    }
    return key;
}

void row(const char* name, const std::string& value) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(88);
    ImGui::TextUnformatted(value.c_str());
}

void times(const Status& status) {
    const auto milliseconds = [](double value) {
        const std::string text = std::to_string(value);
        return text.substr(0, text.find('.') + 3) + " ms";
    };
    heading("Time");
    row("frame", milliseconds(1000 / std::max(status.fps.value, 1.0)) + ", " + status.fps.text());
    row("steps", milliseconds(status.stepMilliseconds) + ", " + traer::instructionSet());
}

}  // namespace

float width() { return std::round(280 * displayScale()); }

void start() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // It is laid out in points, and its font is drawn in pixels.
    if (const char* const font = systemFont()) {
        ImGui::GetIO().Fonts->AddFontFromFileTTF(font, 15 * displayScale());
        ImGui::GetIO().FontGlobalScale = 1 / displayScale();
    }
    setStyle();
    ImGui_ImplOpenGL2_Init();
}

void stop() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui::DestroyContext();
}

char draw(Player& player, const Input& input, const Status& status, Point window) {
    // Only the mouse is passed on: its fields are the same in every version of ImGui.
    ImGuiIO& io = ImGui::GetIO();
    const float scale = displayScale();
    io.DisplaySize = {window.x / scale, window.y / scale};
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = static_cast<float>(1 / std::max(status.fps.value, 1.0));
    io.MousePos = {input.mouse.x / scale, input.mouse.y / scale};
    io.MouseDown[0] = input.left;
    io.MouseWheel = input.wheel;
    ImGui_ImplOpenGL2_NewFrame();
    ImGui::NewFrame();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width() / scale, window.y / scale});
    ImGui::Begin("traer", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    sceneMenu(player);
    sceneControls(player);
    const char key = buttons(player);
    if (!status.notice.empty()) ImGui::TextWrapped("%s", status.notice.c_str());
    times(status);
    heading("Keys");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 1));
    for (const KeyHelp& help : keyHelp) row(help.key, help.action);
    ImGui::PopStyleVar();
    ImGui::End();

    ImGui::Render();
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    return key;
}

}  // namespace demo::panel
