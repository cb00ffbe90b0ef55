// Small pieces that several panels use.
#pragma once

#include <imgui.h>

#include "viewer/desk.h"

namespace orogen::viewer {

// Lengths in lines of text, so that the layout follows the font.
inline float lines(float count) { return ImGui::GetFontSize() * count; }
// The part of the window between the menu bar and the status line: left, top, right, bottom.
ImVec4 work_area();
ImVec4 color_of(Tone tone);

// Users' text is never a format string.
void text(std::string_view words);
void faint_text(std::string_view words);
void wrapped_text(std::string_view words, const ImVec4& color);
// For the last item.
void tooltip(std::string_view words);

struct FieldHelpers {
  const std::vector<std::string>* history = nullptr;  // Up and Down go through it.
  int* history_place = nullptr;
  std::function<std::string(const std::string&)> complete;  // On Tab.
};
// Says whether Enter was pressed.
bool text_field(const char* id, const char* hint, std::string& value, const FieldHelpers& helpers = {});

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse |
                                                 ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace orogen::viewer
