#include "games/wow/formats/wdt.h"

#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

struct MainEntry {
  uint32_t flags = 0;
  uint32_t unused = 0;
};

}  // namespace

Wdt read_wdt(ByteView bytes, std::string_view name) {
  const Reader file(bytes, name);
  check_version(file, "WDT");
  const Sections sections(file);
  Wdt wdt{sections.require("MPHD").u32()};
  const auto entries = sections.require("MAIN").array<MainEntry>(map_tiles * map_tiles, "tiles");
  for (int i = 0; i < map_tiles * map_tiles; ++i) {
    if ((entries[i].flags & 1) != 0) wdt.tiles.push_back({i / map_tiles, i % map_tiles});
  }
  return wdt;
}

Bytes write_wdt(const Wdt& wdt) {
  std::vector<MainEntry> entries(map_tiles * map_tiles);
  for (const TileId tile : wdt.tiles) entries.at(tile.index()).flags = 1;
  SectionWriter out;
  out.version();
  out.section("MPHD", std::array<uint32_t, 8>{wdt.flags});
  out.section("MAIN", entries);
  out.begin("MWMO");
  return out.take();
}

void update_wdt(Bytes& bytes, const Wdt& wdt) {
  const Sections sections(Reader(bytes, "WDT"));
  patch(bytes, sections.require("MPHD").file_offset(), wdt.flags);
  const size_t entries = sections.require("MAIN").file_offset();
  for (int i = 0; i < map_tiles * map_tiles; ++i) {
    uint8_t& flags = bytes.at(entries + i * sizeof(MainEntry));
    flags = (flags & ~1) | (std::ranges::binary_search(wdt.tiles, TileId{i / map_tiles, i % map_tiles}) ? 1 : 0);
  }
}

}  // namespace orogen::wow
