#include "view/variables.h"

#include "core/fail.h"
#include "core/text.h"
#include "core/typed_text.h"
#include "render/overlay.h"
#include "scene/describe.h"

namespace orogen {
namespace {

using Field = Variable::Field;

constexpr std::array variable_table{
    Variable{"developer", [](Settings& s) -> Field { return &s.developer; }, 0, 1,
             "Also shows timings and every warning in the console"},
    Variable{"r_drawentities", [](Settings& s) -> Field { return &s.render.entities; }, 0, 1,
             "Draws doors, lifts and other brush entities, and World of Warcraft's doodads and buildings"},
    Variable{"r_wireframe", [](Settings& s) -> Field { return &s.render.wireframe; }, 0, 1,
             "Outlines the ground's triangles"},
    Variable{"r_show_lod", [](Settings& s) -> Field { return &s.render.show_detail; }, 0, 1,
             "Colours each chunk by its distance policy: green near, yellow middle, red far"},
    Variable{"r_stats", [](Settings& s) -> Field { return &s.stats; }, 0, 1,
             "Shows the tiles, chunks and triangles drawn"},
    Variable{"r_grid", [](Settings& s) -> Field { return &s.render.grid; }, 0, 1,
             "Draws the map's cells on the ground"},
    Variable{"r_overlay", [](Settings& s) -> Field { return &s.render.overlay; }, 0, 0,
             "Colours the ground by pathing, slope, height or flow, and marks starts, mines and camps", overlay_names},
    Variable{"r_lighting", [](Settings& s) -> Field { return &s.render.lighting; }, 0, 1,
             "Lights the ground with the sun and the sky"},
    Variable{"r_fog", [](Settings& s) -> Field { return &s.render.fog; }, 0, 1, "Fades distant land into the sky"},
    Variable{"r_labels", [](Settings& s) -> Field { return &s.render.labels; }, 0, 1, "Names towns and other places"},
    Variable{"r_shadow_size", [](Settings& s) -> Field { return &s.render.shadow_size; }, 0, 8192,
             "The most texels a side of the sun's shadow map; 0 is no shadows"},
    Variable{"r_supersample", [](Settings& s) -> Field { return &s.render.supersample; }, 0, 4,
             "Samples a side of each pixel; 0 is 2 for outdoor pictures and GPUs, else 1"},
    Variable{"r_sun_yaw", [](Settings& s) -> Field { return &s.render.sun_yaw; }, -360, 360,
             "Turns the sun about the vertical, in degrees"},
    Variable{"r_sun_pitch", [](Settings& s) -> Field { return &s.render.sun_pitch; }, -90, 90,
             "Raises the sun, in degrees"},
    Variable{"r_stream_radius", [](Settings& s) -> Field { return &s.streaming.radius; }, 0, 8,
             "Tiles kept loaded each way from the camera's; 1 is 3x3"},
    Variable{"r_stream_cache", [](Settings& s) -> Field { return &s.streaming.cache; }, 0, 256,
             "Tiles kept after the camera has left them"},
    Variable{"r_water", [](Settings& s) -> Field { return &s.render.water.enabled; }, 0, 1,
             "Draws the engine's water; 0 draws the map's own material"},
    Variable{"r_water_quality", [](Settings& s) -> Field { return &s.render.water.quality; }, 1, 3,
             "1: reflection and waves. 2: depth, banks and spray. 3: refraction, shores and actors"},
    Variable{"r_water_reflection", [](Settings& s) -> Field { return &s.render.water.reflection; }, 0, 2,
             "Fresnel weight of the reflection; 0 removes it"},
    Variable{"r_water_highlights", [](Settings& s) -> Field { return &s.render.water.highlights; }, 0, 2,
             "Strength of highlights from the map's lights or sun"},
    Variable{"r_water_roughness", [](Settings& s) -> Field { return &s.render.water.roughness; }, 0.12, 0.8,
             "Width of the highlights"},
    Variable{"r_water_blur", [](Settings& s) -> Field { return &s.render.water.blur; }, 0, 1, "Softens the reflection"},
    Variable{"r_water_detail", [](Settings& s) -> Field { return &s.render.water.detail; }, 0, 1,
             "Strength of the fine waves"},
    Variable{"r_water_contact", [](Settings& s) -> Field { return &s.render.water.contact; }, 0, 1,
             "Shading where water meets a bank"},
    Variable{"r_water_probe_height", [](Settings& s) -> Field { return &s.render.water.probe_height; }, 0, 128,
             "How far over a pool its room reflection is captured"},
    Variable{"r_water_actors", [](Settings& s) -> Field { return &s.render.water.actors; }, 0, 1,
             "Reflects nearby actors at quality 3"},
    Variable{"r_water_debug", [](Settings& s) -> Field { return &s.render.water.debug; }, 0, 6,
             "1 absorption, 2 thickness, 3 environment, 4 room reflection, 5 ripple slopes, 6 refraction capture"},
    Variable{"r_water_overrides", [](Settings& s) -> Field { return &s.render.water.overrides; }, 0, 0,
             "A file that says which surfaces are water, and how they look"},
    Variable{"r_underwater_distortion", [](Settings& s) -> Field { return &s.render.water.underwater_distortion; }, 0,
             1, "How much the view sways under water"},
    Variable{"r_scale", [](Settings& s) -> Field { return &s.render_scale; }, 0.25, 1,
             "The viewer draws at this share of the window's size"},
    Variable{"r_animate", [](Settings& s) -> Field { return &s.animate; }, 0, 1,
             "The viewer's clock runs; 0 stills water and sky"},
    Variable{"cl_speed", [](Settings& s) -> Field { return &s.fly_speed; }, 0.05, 20,
             "Multiplies the viewer's flying speed"},
    Variable{"m_sensitivity", [](Settings& s) -> Field { return &s.mouse_sensitivity; }, 0.1, 10,
             "Multiplies how fast the mouse turns the view"},
    Variable{"ui_scale", [](Settings& s) -> Field { return &s.interface_scale; }, 0, 4,
             "Size of the viewer's text and panels; 0 follows the display"},
};

std::optional<double> parse_setting(std::string_view text) {
  const std::string word = to_lower(typed_value(text));
  if (word == "on" || word == "true") return 1;
  if (word == "off" || word == "false") return 0;
  std::string number = word;
  std::ranges::replace(number, ',', '.');
  return parse_number(number);
}

}  // namespace

Value Variable::value(const Settings& settings) const {
  Settings copy = settings;
  const Field place = field(copy);
  if (const auto* text = std::get_if<std::string*>(&place)) return **text;
  if (const auto* number = std::get_if<float*>(&place)) return shortest_decimal(**number);
  return std::holds_alternative<int*>(place) ? *std::get<int*>(place) : static_cast<int>(*std::get<bool*>(place));
}

void Variable::set(Settings& settings, std::string_view text, Report& report) const {
  const Field place = field(settings);
  if (const auto* target = std::get_if<std::string*>(&place)) {
    const std::string word = choices.empty() ? std::string(text) : to_lower(text);
    if (!choices.empty() && std::ranges::count(choices, word) == 0)
      fail(ErrorCode::bad_argument, "{} is one of {}, not '{}'", name, fmt::join(choices, ", "), text);
    **target = word;
    return;
  }
  const std::optional<double> typed = parse_setting(trim(text));
  if (!typed) fail(ErrorCode::bad_argument, "{} takes a number from {} to {}, not '{}'", name, min, max, text);
  const double number = std::clamp(*typed, min, max);
  if (number != *typed)
    warn(report, "clamped", "{} runs from {} to {}, so {} became {}", name, min, max, *typed, number);
  if (const auto* real = std::get_if<float*>(&place)) **real = static_cast<float>(number);
  if (const auto* whole = std::get_if<int*>(&place)) **whole = static_cast<int>(std::lround(number));
  if (const auto* flag = std::get_if<bool*>(&place)) **flag = number >= 0.5;
}

std::span<const Variable> variables() { return variable_table; }

const Variable* find_variable(std::string_view name) {
  const auto found =
      std::ranges::find_if(variable_table, [&](const Variable& v) { return equals_ignoring_case(v.name, name); });
  return found == variable_table.end() ? nullptr : &*found;
}

void apply_setting(Settings& settings, std::string_view assignment, Report& report) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) fail(ErrorCode::bad_argument, "a setting is NAME=VALUE, not '{}'", assignment);
  const std::string name = typed_value(assignment.substr(0, equals));
  const Variable* variable = find_variable(name);
  if (variable == nullptr) {
    std::vector<std::string> names;
    for (const Variable& known : variables()) names.emplace_back(known.name);
    fail(ErrorCode::bad_argument, "there is no variable '{}'{}", name, suggestion(name, names));
  }
  variable->set(settings, trim(assignment.substr(equals + 1)), report);
}

}  // namespace orogen
