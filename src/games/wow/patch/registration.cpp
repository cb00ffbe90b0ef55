#include "games/wow/patch/registration.h"

#include <set>

#include "core/text.h"
#include "games/wow/formats/map_tables.h"

namespace orogen::wow {
namespace {

// The first that 3.3.5a leaves free.
constexpr uint32_t first_own_map = 725;
constexpr uint32_t first_own_area = 4988;
constexpr uint32_t first_own_bit = 3618;

std::string folder_for_name(const std::string& name) {
  constexpr size_t longest = 100;  // Twice this, in a tile's path, stays within an archive's 259 bytes.
  if (name.empty()) fail(ErrorCode::bad_argument, "a patch needs --name, which is what the game calls the map");
  std::string folder;
  std::ranges::copy_if(name, std::back_inserter(folder), [](char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
  });
  if (folder.empty() || name.size() > longest || printable_name(name) != name) {
    fail(ErrorCode::bad_argument,
         "the name '{}' must be one line of up to {} bytes, with a Latin letter or a digit to call its folder by",
         printable_name(name), longest);
  }
  return folder;
}

// One past the highest in a column and no less than `first`, or else the lowest that is free.
uint32_t free_number(const std::optional<Dbc>& table, size_t column, uint32_t first, uint32_t limit) {
  std::set<uint32_t> used;
  for (size_t row = 0; table && row < table->rows(); ++row) used.insert(table->integer(row, column));
  if (used.empty()) return first;
  if (*used.rbegin() < limit - 1) return std::max(*used.rbegin() + 1, first);
  for (uint32_t step = 0; step < limit - 1; ++step) {
    const uint32_t number = (first - 1 + step) % (limit - 1) + 1;
    if (!used.contains(number)) return number;
  }
  fail(ErrorCode::limit, "{}: column {} has no free number below {}", table->name(), column, limit);
}

// A client reads only its own language.
Dbc::Row with_name(Dbc::Row row, size_t column, const std::string& name) {
  for (size_t language = 0; language < name_languages; ++language) row[column + language] = name;
  row[column + name_languages] = 0xFF01FE;
  return row;
}

Dbc::Row map_row(const Registration& entry, const std::string& name) {
  constexpr int no_description = 0xFF01FC;
  return with_name({{0, static_cast<int>(entry.map_id)},
                    {map_column::folder, entry.folder},
                    {22, static_cast<int>(entry.area_id)},
                    {39, no_description},
                    {56, no_description},
                    {57, 4},     // The loading screen of the Eastern Kingdoms.
                    {58, 1.0F},  // The scale of icons on the minimap.
                    {59, -1},    // No other map has its entrance.
                    {62, -1}},   // The time of day is the world's.
                   map_column::name, name);
}

// It sounds like Elwynn Forest.
Dbc::Row area_row(const Registration& entry, uint32_t bit, const std::string& name) {
  return with_name({{0, static_cast<int>(entry.area_id)},
                    {area_column::map, static_cast<int>(entry.map_id)},
                    {area_column::bit, static_cast<int>(bit)},
                    {4, 0x40},
                    {6, 11},
                    {7, 35},
                    {8, 1},
                    {33, -500.0F}},
                   area_column::name, name);
}

// "0=725, 1="Isle", 5-20="Isle", ..."
std::string row_in_words(const Dbc::Row& row) {
  std::vector<std::string> runs;
  for (auto first = row.begin(); first != row.end();) {
    auto last = first;
    while (row.contains(last->first + 1) && row.at(last->first + 1) == first->second) ++last;
    const std::string value = std::visit([](const auto& held) { return fmt::format("{}", held); }, first->second);
    const char* quote = std::holds_alternative<std::string>(first->second) ? "\"" : "";
    runs.push_back(fmt::format("{}{}={}{}{}{}", first->first, last != first ? fmt::format("-{}", last->first) : "",
                               quote, value, quote, std::holds_alternative<float>(first->second) ? ".0" : ""));
    first = ++last;
  }
  return fmt::format("{}", fmt::join(runs, ", "));
}

std::optional<uint32_t> zone_of(const std::optional<Dbc>& areas, uint32_t map_id) {
  for (size_t row = 0; areas && row < areas->rows(); ++row) {
    if (areas->integer(row, area_column::map) == map_id && areas->integer(row, area_column::parent) == 0)
      return areas->integer(row, 0);
  }
  return std::nullopt;
}

}  // namespace

Registration register_map(const std::string& name, bool replace, const Vfs& data, Report& report) {
  Registration entry{folder_for_name(name)};
  const std::optional<Dbc> maps = find_table(data, "Map", map_column::count, report);
  const std::optional<Dbc> areas = find_table(data, "AreaTable", area_column::count, report);
  std::optional<size_t> old = maps ? row_of_map(*maps, name) : std::nullopt;
  if (maps && !old) old = row_of_map(*maps, entry.folder);
  if (old) entry.folder = maps->text(*old, map_column::folder);
  if (!replace && (old || data.holder(fmt::format("World/Maps/{0}/{0}.wdt", entry.folder)) != nullptr)) {
    fail(ErrorCode::bad_argument,
         "the game data already has a map called {} (World\\Maps\\{}); give another --name, or --replace to take its "
         "place",
         name, printable_name(entry.folder));
  }
  entry.map_id = old ? maps->integer(*old, 0) : free_number(maps, 0, first_own_map, 1U << 16);
  const std::optional<uint32_t> old_zone = old ? zone_of(areas, entry.map_id) : std::nullopt;
  entry.area_id = old_zone ? *old_zone : free_number(areas, 0, first_own_area, 1U << 16);

  // A table that gains no row goes along too, as it may come from the very patch that is being replaced.
  std::vector<std::string> owed;
  const auto add = [&](const std::optional<Dbc>& table, std::string_view title, const std::vector<Dbc::Row>& rows) {
    if (!table) return owed.push_back(fmt::format("to {}.dbc: {}", title, row_in_words(rows.at(0))));
    entry.tables.push_back({fmt::format("DBFilesClient/{}.dbc", title), table->with_rows(rows)});
  };
  add(maps, "Map", old ? std::vector<Dbc::Row>() : std::vector{map_row(entry, name)});
  add(areas, "AreaTable",
      old_zone ? std::vector<Dbc::Row>()
               : std::vector{area_row(entry, free_number(areas, area_column::bit, first_own_bit, 4096), name)});
  if (!owed.empty()) {
    warn(report, "missing_table",
         "--data lacks tables of 3.3.5a, so the patch has none of them, and the game needs these rows added (as "
         "COLUMN=VALUE, the others 0) {}",
         fmt::join(owed, "; and "));
  }
  return entry;
}

}  // namespace orogen::wow
