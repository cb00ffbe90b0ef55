// Map.dbc and AreaTable.dbc of 3.3.5a: what maps and their zones are called.
#pragma once

#include "games/wow/formats/dbc.h"

namespace orogen::wow {

// Columns. A name takes one for each language, and then one for a mask.
inline constexpr size_t name_languages = 16;
namespace map_column {
inline constexpr size_t folder = 1, name = 5, count = 66;
}
namespace area_column {
inline constexpr size_t map = 1, parent = 2, bit = 3, name = 11, count = 36;
}

// In the first language that has one.
std::string_view name_in(const Dbc& table, size_t row, size_t column);
// The map whose folder is called so, or else whose name is that in some language. Case does not count.
std::optional<size_t> row_of_map(const Dbc& maps, std::string_view name);

// These three pass over a table that is absent, damaged or of another version.
std::optional<std::string> folder_of_map(const Vfs& data, std::string_view name);
// The folders and names of the maps whose WDT is there.
std::vector<std::string> names_of_maps(const Vfs& data);
std::map<uint32_t, std::string> names_of_areas(const Vfs& data);

}  // namespace orogen::wow
