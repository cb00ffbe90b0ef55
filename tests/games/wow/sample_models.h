// The smallest doodads and buildings that show each part of their formats.
#pragma once

#include <map>

#include "games/wow/formats/sections.h"
#include "games/wow/layout.h"
#include "vfs/game_path.h"

namespace orogen::wow::samples {

// Appends the records, and writes their count and offset at `field`.
template <class Range>
void put_array(Writer& out, size_t field, const Range& items, size_t items_per_record = 1) {
  out.patch(field, glm::uvec2(std::size(items) / items_per_record, out.size()));
  out.array(items);
}

// A triangle of the vertices 1 to 3, through a lookup that is not the identity.
inline void write_view(Writer& out, size_t at, uint32_t version) {
  std::vector<uint16_t> section(version >= 260 ? 24 : 16);
  section[5] = 3;
  put_array(out, at, std::array<uint16_t, 3>{3, 1, 2});
  put_array(out, at + 8, std::array<uint16_t, 3>{1, 2, 0});
  put_array(out, at + 24, section, section.size());
  put_array(out, at + 32, std::array<uint16_t, 12>{0, 0, 0, 0, 0xFFFF, 0, 0, 1}, 12);
}

inline Bytes skin_file() {
  Writer out;
  out.tag("SKIN");
  out.zeros(44);
  write_view(out, 4, 264);
  return out.take();
}

// A two-sided cut-out triangle, from the origin to (4, 0, 0) and (0, 2, 6), with half opacity.
inline Bytes m2_file(uint32_t version) {
  const bool is_old = version < 264;
  Writer out;
  out.tag("MD20");
  out.u32(version);
  out.zeros(320);
  std::array<Vec3, 16> vertices{};  // Four to a record.
  vertices[0] = Vec3(99);           // No batch draws it.
  vertices[8] = {4, 0, 0};
  vertices[12] = {0, 2, 6};
  put_array(out, is_old ? 68 : 60, vertices, 4);
  put_array(out, is_old ? 92 : 80, std::array<uint32_t, 4>{0, 1}, 4);
  put_array(out, out.size() - 8, std::string_view("leaf.blp\0", 9));
  put_array(out, is_old ? 132 : 112, std::array<uint16_t, 2>{4, 1}, 2);
  put_array(out, is_old ? 148 : 128, std::array<uint16_t, 1>{});
  put_array(out, is_old ? 164 : 144, std::array<uint16_t, 1>{});
  put_array(out, is_old ? 100 : 88, Bytes(is_old ? 28 : 20), is_old ? 28 : 20);
  if (!is_old) put_array(out, out.size() - 8, std::array<uint64_t, 1>{});
  put_array(out, out.size() - 8, std::array<int16_t, 2>{16384});
  if (is_old) {
    put_array(out, 76, Bytes(44), 44);
    write_view(out, out.size() - 44, version);
  } else {
    out.patch(68, uint32_t{1});
  }
  return out.take();
}

inline SectionWriter begin_wmo() {
  SectionWriter out;
  out.section("MVER", std::array<uint32_t, 1>{17});
  return out;
}

// It has one group, and three sets of one doodad each, which stand at Z = 1, 2 and 3.
inline Bytes wmo_root() {
  SectionWriter out = begin_wmo();
  Bytes header(64);
  patch(header, 4, uint32_t{1});
  patch(header, 28, Rgba(30, 20, 10, 255));
  patch(header, 36, Box{{-20, -3, 0}, {20, 3, 8}});
  out.section("MOHD", header);
  out.section("MOTX", std::string_view("a\0\0\0plank.blp\0", 14));
  out.section("MOMT", std::array<uint32_t, 16>{0x40, 0, 0, 4});
  out.section("MODN", std::string_view("tree.mdx\0", 9));
  std::vector<uint32_t> sets;
  std::vector<float> doodads;
  for (uint32_t i = 0; i < 3; ++i) {
    sets.insert(sets.end(), {0, 0, 0, 0, 0, i, 1, 0});
    doodads.insert(doodads.end(), {0, 0, 0, static_cast<float>(i + 1), 0, 0, 0, 1, 1, 0});
  }
  out.section("MODS", sets);
  out.section("MODD", doodads);
  return out.take();
}

// Indoors: a deck of 40 by 6 yards at Z = 8, a triangle that only collides, and one cell of magma at Z = 2.
inline Bytes wmo_group() {
  SectionWriter out = begin_wmo();
  const size_t start = out.begin("MOGP");
  std::array<uint32_t, 17> header{0, 0, 0x2004};
  header[13] = 15;
  out.array(header);
  out.section("MOVT", std::array<Vec3, 5>{{{-20, -3, 8}, {20, -3, 8}, {20, 3, 8}, {-20, 3, 8}, {0, 0, 50}}});
  out.section("MOVI", std::array<uint16_t, 9>{0, 1, 4, 0, 1, 2, 0, 2, 3});
  out.section("MOCV", std::vector<Rgba>(5, {1, 2, 3, 0}));
  out.section("MOBA", std::array<uint32_t, 6>{0, 0, 0, 3, 6});
  const size_t liquid = out.begin("MLIQ");
  out.array(std::array<uint32_t, 7>{3, 2, 2, 1});
  out.u16(0);
  out.array(std::vector<Vec2>(6, {0, 2}));
  out.array(Bytes{0xF, 2});
  out.end(liquid);
  out.patch(start + 4, uint32_t{1} << 20);  // The wrong size of real files.
  return out.take();
}

inline std::map<GamePath, Bytes> model_files() {
  return {{"tree.m2", m2_file(264)},
          {"tree00.skin", skin_file()},
          {"world/bridge.wmo", wmo_root()},
          {"world/bridge_000.wmo", wmo_group()}};
}

}  // namespace orogen::wow::samples
