// The settings that have console names: one table for --set, --exec, the console and the settings panel.
#pragma once

#include <span>
#include <variant>

#include "orogen/report.h"
#include "orogen/value.h"
#include "render/settings.h"
#include "scene/streamer.h"

namespace orogen {

struct Settings {
  RenderSettings render;
  StreamingSettings streaming;
  bool developer = false;
  bool stats = false;
  float fly_speed = 1;  // Multiplies the speed that suits the map.
  float mouse_sensitivity = 1;
  float interface_scale = 0;  // 0 follows the display.
  float render_scale = 1;     // The window's picture is drawn at this share of its size.
  bool animate = true;

  bool operator==(const Settings&) const = default;
};

struct Variable {
  using Field = std::variant<bool*, int*, float*, std::string*>;

  std::string_view name;
  Field (*field)(Settings&);
  double min = 0;
  double max = 1;
  std::string_view help;
  std::span<const std::string_view> choices;  // Of a text; empty if it may be any.

  // A switch is 0 or 1.
  [[nodiscard]] Value value(const Settings& settings) const;
  [[nodiscard]] Value default_value() const { return value({}); }
  // A value out of range is clamped, with a warning. Throws Error(bad_argument) for one that is no number.
  void set(Settings& settings, std::string_view text, Report& report) const;
};

std::span<const Variable> variables();
// In any case; null if there is none.
const Variable* find_variable(std::string_view name);
// "NAME=VALUE". Throws Error(bad_argument), with the nearest name for an unknown one.
void apply_setting(Settings& settings, std::string_view assignment, Report& report);

}  // namespace orogen
