#include "games/wow/formats/map_tables.h"

#include "core/text.h"

namespace orogen::wow {
namespace {

std::optional<Dbc> table_if_sound(const Vfs& data, std::string_view table, size_t columns) {
  Report unheard;
  return find_table(data, table, columns, unheard);
}

}  // namespace

std::string_view name_in(const Dbc& table, size_t row, size_t column) {
  for (size_t language = 0; language < name_languages; ++language) {
    if (const std::string_view name = table.text(row, column + language); !name.empty()) return name;
  }
  return {};
}

std::optional<size_t> row_of_map(const Dbc& maps, std::string_view name) {
  const auto row_with = [&](size_t column) -> std::optional<size_t> {
    for (size_t row = 0; row < maps.rows() && !name.empty(); ++row) {
      if (equals_ignoring_case(maps.text(row, column), name)) return row;
    }
    return std::nullopt;
  };
  std::optional<size_t> row = row_with(map_column::folder);
  for (size_t language = 0; language < name_languages && !row; ++language) row = row_with(map_column::name + language);
  return row;
}

std::optional<std::string> folder_of_map(const Vfs& data, std::string_view name) {
  const std::optional<Dbc> maps = table_if_sound(data, "Map", map_column::count);
  const std::optional<size_t> row = maps ? row_of_map(*maps, name) : std::nullopt;
  return row ? std::optional(std::string(maps->text(*row, map_column::folder))) : std::nullopt;
}

std::vector<std::string> names_of_maps(const Vfs& data) {
  const std::optional<Dbc> maps = table_if_sound(data, "Map", map_column::count);
  std::vector<std::string> names;
  for (size_t row = 0; maps && row < maps->rows(); ++row) {
    const std::string_view folder = maps->text(row, map_column::folder);
    if (data.holder(fmt::format("World/Maps/{0}/{0}.wdt", folder)) == nullptr) continue;
    names.emplace_back(folder);
    const std::string_view name = name_in(*maps, row, map_column::name);
    if (!name.empty() && name != folder) names.emplace_back(name);
  }
  return names;
}

std::map<uint32_t, std::string> names_of_areas(const Vfs& data) {
  const std::optional<Dbc> areas = table_if_sound(data, "AreaTable", area_column::count);
  std::map<uint32_t, std::string> names;
  for (size_t row = 0; areas && row < areas->rows(); ++row)
    names.emplace(areas->integer(row, 0), name_in(*areas, row, area_column::name));
  return names;
}

}  // namespace orogen::wow
