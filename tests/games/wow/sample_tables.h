// Small DBC tables in the layout of 3.3.5a.
#pragma once

#include <bit>
#include <map>

#include "core/bytes.h"
#include "vfs/archive.h"

namespace orogen::wow::samples {

// By column; the others are 0.
using TableRow = std::map<size_t, uint32_t>;

// A text value is 1 for `text`.
inline NewMember table(const std::string& name, size_t columns, const std::vector<TableRow>& rows,
                       const std::string& text = "") {
  Writer out;
  out.write(std::array{'W', 'D', 'B', 'C'});
  for (const size_t count : {rows.size(), columns, 4 * columns, text.size() + 2}) out.u32(count);
  for (const TableRow& row : rows) {
    for (size_t column = 0; column < columns; ++column) out.u32(row.contains(column) ? row.at(column) : 0);
  }
  out.u8(0);
  out.c_string(text);
  return {"DBFilesClient/" + name + ".dbc", out.take()};
}

inline ArchiveRef archive_of(const std::vector<NewMember>& members) {
  std::map<GamePath, Bytes> files;
  for (const NewMember& member : members) files[member.name] = member.bytes;
  return memory_archive("tables.mpq", std::move(files));
}

// Liquid type 900 is slime. Rivers are blue, but purple within 100 to 200 yards of the origin of the map "Isle".
inline std::vector<NewMember> liquid_tables() {
  const auto yards = [](float length) { return std::bit_cast<uint32_t>(length * 36); };
  const uint32_t middle = yards(51200.0F / 3);
  const auto band = [](uint32_t id, uint32_t color) { return TableRow{{0, id}, {1, 1}, {18, color}}; };
  // Black at dawn and twice as bright at dusk.
  const TableRow changing{{0, 36}, {1, 2}, {2, 720}, {3, 2160}, {18, 0}, {19, 0x8000C0}};
  return {
      table("LiquidType", 45, {{{0, 900}, {3, 3}, {15, 1}}}, "XTextures/goo.%d.blp"),
      table("Map", 66, {{{0, 5}, {1, 1}}}, "ISLE"),
      table("Light", 15,
            {{{0, 7}, {1, 5}, {2, middle}, {4, middle}, {5, yards(100)}, {6, yards(200)}, {7, 2}}, {{0, 1}, {7, 1}}}),
      table("LightIntBand", 34, {band(17, 0x004080), band(18, 0x002040), band(35, 0x804080), changing})};
}

}  // namespace orogen::wow::samples
