#include "games/wow/formats/wdl.h"

#include "games/wow/formats/sections.h"

namespace orogen::wow {

Cells horizon_place(int index) {
  if (index < horizon_corners) return glm::ivec2(index % 17, index / 17) * chunk_cells;
  return corner_of_chunk(index - horizon_corners) + chunk_cells / 2.0;
}

HorizonHeights horizon_of(const Tile& tile) {
  HorizonHeights heights{};
  for (int i = 0; i < static_cast<int>(heights.size()); ++i) {
    heights[i] = horizon_height(tile.height_at(footing_at(horizon_place(i))));
  }
  return heights;
}

Wdl::Wdl() : offsets_(map_tiles * map_tiles) {
  SectionWriter out;
  out.version();
  for (const char* empty : {"MWMO", "MWID", "MODF"}) out.begin(empty);
  table_ = out.section("MAOF", offsets_) + section_head;
  bytes_ = out.take();
}

Wdl::Wdl(Bytes bytes, std::string_view name) : bytes_(std::move(bytes)) {
  const Reader file(bytes_, name);
  check_version(file, "WDL");
  Reader table = Sections(file).require("MAOF");
  table_ = table.file_offset();
  offsets_ = table.array<uint32_t>(map_tiles * map_tiles, "tile offsets");
  for (size_t i = 0; i < offsets_.size(); ++i) {
    if (offsets_[i] == 0 ||
        (has_tag(file, offsets_[i], "MARE") && section_at(file, offsets_[i]).size() >= sizeof(HorizonHeights)))
      continue;
    table.at(4 * i, 0).fail("the offset of tile {},{} leads to no whole MARE section", i % map_tiles, i / map_tiles);
  }
}

std::optional<HorizonHeights> Wdl::heights(TileId tile) const {
  if (!tile.valid() || offsets_[tile.index()] == 0) return std::nullopt;
  return Reader(bytes_, {}).at(offsets_[tile.index()] + section_head, sizeof(HorizonHeights)).read<HorizonHeights>();
}

void Wdl::set_heights(TileId tile, const HorizonHeights& heights) {
  uint32_t& offset = offsets_.at(tile.index());
  if (offset != 0) return patch(bytes_, offset + section_head, heights);
  offset = static_cast<uint32_t>(bytes_.size());
  patch(bytes_, table_ + 4 * tile.index(), offset);
  SectionWriter out;
  out.section("MARE", heights);
  out.section("MAHO", std::array<uint16_t, tile_chunks>{});
  std::ranges::copy(out.take(), std::back_inserter(bytes_));
}

std::optional<Reader> Wdl::holes_section(TileId tile) const {
  if (offsets_.at(tile.index()) == 0) return std::nullopt;
  const Reader file(bytes_, {});
  const Reader heights = section_at(file, offsets_[tile.index()]);
  const size_t next = heights.file_offset() + heights.size();
  if (!has_tag(file, next, "MAHO") || file.size() - next - section_head < sizeof(HorizonHoles)) return std::nullopt;
  return file.at(next + section_head, sizeof(HorizonHoles));
}

HorizonHoles Wdl::holes(TileId tile) const {
  std::optional<Reader> section = holes_section(tile);
  return section ? section->read<HorizonHoles>() : HorizonHoles();
}

void Wdl::set_holes(TileId tile, const HorizonHoles& holes) {
  if (const std::optional<Reader> section = holes_section(tile)) patch(bytes_, section->file_offset(), holes);
}

void Wdl::remove(TileId tile) {
  offsets_.at(tile.index()) = 0;
  patch(bytes_, table_ + 4 * tile.index(), uint32_t{0});
}

void Wdl::move_buildings(const Motion& in_world) {
  std::optional<Reader> records = Sections(Reader(bytes_, "WDL")).find("MODF");
  while (records && records->remaining() >= Placement::record_size(true)) {
    const auto start = static_cast<ptrdiff_t>(records->file_offset());
    Placement building = Placement::read(records->sub(Placement::record_size(true)), true);
    building.apply(in_world);
    Writer out;
    building.write(out);
    std::ranges::copy(out.take(), bytes_.begin() + start);
  }
}

}  // namespace orogen::wow
