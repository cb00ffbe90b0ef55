// Icons, drawn as lines so that they are sharp at any scale.
#pragma once

#include <imgui.h>

#include <string_view>

namespace orogen::viewer {

// A tool's icon has the tool's name. An unknown name draws a box.
void draw_icon(std::string_view name, ImVec2 middle, float side, ImU32 color);

}  // namespace orogen::viewer
