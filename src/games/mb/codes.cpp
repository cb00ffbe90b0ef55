#include "games/mb/codes.h"

#include <algorithm>

#include "core/text.h"

namespace orogen::mb {
namespace {

struct CodeRow {  // NOLINT(clang-analyzer-optin.performance.Padding): in the order that reads best.
  int32_t code;
  std::string_view name;
  SurfaceClass kind;
  std::string_view other_name = {};
};

constexpr CodeRow code_rows[] = {
    {water, "water", SurfaceClass::sand, "ocean"},
    {mountain, "mountain", SurfaceClass::rock},
    {steppe, "steppe", SurfaceClass::steppe},
    {plain, "plain", SurfaceClass::grass},
    {snow, "snow", SurfaceClass::snow},
    {desert, "desert", SurfaceClass::sand},
    {bridge, "bridge", SurfaceClass::road, "ford"},
    {river, "river", SurfaceClass::mud},
    {mountain_forest, "mountain_forest", SurfaceClass::rock, "steppe_mountain"},
    {steppe_forest, "steppe_forest", SurfaceClass::forest},
    {forest, "forest", SurfaceClass::forest, "plain_forest"},
    {snow_forest, "snow_forest", SurfaceClass::snow},
    {desert_forest, "desert_forest", SurfaceClass::sand},
    {deep_water, "deep_water", SurfaceClass::sand, "deep_ocean"},
};

const CodeRow* row_of(int32_t code) {
  const CodeRow* row = std::ranges::find(code_rows, code, &CodeRow::code);
  return row == std::end(code_rows) ? nullptr : row;
}

}  // namespace

bool is_known(int32_t code) { return row_of(code) != nullptr; }

std::string code_name(int32_t code) {
  return is_known(code) ? std::string(row_of(code)->name) : "code_" + std::to_string(code);
}

std::optional<int32_t> code_named(std::string_view name) {
  std::string lower = to_lower(name);
  std::ranges::replace(lower, ' ', '_');
  if (lower.starts_with("rt_")) lower.erase(0, 3);
  for (const CodeRow& row : code_rows) {
    if (lower == row.name || (!lower.empty() && lower == row.other_name)) return row.code;
  }
  const std::optional<int64_t> number =
      parse_integer(std::string_view(lower).substr(lower.starts_with("code_") ? 5 : 0));
  return number && *number >= INT32_MIN && *number <= INT32_MAX ? std::optional(static_cast<int32_t>(*number))
                                                                : std::nullopt;
}

std::vector<std::string> code_names() {
  std::vector<std::string> names;
  for (const CodeRow& row : code_rows) names.emplace_back(row.name);
  return names;
}

SurfaceClass class_of(int32_t code) { return is_known(code) ? row_of(code)->kind : SurfaceClass::dirt; }

Surface surface_of(int32_t code) { return {class_of(code), code_name(code)}; }

int32_t code_for(const Surface& surface) {
  if (const std::optional<int32_t> named = code_named(surface.name)) return *named;
  switch (surface.kind) {
    case SurfaceClass::steppe:
    case SurfaceClass::dirt:
    case SurfaceClass::gravel: return steppe;
    case SurfaceClass::forest: return forest;
    case SurfaceClass::sand: return desert;
    case SurfaceClass::rock:
    case SurfaceClass::lava: return mountain;
    case SurfaceClass::snow:
    case SurfaceClass::ice: return snow;
    default: return plain;
  }
}

}  // namespace orogen::mb
