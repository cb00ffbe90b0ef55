#include "games/wc3/formats/w3e.h"

namespace orogen::wc3 {
namespace {

std::vector<std::string> read_tile_ids(Reader& reader, std::string_view what) {
  std::vector<std::string> ids(reader.checked_count(reader.i32(), 4, what));
  for (std::string& id : ids) id = reader.tag();
  return ids;
}

void write_tile_ids(Writer& writer, const std::vector<std::string>& ids) {
  writer.u32(ids.size());
  for (const std::string& id : ids) writer.tag(id);
}

}  // namespace

W3e blank_w3e(GridSize cells) {
  const W3eHeader header{.cells = cells, .origin = Vec2(cells.width, cells.height) * (-cell_size / 2)};
  return {header, std::vector<Corner>(cells.vertex_count())};
}

W3e read_w3e(ByteView bytes, std::string_view name) {
  Reader reader(bytes, name);
  if (!as_text(bytes).starts_with("W3E!")) reader.fail("not a Warcraft III terrain, which starts with W3E!");
  reader.skip(4);
  W3e terrain;
  terrain.version = reader.i32();
  if (terrain.version != 11 && terrain.version != 12) {
    reader.fail("terrain version {} is not known; 11 and 12 are", terrain.version);
  }
  terrain.tileset = static_cast<char>(reader.u8());
  terrain.custom_tiles = reader.i32();
  terrain.ground_tiles = read_tile_ids(reader, "ground tiles");
  terrain.cliff_tiles = read_tile_ids(reader, "cliff tiles");
  const int columns = reader.i32();
  const int rows = reader.i32();
  if (std::min(columns, rows) < 2 || std::max(columns, rows) > max_grid_side + 1) {
    reader.fail("{}x{} corners: a terrain has 2 to {} a side", columns, rows, max_grid_side + 1);
  }
  terrain.cells = {columns - 1, rows - 1};
  terrain.origin = reader.read<Vec2>();
  if (!(std::abs(terrain.origin.x) < 1e7F && std::abs(terrain.origin.y) < 1e7F)) {
    reader.fail("the south-west corner is at ({}, {}), far outside any map", terrain.origin.x, terrain.origin.y);
  }
  const int64_t count = int64_t{columns} * rows;
  if (terrain.version == 12) {
    terrain.corners = reader.array<Corner>(count, "corners");
  } else {
    terrain.corners.resize(reader.checked_count(count, 7, "corners"));
    for (Corner& corner : terrain.corners) {
      corner.height = reader.u16();
      corner.water = reader.u16();
      const uint8_t flags = reader.u8();
      corner.flags = (flags & 0x0F) | (flags & 0xF0) << 2;
      corner.variations = reader.u8();
      corner.cliff_and_layer = reader.u8();
    }
  }
  terrain.trailer.assign(reader.rest().begin(), reader.rest().end());
  return terrain;
}

Bytes write_w3e(const W3e& terrain) {
  Writer writer;
  writer.tag("W3E!");
  writer.i32(terrain.version);
  writer.u8(terrain.tileset);
  writer.i32(terrain.custom_tiles);
  write_tile_ids(writer, terrain.ground_tiles);
  write_tile_ids(writer, terrain.cliff_tiles);
  writer.i32(terrain.cells.width + 1);
  writer.i32(terrain.cells.height + 1);
  writer.write(terrain.origin);
  if (terrain.version == 12) {
    writer.array(terrain.corners);
  } else {
    for (const Corner& corner : terrain.corners) {
      writer.array(std::array{corner.height, corner.water});
      writer.u8((corner.flags & 0x0F) | (corner.flags >> 2 & 0xF0));
      writer.u8(corner.variations);
      writer.u8(corner.cliff_and_layer);
    }
  }
  writer.bytes(terrain.trailer);
  return writer.take();
}

}  // namespace orogen::wc3
