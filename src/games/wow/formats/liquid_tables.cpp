#include "games/wow/formats/liquid_tables.h"

#include "core/text.h"
#include "games/wow/formats/dbc.h"

namespace orogen::wow {
namespace {

constexpr uint32_t bands_per_light = 18;
constexpr uint32_t shallow_ocean_band = 14;  // Each is followed by that of the deep.
constexpr uint32_t shallow_river_band = 16;

// A row holds a count, 16 times of day in half minutes, and 16 colours.
std::optional<Vec3> color_at_noon(const Dbc& bands, uint32_t id) {
  constexpr int day = 2880;
  const std::optional<size_t> row = bands.row_of(id);
  const size_t count = row ? std::min(bands.integer(*row, 1), 16U) : 0;
  if (!row || count == 0) return std::nullopt;
  const auto since = [&](size_t key) {
    return (day + day / 2 - static_cast<int>(bands.integer(*row, 2 + key) % day)) % day;
  };
  const auto color = [&](size_t key) {
    const uint32_t packed = bands.integer(*row, 18 + key);
    return Vec3(packed >> 16 & 255, packed >> 8 & 255, packed & 255) / 255.0F;
  };
  size_t last = 0;
  for (size_t key = 1; key < count; ++key) last = since(key) < since(last) ? key : last;
  const size_t next = (last + 1) % count;
  return glm::mix(color(last), color(next),
                  static_cast<float>(since(last)) / static_cast<float>(since(last) + day - since(next)));
}

std::optional<LiquidColors> colors_of_light(const Dbc& bands, uint32_t parameters, uint32_t shallow_band) {
  const uint32_t id = (parameters - 1) * bands_per_light + 1 + shallow_band;
  const std::optional<Vec3> shallow = color_at_noon(bands, id);
  const std::optional<Vec3> deep = color_at_noon(bands, id + 1);
  if (!shallow || !deep) return std::nullopt;
  return LiquidColors{*shallow, *deep};
}

std::optional<uint32_t> map_id_of(const Vfs& data, std::string_view folder, Report& report) {
  const std::optional<Dbc> maps = find_table(data, "Map", 66, report);
  for (size_t row = 0; maps && row < maps->rows(); ++row) {
    if (equals_ignoring_case(maps->text(row, 1), folder)) return maps->integer(row, 0);
  }
  return std::nullopt;
}

}  // namespace

std::map<uint32_t, LiquidType> read_liquid_types(const Vfs& data, Report& report) {
  constexpr std::array kinds{LiquidKind::water, LiquidKind::ocean, LiquidKind::lava, LiquidKind::slime};
  constexpr std::string_view numbered = ".%d.blp";
  std::map<uint32_t, LiquidType> types;
  const std::optional<Dbc> table = find_table(data, "LiquidType", 45, report);
  for (size_t row = 0; table && row < table->rows(); ++row) {
    if (table->integer(row, 3) >= kinds.size()) continue;
    const std::string_view texture = table->text(row, 15);
    const std::string_view stem =
        texture.ends_with(numbered) ? texture.substr(0, texture.size() - numbered.size()) : "";
    types[table->integer(row, 0)] = {kinds[table->integer(row, 3)], std::string(stem)};
  }
  return types;
}

LiquidLights::LiquidLights(const Vfs& data, std::string_view folder, Report& report) {
  constexpr double units_per_yard = 36;
  constexpr uint32_t fallback_light = 1;
  const std::optional<Dbc> lights = find_table(data, "Light", 15, report);
  const std::optional<Dbc> bands = lights ? find_table(data, "LightIntBand", 34, report) : std::nullopt;
  if (!lights || !bands) return;
  const std::optional<uint32_t> map = map_id_of(data, folder, report);
  for (size_t row = 0; row < lights->rows(); ++row) {
    const bool is_own = lights->integer(row, 1) == map;
    if (!is_own && (lights->integer(row, 0) != fallback_light || everywhere_)) continue;
    const uint32_t parameters = lights->integer(row, 7);
    const std::array colors{colors_of_light(*bands, parameters, shallow_ocean_band),
                            colors_of_light(*bands, parameters, shallow_river_band)};
    // Measured from the north-western corner of the world: east, up, and south.
    const Cells middle = Cells(lights->number(row, 2), lights->number(row, 4)) / (units_per_yard * cell_size);
    const Zone zone{to_world(middle), lights->number(row, 5) / units_per_yard, lights->number(row, 6) / units_per_yard,
                    colors};
    if (is_own && zone.outer > 0) {
      zones_.push_back(zone);
    } else {
      everywhere_ = zone;
    }
  }
  std::ranges::stable_sort(zones_, std::greater(), &Zone::outer);
}

std::optional<LiquidColors> LiquidLights::at(LiquidKind kind, DVec2 place) const {
  constexpr double fade_steps = 8;
  const size_t which = kind == LiquidKind::ocean ? 0 : 1;
  std::optional<LiquidColors> colors = everywhere_ ? everywhere_->colors[which] : std::nullopt;
  for (const Zone& zone : zones_) {
    const std::optional<LiquidColors>& own = zone.colors[which];
    const double inside = (zone.outer - glm::distance(place, zone.middle)) / std::max(zone.outer - zone.inner, 1e-3);
    if (!own || !(inside > 0)) continue;
    const auto share = static_cast<float>(std::round(std::min(inside, 1.0) * fade_steps) / fade_steps);
    const LiquidColors outside = colors.value_or(*own);
    colors = {glm::mix(outside.shallow, own->shallow, share), glm::mix(outside.deep, own->deep, share)};
  }
  return colors;
}

}  // namespace orogen::wow
