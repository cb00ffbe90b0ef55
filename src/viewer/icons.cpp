#include "viewer/icons.h"

#include "core/text.h"

namespace orogen::viewer {
namespace {

// On a square of 24, with y down. M X Y starts a line and X Y goes on; Q CX CY X Y curves; Z closes and F fills.
// O X Y R is a circle, and D X Y R a dot.
std::string_view path_of(std::string_view name) {
  static const std::map<std::string_view, std::string_view> paths{
      {"Go", "M 12 2 12 22 M 2 12 22 12 M 9 5 12 2 15 5 M 9 19 12 22 15 19 M 5 9 2 12 5 15 M 19 9 22 12 19 15"},
      {"Eyedropper", "M 14 7 4 17 3 21 7 20 17 10 M 12 5 19 12 M 14 7 18 3 21 6 17 10 F"},
      {"Raise", "M 2 21 Q 6 21 8 17 Q 12 10 16 17 Q 18 21 22 21 M 12 10 12 2 M 8.5 5.5 12 2 15.5 5.5"},
      {"Lower", "M 2 14 Q 6 14 8 18 Q 12 25 16 18 Q 18 14 22 14 M 12 3 12 14 M 8.5 10.5 12 14 15.5 10.5"},
      {"Smooth", "M 2 9 5 4 9 10 13 3 17 10 22 5 M 2 19 Q 7 13 12 17 Q 17 21 22 16"},
      {"Flatten", "M 2 21 6 13 18 13 22 21 M 12 2 12 9 M 9 6 12 9 15 6"},
      {"Noise", "M 2 15 5 9 7 17 10 5 13 19 16 8 19 15 22 11"},
      {"Erode", "M 2 21 11 4 22 21 Z M 11 9 13 13 10 17 12 21 M 13 13 16 18"},
      {"Formula", "M 3 21 Q 7 21 7.5 14 L 8.5 8 Q 9 2 13 3 M 4 10 12 10 M 14 12 21 20 M 21 12 14 20"},
      {"Cliff", "M 2 20 10 20 10 6 22 6 M 14 10 14 20 M 18 10 18 16"},
      {"Ramp", "M 2 19 6 19 17 7 22 7 22 19 Z M 17 7 17 19"},
      {"Paint", "M 21 3 11 14 M 9 13 12 16 Q 11 21 3 21 Q 6 18 6 15 Z"},
      {"Water", "M 12 2 Q 19 11 19 15 Q 18.5 21.5 12 22 Q 5.5 21.5 5 15 Q 5 11 12 2 Z M 9 15 Q 9 18 12 18.5"},
      {"Road", "M 9 3 3 21 M 15 3 21 21 M 12 4 12 7 M 12 10 12 14 M 12 17 12 21"},
      {"Blight",
       "M 8 21 8 17 Q 3 14 4 9 Q 6 3 12 3 Q 18 3 20 9 Q 21 14 16 17 L 16 21 Z D 9 11 2 D 15 11 2 M 12 18 12 21"},
      {"Hole", "M 3 3 21 3 21 21 3 21 Z D 12 12 5"},
      {"Tint", "O 12 8 5.5 O 8 15 5.5 O 16 15 5.5"},
      {"Area", "M 3 6 9 4 15 7 21 5 21 18 15 20 9 17 3 19 Z M 9 4 9 17 M 15 7 15 20"},
      {"Select", "M 5 3 5 19 9.5 15 13 22 16 20.5 12.7 14 19 13.5 Z"},
      {"Place", "M 10 2 16 11 13 11 17 17 3 17 7 11 4 11 Z M 10 17 10 22 M 20 2 20 8 M 17 5 23 5"},
      {"Scatter", "M 7 9 12 19 2 19 Z M 7 19 7 22 M 17 2 22 13 12 13 Z M 17 13 17 17 D 19 21 1.2 D 5 4 1.2"},
      {"Region", "M 3 8 3 3 8 3 M 16 3 21 3 21 8 M 21 16 21 21 16 21 M 8 21 3 21 3 16 M 9 9 15 9 15 15 9 15 F"},
      {"undo", "M 8 4 3 9 8 14 M 3 9 14 9 Q 21 9.5 21 15 Q 21 20 14 20 L 9 20"},
      {"redo", "M 16 4 21 9 16 14 M 21 9 10 9 Q 3 9.5 3 15 Q 3 20 10 20 L 15 20"},
      {"history", "O 12 12 9 M 12 6.5 12 12 16 14.5"},
      {"check", "O 12 12 9 M 7.5 12 11 15.5 16.5 9"},
      {"minimap", "M 3 3 21 3 21 21 3 21 Z M 12 7 16 17 12 14.5 8 17 Z"},
      {"settings", "M 3 6 21 6 M 3 12 21 12 M 3 18 21 18 D 8 6 2.6 D 16 12 2.6 D 10 18 2.6"},
      {"close", "M 5 5 19 19 M 19 5 5 19"},
      {"fold", "M 4 16 12 8 20 16"},
      {"unfold", "M 4 8 12 16 20 8"},
      {"folder", "M 3 5 9 5 11 8 21 8 21 19 3 19 Z"},
      {"file", "M 5 3 14 3 19 8 19 21 5 21 Z M 14 3 14 8 19 8"},
      {"flag", "M 6 22 6 3 M 6 3 20 7.5 6 13 F"},
      {"mine", "M 2 20 8 6 16 6 22 20 Z M 9 20 9 14 Q 12 10 15 14 L 15 20"},
      {"house", "M 4 21 4 11 12 3 20 11 20 21 Z M 10 21 10 15 14 15 14 21"},
      {"flat", "M 2 16 8 8 22 8 16 16 Z"},
      {"duel", "O 6 18 3 O 18 6 3 M 3 7 Q 9 7 12 12 Q 15 17 21 17"},
  };
  const auto found = paths.find(name);
  return found != paths.end() ? found->second
                              : "M 12 3 20 7.5 20 16.5 12 21 4 16.5 4 7.5 Z M 4 7.5 12 12 20 7.5 M 12 12 12 21";
}

}  // namespace

void draw_icon(std::string_view name, ImVec2 middle, float side, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float unit = side / 24;
  const float width = std::max(1.6F * unit, 1.3F);
  const std::vector<std::string_view> words = split_words(path_of(name));
  size_t next = 0;
  const auto number = [&] { return static_cast<float>(parse_number(words.at(next++)).value_or(0)); };
  const auto point = [&] { return ImVec2{middle.x + (number() - 12) * unit, middle.y + (number() - 12) * unit}; };
  while (next < words.size()) {
    const char command = words[next][0] > '9' ? words[next++][0] : 'L';
    if (command == 'F') list.PathFillConvex(color);
    if (command != 'L' && command != 'Q') list.PathStroke(color, command == 'Z' ? ImDrawFlags_Closed : 0, width);
    if (command == 'Z' || command == 'F') continue;
    const ImVec2 at = point();
    if (command == 'M' || command == 'L') list.PathLineTo(at);
    if (command == 'Q') list.PathBezierQuadraticCurveTo(at, point(), 8);
    if (command == 'O') list.AddCircle(at, number() * unit, color, 24, width);
    if (command == 'D') list.AddCircleFilled(at, number() * unit, color, 16);
  }
  list.PathStroke(color, 0, width);
}

}  // namespace orogen::viewer
