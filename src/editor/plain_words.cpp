#include "editor/plain_words.h"

#include "core/text.h"

namespace orogen::editor {

std::span<const SettingTitle> setting_titles() {
  static constexpr std::array table = std::to_array<SettingTitle>({
      {"ui_scale", "Window", "Size of text"},
      {"cl_speed", "Window", "Flying speed"},
      {"m_sensitivity", "Window", "Mouse speed"},
      {"r_scale", "Window", "Resolution"},
      {"r_animate", "Window", "Moving water and sky"},
      {"r_lighting", "Picture", "Lighting"},
      {"r_fog", "Picture", "Haze"},
      {"r_labels", "Picture", "Names of places"},
      {"r_grid", "Picture", "Grid"},
      {"r_drawentities", "Picture", "Doors, lifts and models"},
      {"r_shadow_size", "Picture", "Shadow detail"},
      {"r_supersample", "Picture", "Edge smoothing"},
      {"r_sun_yaw", "Picture", "Sun direction"},
      {"r_sun_pitch", "Picture", "Sun height"},
      {"r_stream_radius", "Picture", "View distance"},
      {"r_water_quality", "Water", "Water quality"},
      {"r_water", "Water", "Lifelike water"},
      {"r_water_reflection", "Water", "Reflection"},
      {"r_water_blur", "Water", "Reflection blur"},
      {"r_water_highlights", "Water", "Highlights"},
      {"r_water_roughness", "Water", "Highlight width"},
      {"r_water_detail", "Water", "Fine waves"},
      {"r_water_contact", "Water", "Shading at banks"},
      {"r_water_actors", "Water", "Reflect figures"},
      {"r_underwater_distortion", "Water", "Sway under water"},
      {"r_wireframe", "Advanced", "Wireframe"},
      {"r_show_lod", "Advanced", "Colour by distance"},
      {"r_stats", "Advanced", "Drawing statistics"},
      {"developer", "Advanced", "Frame time"},
      {"r_stream_cache", "Advanced", "Tiles kept in memory"},
      {"r_water_probe_height", "Advanced", "Room reflection height"},
      {"r_water_debug", "Advanced", "Water diagnosis"},
      {"r_water_overrides", "Advanced", "Water rules file"},
  });
  return table;
}

std::string_view symmetry_title(Symmetry symmetry) {
  static constexpr std::array<std::string_view, symmetry_names.size()> titles{
      "No symmetry",       "Mirror X",      "Mirror Y",         "Mirror X and Y",
      "Mirror diagonally", "Half turn (2)", "Quarter turns (4)"};
  return titles.at(static_cast<size_t>(symmetry));
}

std::string code_title(std::string_view code) {
  std::string title(code);
  std::ranges::replace(title, '_', ' ');
  if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

std::string entry_title(std::string_view steps) {
  const std::vector<std::string_view> lines = split_lines(steps);
  if (lines.empty()) return {};
  std::vector<std::string_view> words = split_words(lines.front());
  // A lake's bed and banks come before its water.
  if (words[0] == "height" && lines.back().starts_with("water") && !lines.back().starts_with("water none"))
    return "Water";
  const std::string verb = to_lower(words[0]);
  const std::string_view argument = words.size() > 1 && words[1].find('=') == std::string_view::npos ? words[1] : "";
  if (verb == "raise") return !parse_number(argument) ? "Noise" : argument.starts_with('-') ? "Lower" : "Raise";
  if (verb == "height") return parse_number(argument) ? "Flatten" : "Formula";
  if (verb == "move" || (verb == "remove" && lines.front().find(" at=") == std::string_view::npos))
    return fmt::format("{} {}", code_title(verb),
                       lines.size() > 1 ? fmt::format("{} objects", lines.size()) : std::string(argument));
  if (verb == "paste" || verb == "erode" || verb == "smooth") return code_title(verb);
  return std::string(trim(fmt::format("{} {}", code_title(verb), argument.substr(argument.find_last_of("\\/") + 1))));
}

}  // namespace orogen::editor
