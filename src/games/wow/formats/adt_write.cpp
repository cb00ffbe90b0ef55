#include <algorithm>

#include "games/wow/formats/adt.h"
#include "games/wow/formats/mcnk.h"
#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

McnkHeader header_for(const Chunk& chunk, TileId tile, int index) {
  McnkHeader header{McnkHeader::flag_whole_alpha, static_cast<uint32_t>(index % tile_chunks),
                    static_cast<uint32_t>(index / tile_chunks), static_cast<uint32_t>(chunk.paint.layers.size())};
  const Vec2 corner = to_world(corner_of(tile) + corner_of_chunk(index));
  header.x = corner.x;
  header.y = corner.y;  // The base height stays 0, so that shared vertices add up to the very same float.
  header.holes = coarse_holes(chunk.holes);
  header.area = chunk.area;
  header.strongest_layers = chunk.paint.strongest_layers();
  return header;
}

McinEntry write_chunk(SectionWriter& out, const Chunk& chunk, McnkHeader header) {
  const size_t start = out.begin("MCNK");
  const auto within = [&](size_t offset) { return static_cast<uint32_t>(offset - start); };
  out.zeros(sizeof(McnkHeader));
  header.mcvt = within(out.section("MCVT", chunk.heights));
  if (!chunk.colors.empty()) {
    Colors stored = chunk.colors;
    for (Rgba& color : stored) std::swap(color.r, color.b);
    header.mccv = within(out.section("MCCV", stored));
    header.flags |= McnkHeader::flag_colors;
  }
  header.mcnr = within(out.section("MCNR", chunk.normals));
  out.zeros(13);
  std::vector<MclyLayer> layers(chunk.paint.layers.size());
  for (uint32_t i = 0; i < layers.size(); ++i) {
    layers[i] = {chunk.paint.layers[i].texture, i > 0 ? MclyLayer::flag_alpha : 0, i > 0 ? (i - 1) * alpha_texels : 0,
                 chunk.paint.layers[i].ground_effect};
  }
  header.mcly = within(out.section("MCLY", layers));
  header.mcrf = within(out.begin("MCRF"));
  header.mcal = within(out.section("MCAL", chunk.paint.weights));
  header.mcal_size = within(out.size()) - header.mcal;
  header.mcse = within(out.begin("MCSE"));
  out.patch(start + section_head, header);
  out.end(start);
  return {static_cast<uint32_t>(start), within(out.size()), 0, 0};
}

}  // namespace

Bytes write_adt(const Tile& tile, TileId id) {
  SectionWriter out;
  out.version();
  std::array<uint32_t, 16> header{};
  std::array<McinEntry, chunks_per_tile> index{};
  const size_t header_offset = out.section("MHDR", header) + section_head;
  const auto from_header = [&](size_t offset) { return static_cast<uint32_t>(offset - header_offset); };
  const size_t index_offset = out.section("MCIN", index);
  header[1] = from_header(index_offset);

  std::string names;
  for (const GroundTexture& texture : tile.textures) (names += texture.path) += '\0';
  header[2] = from_header(out.section("MTEX", names));
  size_t slot = 3;
  for (const char* empty : {"MMDX", "MMID", "MWMO", "MWID", "MDDF", "MODF"})
    header[slot++] = from_header(out.begin(empty));

  std::array<const LiquidLayers*, chunks_per_tile> liquids{};
  std::ranges::transform(tile.chunks, liquids.begin(), [](const Chunk& chunk) { return &chunk.liquids; });
  if (!std::ranges::all_of(liquids, [](const LiquidLayers* layers) { return layers->empty(); })) {
    header[10] = from_header(out.section("MH2O", write_mh2o(liquids)));
  }
  for (int i = 0; i < chunks_per_tile; ++i)
    index[i] = write_chunk(out, tile.chunks[i], header_for(tile.chunks[i], id, i));
  out.patch(header_offset, header);
  out.patch(index_offset + section_head, index);
  return out.take();
}

}  // namespace orogen::wow
