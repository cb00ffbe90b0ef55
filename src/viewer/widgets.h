// Small pieces that several panels use.
#pragma once

#include <imgui.h>

#include "viewer/desk.h"

namespace orogen::viewer {

// Lengths in lines of text, so that the layout follows the font.
inline float lines(float count) { return ImGui::GetFontSize() * count; }
// The part of the window between the menu bar and the status line: left, top, right, bottom.
ImVec4 work_area();
inline float side_panel_width() { return std::min(lines(23), work_area().z * 0.5F); }
ImVec4 color_of(Tone tone);
inline constexpr ImU32 accent_color = IM_COL32(92, 190, 172, 255);

// Users' text is never a format string.
void text(std::string_view words);
void faint_text(std::string_view words);
void wrapped_text(std::string_view words, const ImVec4& color);
// For the last item.
void tooltip(std::string_view words);

void heading(const Desk& desk, std::string_view words);
// Shortened with an ellipsis to that width.
std::string fitted(std::string_view words, float width);

// These say whether they were clicked.
bool icon_button(std::string_view icon, float side, bool is_lit = false, bool is_enabled = true);
bool accent_button(const char* label, float width = 0);
// A picture to choose, or while there is none an icon. With a caption it is a line taller.
bool picture_button(ImTextureID picture, std::string_view icon, float side, bool is_chosen,
                    std::string_view caption = {});
// An icon and two lines of text. The whole path is its tooltip, and tells it from the other rows.
bool file_row(std::string_view icon, std::string_view title, std::string_view place, const std::string& path);
// Starts a new row unless an item this wide still fits on the current one.
void same_row_if_fits(float width);
// The label of the next item, which then fills the row.
void row_label(std::string_view label, float width_in_lines = 4.6F);
bool slider(std::string_view label, double& value, double least, double most, const char* format, int flags = 0);
// A drop-down list. Returns the place of what was chosen.
std::optional<size_t> choose(const char* id, std::string_view shown, std::span<const std::string> titles);
// The same among a game's tilesets, if it has any; `id` may be empty for the first.
bool choose_tileset(const Game& game, std::string& id);

struct FieldHelpers {
  const std::vector<std::string>* history = nullptr;  // Up and Down go through it.
  int* history_place = nullptr;
  std::function<std::string(const std::string&)> complete;  // On Tab.
};
// These say whether Enter was pressed.
bool text_field(const char* id, const char* hint, std::string& value, const FieldHelpers& helpers = {});
// Ctrl+Enter starts a line. Up in the first line, and Down in the last, go through the history.
bool text_area(const char* id, std::string& value, float height, const FieldHelpers& helpers);

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse |
                                                 ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace orogen::viewer
