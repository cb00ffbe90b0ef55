#include "games/wc3/formats/water_style.h"

#include "games/wc3/formats/slk_numbers.h"
#include "games/wc3/formats/w3e.h"

namespace orogen::wc3 {
namespace {

struct StockWater {
  char tileset;
  float height;  // Cells.
  float frames_per_second;
  std::array<Rgba, 4> bands;
};

// Other tilesets take the first row.
constexpr std::array<StockWater, 7> stock_waters{{
    {'L', -0.7F, 15, {{{255, 255, 255, 10}, {117, 117, 200, 219}, {117, 117, 200, 219}, {96, 96, 192, 250}}}},
    {'A', -0.6F, 12, {{{100, 100, 100, 10}, {150, 150, 255, 150}, {200, 255, 255, 219}, {150, 150, 150, 250}}}},
    {'B', -0.7F, 15, {{{255, 255, 255, 10}, {200, 117, 200, 255}, {117, 117, 255, 219}, {255, 255, 255, 250}}}},
    {'C', -0.7F, 12, {{{200, 255, 255, 10}, {200, 255, 255, 219}, {200, 255, 255, 219}, {255, 255, 255, 250}}}},
    {'D', -0.75F, 12, {{{255, 255, 255, 10}, {255, 255, 255, 180}, {255, 255, 255, 219}, {255, 255, 255, 250}}}},
    {'N', -0.7F, 15, {{{255, 255, 255, 10}, {240, 240, 240, 219}, {117, 117, 117, 219}, {150, 180, 220, 180}}}},
    {'O', -1.5F, 0, {{{0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}}}},
}};

constexpr int max_water_frames = 100;  // Their numbers have two digits.

void read_band(const SlkNumbers& number, std::string_view name, Rgba& band) {
  for (int channel = 0; channel < 4; ++channel) {
    const std::optional<double> value = number(fmt::format("{}_{}", name, "RGBA"[channel]));
    if (value) band[channel] = floor_within(*value, 0, 255);
  }
}

void read_shore(const Slk::Row& row, const SlkNumbers& number, WaterStyle& style) {
  const std::array<std::string_view, 3> shapes{"S", "OC", "IC"};
  for (size_t i = 0; i < shapes.size(); ++i) {
    const std::string_view file = row.text(fmt::format("shore{}File", shapes[i]));
    const std::optional<double> count = number(fmt::format("shore{}Var", shapes[i]));
    if (i == 0 && count) style.has_shore = *count >= 1;
    for (int variation = 0; !file.empty() && variation < floor_within(count.value_or(1), 0, 10); ++variation) {
      style.shore_models[i].push_back(fmt::format("{0}/{1}/{1}{2}", row.text("shoreDir"), file, variation));
    }
  }
}

}  // namespace

Vec4 WaterStyle::color_at(float depth) const {
  if (depth <= 64) return glm::mix(to_color(shallow_min), to_color(shallow_max), saturate((depth - 10) / (64 - 10)));
  return glm::mix(to_color(deep_min), to_color(deep_max), saturate((depth - 64) / (72 - 64)));
}

bool WaterStyle::is_abyss() const {
  return std::ranges::count(std::array{shallow_min, shallow_max, deep_min, deep_max}, Rgba(0, 0, 0, 255)) == 4;
}

WaterStyle stock_water_style(char tileset) {
  const auto found = std::ranges::find(stock_waters, tileset, &StockWater::tileset);
  const StockWater& stock = found == stock_waters.end() ? stock_waters[0] : *found;
  WaterStyle style{.offset = stock.height * cell_size,
                   .frames_per_second = stock.frames_per_second,
                   .shallow_min = stock.bands[0],
                   .shallow_max = stock.bands[1],
                   .deep_min = stock.bands[2],
                   .deep_max = stock.bands[3],
                   .lit = tileset != 'C' && tileset != 'D'};
  if (style.is_abyss()) {
    style.texture = "ReplaceableTextures/TeamColor/TeamColor";
    style.frame_count = 1;
    style.has_shore = false;
  }
  return style;
}

WaterStyle read_water_style(const Assets& assets, char tileset, Report& report) {
  WaterStyle style = stock_water_style(tileset);
  const Slk* table = assets.table("TerrainArt/Water.slk", report);
  if (table == nullptr) return style;
  const std::string key = fmt::format("{}Sha", tileset);
  const std::optional<Slk::Row> row = table->row(key);
  const SlkNumbers number(*table, key, report);
  if (row) style.frame_count = floor_within(number("numTex").value_or(style.frame_count), 0, max_water_frames);
  if (!row || style.frame_count == 0) {
    warn(report, "no_water", "{}: row {} {}, so no water is drawn", table->name(), key,
         row ? "has numTex 0" : "is missing");
    return {.drawn = false};
  }
  const auto read = [&](std::string_view column, double scale, float& value) {
    if (const auto given = number(column)) value = static_cast<float>(std::clamp(*given, -1e3, 1e3) * scale);
  };
  read("height", cell_size, style.offset);
  read("texRate", 1, style.frames_per_second);
  if (!row->text("texFile").empty()) style.texture = row->text("texFile");
  read_band(number, "Smin", style.shallow_min);
  read_band(number, "Smax", style.shallow_max);
  read_band(number, "Dmin", style.deep_min);
  read_band(number, "Dmax", style.deep_max);
  if (number("cells") > 0) read("cells", 1, style.cells_per_repeat);
  if (number("alphaMode") == 1) style.blend = {BlendFactor::source_alpha, BlendFactor::one};
  if (number("alphaMode") == 2) style.blend = blend_multiply;
  if (const auto lighting = number("lighting")) style.lit = *lighting != 0;
  read_shore(*row, number, style);
  return style;
}

}  // namespace orogen::wc3
