// A map's entity list: blocks of quoted keys and values.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/math.h"
#include "orogen/report.h"

namespace orogen::q3 {

struct Entity {
  std::vector<std::pair<std::string, std::string>> fields;

  // Keys match in any case. A missing one gives "" or zero.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] float number(std::string_view key) const;
  [[nodiscard]] Vec3 vector(std::string_view key) const;

  [[nodiscard]] std::string class_name() const;
  [[nodiscard]] Vec3 origin() const { return vector("origin"); }
  [[nodiscard]] float yaw() const { return text("angles").empty() ? number("angle") : vector("angles").y; }
  // N of `"model" "*N"`, or 0.
  [[nodiscard]] size_t brush_model() const;
  // Its music and its noise, less what belongs to the player's model.
  [[nodiscard]] std::vector<std::string_view> sounds() const;
  [[nodiscard]] bool is_spawn() const;
};

// The result starts with the worldspawn, even when the text has none. A fault is a warning, and ends the list.
std::vector<Entity> parse_entities(std::string_view text, std::string_view map_name, Report& report);
// Those with a decimal comma, a typographic minus and the like.
void report_misread_numbers(std::span<const Entity> entities, std::string_view map_name, Report& report);
// The format has no escapes, so quotes and line breaks in a value become apostrophes and spaces.
std::string write_entities(std::span<const Entity> entities);

}  // namespace orogen::q3
