// Builds tiles in the layouts that only other programs write: 4-bit and run-length alpha, MCLQ, objects, split files.
#pragma once

#include "games/wow/formats/adt.h"
#include "games/wow/formats/mcnk.h"
#include "games/wow/formats/sections.h"

namespace orogen::wow::samples {

inline constexpr TileId home{32, 32};  // Its north-west corner is the world's origin.

// What the first chunk holds beyond flat ground at height 10.
struct FirstChunk {
  uint32_t flags = 0;
  uint16_t holes = 0;
  uint64_t fine_holes = 0;
  std::vector<MclyLayer> layers{{}};
  Bytes alpha, shadow, colors, mclq;
  Bytes mh2o;  // For the whole tile.
};

inline void write_textures(SectionWriter& out) {
  out.section("MTEX", std::string_view("t\\Grass.blp\0t\\Rock.blp\0", 23));
}

// A doodad 2 yards over the ground at world (-20, -30), and a building whose origin is in the next tile east.
inline void write_objects(SectionWriter& out) {
  constexpr auto origin = static_cast<float>(origin_cells * cell_size);
  out.section("MMDX", std::string_view("tree.m2\0", 8));
  out.section("MMID", std::array<uint32_t, 1>{});
  size_t start = out.begin("MDDF");
  out.write(glm::uvec2(0, 7));
  out.write(Vec3(origin + 30, 12, origin + 20));
  out.zeros(16);
  out.end(start);
  start = out.begin("MODF");
  out.write(glm::uvec2(0, 8));
  out.array(std::array{Vec3(origin + 540, 10, origin + 100), Vec3(0), Vec3(0, 9, 0), Vec3(0, 30, 0)});
  out.zeros(8);
  out.end(start);
}

inline void write_chunk(SectionWriter& out, const FirstChunk& chunk, bool split) {
  const size_t start = out.begin("MCNK");
  const auto add = [&](std::string_view tag, const auto& items) {
    return static_cast<uint32_t>(out.section(tag, items) - start);
  };
  McnkHeader header{.flags = chunk.flags, .holes = chunk.holes, .base_height = 9.5F};
  out.zeros(sizeof(header));
  header.mcvt = add("MCVT", std::vector<float>(chunk_vertices, 0.5F));
  if (!chunk.colors.empty()) header.mccv = add("MCCV", chunk.colors);
  header.mcnr = add("MCNR", std::vector<PackedNormal>(chunk_vertices, {3, 0, 126}));
  out.array(Bytes(13, 0xAB));
  if (!split) {
    header.layer_count = static_cast<uint32_t>(chunk.layers.size());
    header.mcly = add("MCLY", chunk.layers);
    header.mcsh = add("MCSH", chunk.shadow);
    header.mcsh_size = static_cast<uint32_t>(chunk.shadow.size());
    header.mcal = add("MCAL", Bytes());  // The wrong sizes of real files.
    header.mcal_size = static_cast<uint32_t>(chunk.alpha.size() + section_head);
    out.array(chunk.alpha);
    header.mclq = add("MCLQ", Bytes());
    header.mclq_size = static_cast<uint32_t>(chunk.mclq.size() + section_head);
    out.array(chunk.mclq);
  }
  if (chunk.fine_holes != 0) {
    header.flags |= McnkHeader::flag_fine_holes;
    header.mcvt = static_cast<uint32_t>(chunk.fine_holes);
    header.mcnr = static_cast<uint32_t>(chunk.fine_holes >> 32);
  }
  out.patch(start + section_head, header);
  out.end(start);
}

inline TileFiles tile_files(const FirstChunk& first = {}, bool split = false) {
  SectionWriter root, textures, objects;
  for (SectionWriter* file : {&root, &textures, &objects}) file->version();
  root.section("MHDR", std::array<uint32_t, 16>{});
  write_textures(split ? textures : root);
  write_objects(split ? objects : root);
  if (!first.mh2o.empty()) root.section("MH2O", first.mh2o);
  for (int i = 0; i < chunks_per_tile; ++i) {
    const FirstChunk chunk = i == 0 ? first : FirstChunk();
    write_chunk(root, chunk, split);
    const size_t start = textures.begin("MCNK");
    textures.section("MCLY", chunk.layers);
    textures.section("MCAL", chunk.alpha);
    textures.end(start);
  }
  if (!split) return {{root.take(), "a.adt"}};
  return {{root.take(), "a.adt"}, File{textures.take(), "a_tex0.adt"}, File{objects.take(), "a_obj0.adt"}};
}

// A sheet at height 12 whose first cells are river, magma and dry, and the rest dry.
inline Bytes mclq_record() {
  Writer out;
  out.write(Vec2(12));
  for (int i = 0; i < liquid_vertices; ++i) out.write(Vec2(0, i < 18 ? 12 : 3e38F));
  Bytes cells(64, 0xF);
  cells[0] = 0x44;
  cells[1] = 6;
  out.array(cells);
  out.zeros(84);
  return out.take();
}

}  // namespace orogen::wow::samples
