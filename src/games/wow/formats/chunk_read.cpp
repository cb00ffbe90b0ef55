#include "games/wow/formats/chunk_read.h"

#include <algorithm>

#include "games/wow/formats/mcnk.h"
#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

constexpr uint32_t most_texture_layers = 256;

// The payloads of a chunk's parts.
struct ChunkParts {
  std::optional<Reader> heights, normals, colors, layers, alpha, shadow, liquid;
};

// The parts' own sizes and the header's flags are often wrong, so only the header's offsets and sizes count.
ChunkParts parts_by_offset(const Reader& section, const McnkHeader& header) {
  const auto part = [&](uint32_t offset, std::string_view tag, size_t size) -> std::optional<Reader> {
    if (offset == 0 || size == 0 || !has_tag(section, offset, tag)) return std::nullopt;
    return section.at(offset + section_head, std::min(size, section.size() - offset - section_head));
  };
  const auto without_head = [](uint32_t size) { return std::max<size_t>(size, section_head) - section_head; };
  ChunkParts parts{part(header.mcvt, "MCVT", SIZE_MAX),
                   part(header.mcnr, "MCNR", SIZE_MAX),
                   part(header.mccv, "MCCV", SIZE_MAX),
                   part(header.mcly, "MCLY", size_t{header.layer_count} * sizeof(MclyLayer)),
                   part(header.mcal, "MCAL", without_head(header.mcal_size)),
                   part(header.mcsh, "MCSH", header.mcsh_size),
                   part(header.mclq, "MCLQ", without_head(header.mclq_size))};
  // An empty part is followed at once by the next one's tag.
  const auto drop_if_empty = [&](std::optional<Reader>& found, uint32_t offset) {
    if (found && section.at(offset + 4, 4).u32() == 0) found.reset();
  };
  drop_if_empty(parts.colors, header.mccv);
  if (header.layer_count > 0 && !parts.layers) section.fail("the header's offset 0x{:x} leads to no MCLY", header.mcly);
  return parts;
}

ChunkParts parts_by_size(const ChunkSource& source) {
  Reader payload = section_at(source.section, 0);
  payload.skip(sizeof(McnkHeader));
  const Sections root(payload.sub(payload.remaining()));
  const Sections painted = source.textures ? Sections(*source.textures) : root;
  return {root.find("MCVT"),    root.find("MCNR"),    root.find("MCCV"), painted.find("MCLY"),
          painted.find("MCAL"), painted.find("MCSH"), root.find("MCLQ")};
}

void read_heights(Reader data, float base, Chunk& chunk) {
  const Reader start = data;
  chunk.heights_offset = data.file_offset();
  chunk.heights = data.read<decltype(chunk.heights)>();
  int wild = 0;
  for (float& height : chunk.heights) {
    height += base;
    wild += std::abs(height) < 1e7F ? 0 : 1;
  }
  if (wild > 0) start.fail("MCVT holds {} heights that are no usable number", wild);
}

uint64_t holes_of(const McnkHeader& header) {
  if ((header.flags & McnkHeader::flag_fine_holes) != 0) return header.mcvt | uint64_t{header.mcnr} << 32;
  uint64_t holes = 0;
  for (int bit = 0; bit < 16; ++bit) holes |= (header.holes >> bit & 1) != 0 ? hole_block(bit) : 0;
  return holes;
}

void read_weights(std::span<const MclyLayer> layers, ByteView alpha, std::optional<bool> deep_alpha, Paint& paint) {
  paint.weights.resize(layers.size() - 1);
  for (size_t i = 1; i < layers.size(); ++i) {
    AlphaMap& map = paint.weights[i - 1];
    const size_t start = std::min<size_t>(layers[i].alpha_offset, alpha.size());
    size_t end = alpha.size();
    for (const MclyLayer& other : layers.subspan(1)) {
      if (other.alpha_offset > start) end = std::min<size_t>(end, other.alpha_offset);
    }
    const size_t room = end - start;
    if ((layers[i].flags & MclyLayer::flag_run_length) != 0) {
      decode_run_length_alpha(alpha.subspan(start), map);
    } else if (room == alpha_texels ||
               (room != alpha_texels / 2 && deep_alpha.value_or(room > alpha_texels - 2 * section_head))) {
      decode_8_bit_alpha(alpha.subspan(start), map);
    } else {
      decode_4_bit_alpha(alpha.subspan(start), map);
      if (!paint.whole) repeat_last_texels(map);
      paint.opacities = true;
    }
  }
  if (paint.opacities) opacities_to_weights(paint.weights);
}

std::optional<ShadowMap> read_shadow(Reader data, bool whole) {
  if (data.size() < sizeof(ShadowMap)) return std::nullopt;
  auto rows = data.read<ShadowMap>();
  if (!whole) {
    for (uint64_t& row : rows) row = (row & UINT64_MAX >> 1) | (row >> 62 & 1) << 63;
    rows[63] = rows[62];
  }
  return std::ranges::any_of(rows, [](uint64_t row) { return row != 0; }) ? std::optional(rows) : std::nullopt;
}

}  // namespace

void read_chunk(const ChunkSource& source, Detail detail, Chunk& chunk) {
  const auto header = section_at(source.section, 0).read<McnkHeader>();
  const bool by_size = source.split || (header.flags & McnkHeader::flag_fine_holes) != 0;
  ChunkParts parts = by_size ? parts_by_size(source) : parts_by_offset(source.section, header);
  if (!parts.heights) source.section.fail("MCNK has no MCVT");
  chunk.base_offset = source.section.file_offset() + section_head + offsetof(McnkHeader, base_height);
  read_heights(*parts.heights, header.base_height, chunk);
  chunk.holes = holes_of(header);
  chunk.has_fine_holes = (header.flags & McnkHeader::flag_fine_holes) != 0;
  chunk.area = header.area;
  chunk.strongest_layers = header.strongest_layers;
  chunk.no_clutter = header.no_clutter;
  chunk.paint.whole = (header.flags & McnkHeader::flag_whole_alpha) != 0;
  if (parts.normals && parts.normals->size() >= sizeof(chunk.normals))
    chunk.normals_offset = parts.normals->file_offset();
  if (detail == Detail::heights) return;

  std::vector<MclyLayer> layers;
  if (parts.layers) {
    const size_t count = parts.layers->size() / sizeof(MclyLayer);
    if (count > most_texture_layers) parts.layers->fail("MCLY declares {} texture layers", count);
    layers = parts.layers->array<MclyLayer>(static_cast<int64_t>(count), "layers");
  }
  chunk.paint.layers.reserve(layers.size());
  for (const MclyLayer& layer : layers) {
    const uint32_t texture = std::min(layer.texture, PaintLayer::unlisted - 1);
    chunk.paint.layers.push_back({untextured(), texture, layer.flags, layer.ground_effect});
  }
  if (parts.liquid) chunk.liquids = read_mclq(*parts.liquid, header.flags);
  if (detail == Detail::inventory) return;

  if (chunk.normals_offset != 0) chunk.normals = parts.normals->read<decltype(chunk.normals)>();
  if (parts.colors && parts.colors->size() >= chunk_vertices * sizeof(Rgba)) {
    chunk.colors = parts.colors->array<Rgba>(chunk_vertices, "vertex colours");
    for (Rgba& color : chunk.colors) color = {color.b, color.g, color.r, 255};
  }
  if (layers.size() > 1)
    read_weights(layers, parts.alpha ? parts.alpha->rest() : ByteView(), source.deep_alpha, chunk.paint);
  if (parts.shadow) chunk.shadow = read_shadow(*parts.shadow, chunk.paint.whole);
}

}  // namespace orogen::wow
