// A stand-in for a Warcraft III install, with tables, atlases and models of our own. Tests, fuzz targets and the
// benchmark share it.
#pragma once

#include "art/art.h"
#include "core/text.h"
#include "games/wc3/formats/mdx.h"
#include "games/wc3/scene/build_cliffs.h"
#include "image/blp.h"
#include "image/tga.h"
#include "vfs/mpq.h"

namespace orogen::wc3::stand_in {

using Files = std::map<std::string, Bytes>;

// Each row is its cells, parted by spaces.
inline Bytes slk(const std::vector<std::string>& rows) {
  std::string text = "ID;PWXL;N;E\r\n";
  for (size_t y = 0; y < rows.size(); ++y) {
    int x = 0;
    for (const std::string_view cell : split_words(rows[y])) {
      text += fmt::format("C;X{};Y{};K{}\r\n", ++x, y + 1,
                          parse_number(cell) ? std::string(cell) : fmt::format("\"{}\"", cell));
    }
  }
  return to_bytes(text + "E\r\n");
}

// A palette BLP1, in 3-3-2 bits of colour.
inline Bytes palette_blp(const Image& image) {
  constexpr int pixels_offset = 156 + 1024;
  Writer writer;
  writer.tag("BLP1");
  writer.array(std::array{1, 8, image.width, image.height, 4, 0});
  writer.array(std::array<int, 16>{pixels_offset});
  writer.array(std::array<int, 16>{image.width * image.height * 2});
  for (int i = 0; i < 256; ++i) writer.write(Rgba((i & 3) * 85, (i >> 2 & 7) * 255 / 7, (i >> 5) * 255 / 7, 0));
  for (const Rgba& pixel : image.pixels) writer.u8((pixel.r & 0xE0) | (pixel.g >> 5 << 2) | pixel.b >> 6);
  for (const Rgba& pixel : image.pixels) writer.u8(pixel.a);
  return writer.take();
}

inline Bytes plain(Rgba color, int side = 8) { return palette_blp(Image(side, side, color)); }

// Transitions of one colour, with a speckle, and a second block of full tiles if `wide`.
inline Image atlas(Rgba color, int height, bool wide) {
  Image image(wide ? height * 2 : height, height);
  const int cell = height / 4;
  for_each_cell({image.width, height}, [&](glm::ivec2 at) {
    const int mask = at.x >= height ? 0 : at.y / cell * 4 + at.x / cell;
    const Vec2 t = (Vec2(at % cell) + 0.5F) / static_cast<float>(cell);
    const float cover = glm::mix(glm::mix<float>(mask >> 3 & 1, mask >> 2 & 1, t.x),
                                 glm::mix<float>(mask >> 1 & 1, mask & 1, t.x), t.y);
    const Vec3 speckled = Vec3(to_color(color)) * (0.85F + 0.3F * hash01(at.x / 2, at.y / 2));
    image.at(at.x, at.y) = to_rgba({speckled, mask == 0 ? 1 : smoothstep(0.35F, 0.65F, cover)});
  });
  return image;
}

inline void write_sized(Writer& writer, bool counts_itself, const std::function<void()>& body) {
  const size_t start = writer.size();
  writer.u32(0);
  body();
  writer.patch(start, static_cast<uint32_t>(writer.size() - start - (counts_itself ? 0 : 4)));
}

inline void write_material(Writer& writer, const Mdx::Material& material, int version) {
  writer.zeros(version == 900 || version == 1000 ? 88 : 8);
  writer.tag("LAYS");
  writer.u32(material.layers.size());
  for (const Mdx::Layer& layer : material.layers) {
    write_sized(writer, true, [&] {
      writer.array(std::array{static_cast<uint32_t>(layer.filter), layer.shading, version < 1100 ? layer.texture : 0,
                              ~0U, layer.coord_id});
      writer.f32(layer.alpha);
      writer.zeros(version == 800 ? 0 : version == 900 ? 4 : 24);
      if (version >= 1100) writer.array(std::array{0U, 1U, layer.texture, 0U});
    });
  }
}

inline void write_geoset(Writer& writer, const Mdx::Geoset& geoset, int version) {
  const auto tagged = [&](std::string_view tag, const auto& items) {
    writer.tag(tag);
    writer.u32(items.size());
    writer.array(items);
  };
  tagged("VRTX", geoset.positions);
  tagged("NRMS", geoset.normals);
  tagged("PTYP", std::array{4});
  tagged("PCNT", std::array{static_cast<int>(geoset.indices.size())});
  tagged("PVTX", geoset.indices);
  tagged("GNDX", Bytes(geoset.positions.size()));
  tagged("MTGC", std::array{1});
  tagged("MATS", std::array{0});
  writer.array(std::array{geoset.material, 0U, 0U});
  if (version > 800) writer.array(std::array<int, 21>{geoset.lod});
  writer.zeros(32);
  writer.tag("UVAS");
  writer.u32(geoset.uv_sets.size());
  for (const std::vector<Vec2>& set : geoset.uv_sets) tagged("UVBS", set);
}

// With a Death and a Stand sequence. A geoset's alpha is written as a track, in which it shows only in Death.
inline Bytes mdx(const Mdx& model) {
  Writer writer;
  const auto chunk = [&](std::string_view tag, const std::function<void()>& body) {
    writer.tag(tag);
    write_sized(writer, false, body);
  };
  writer.tag("MDLX");
  chunk("VERS", [&] { writer.i32(model.version); });
  chunk("SEQS", [&] {
    for (const int start : {0, 1000}) {
      writer.padded_string(start == 0 ? "Death" : "Stand", 80);
      writer.array(std::array<int, 13>{start, start + 500});
    }
  });
  chunk("TEXS", [&] {
    for (const Mdx::Texture& texture : model.textures) {
      writer.u32(texture.replaceable_id);
      writer.padded_string(texture.path, 260);
      writer.u32(texture.wrap);
    }
  });
  chunk("MTLS", [&] {
    for (const Mdx::Material& material : model.materials)
      write_sized(writer, true, [&] { write_material(writer, material, model.version); });
  });
  chunk("GEOS", [&] {
    for (const Mdx::Geoset& geoset : model.geosets)
      write_sized(writer, true, [&] { write_geoset(writer, geoset, model.version); });
  });
  chunk("GEOA", [&] {
    for (size_t i = 0; i < model.geosets.size(); ++i) {
      write_sized(writer, true, [&] {
        writer.array(std::array<float, 5>{1});
        writer.u32(i);
        writer.tag("KGAO");
        writer.array(
            std::array{2, 0, -1, 0, std::bit_cast<int>(1.0F), 1000, std::bit_cast<int>(model.geosets[i].alpha)});
      });
    }
  });
  return writer.take();
}

// A surface over `size` cells in a cliff's frame: the game turns it by -90 degrees about `origin`. `height` gets a
// point in cells from the south-west corner.
inline Mdx sheet(glm::ivec2 size, Vec2 origin, const std::function<float(Vec2)>& height) {
  constexpr int steps = 4;
  Mesh mesh{.uv_sets = {{}}, .indices = grid_indices(size.x * steps + 1, size.y * steps + 1)};
  for_each_corner({size.x * steps, size.y * steps}, [&](glm::ivec2 at) {
    const Vec2 point = Vec2(at) / float{steps};
    mesh.positions.emplace_back(Vec3(origin.y - point.y, point.x - origin.x, height(point)) * cell_size);
    mesh.uv_sets[0].push_back(point / Vec2(size));
  });
  compute_normals(mesh);
  return {.textures = {{.replaceable_id = 11}},
          .materials = {{.layers = {{}}}},
          .geosets = {{mesh.positions, mesh.normals, mesh.uv_sets, {mesh.indices.begin(), mesh.indices.end()}}}};
}

// `name` gives the corners NW, NE, SE and SW. The model keeps its variation in its layer's alpha.
inline Mdx cliff(std::string_view name, int variation) {
  Mdx model = sheet({1, 1}, {0, 0}, [&](Vec2 point) {
    const Vec2 t(smoothstep(0.25F, 0.75F, point.x), smoothstep(0.25F, 0.75F, point.y));
    return glm::mix(glm::mix<float>(name[3], name[2], t.x), glm::mix<float>(name[0], name[1], t.x), t.y) - 'A';
  });
  model.materials[0].layers[0].alpha = 1 - variation / 16.0F;
  return model;
}

inline Mdx ramp(std::string_view name) {
  const auto is_ramp = [&](int corner) { return name[corner] >= 'H'; };
  const auto level = [&](int corner) { return name[corner] == 'B' || name[corner] == 'H' ? 1.0F : 0.0F; };
  const bool runs_east = is_ramp(0) == is_ramp(1);
  // The height of the long side from one corner to another, at t in 0..1.
  const auto side = [&](int from, int to, float t) {
    if (is_ramp(from)) return glm::mix(level(from), level(to), t);
    return level(from) * smoothstep(0.375F, 0.125F, t) + level(to) * smoothstep(0.625F, 0.875F, t);
  };
  return sheet(runs_east ? glm::ivec2(2, 1) : glm::ivec2(1, 2), {0, 0}, [&](Vec2 point) {
    const Vec2 t = runs_east ? point : Vec2(point.y, point.x);
    return glm::mix(side(3, runs_east ? 2 : 0, t.x / 2), side(runs_east ? 0 : 2, 1, t.x / 2),
                    smoothstep(0.25F, 0.75F, t.y));
  });
}

// Three cells square and two layers high at the back, with an overlay on a second UV set. Its last vertex is the foot
// of the wall under the corner (-192, 192, 256).
inline Mdx cave() {
  Mdx model = sheet({3, 3}, {1.5F, 1.5F}, [](Vec2 point) { return 2 * smoothstep(1.25F, 1.75F, point.y); });
  Mdx::Geoset& geoset = model.geosets[0];
  geoset.positions.emplace_back(-192, 192, 0);
  geoset.normals.emplace_back(0, 1, 0);
  geoset.uv_sets[0].emplace_back(0, 0);
  geoset.uv_sets.push_back(geoset.uv_sets[0]);
  for (Vec2& uv : geoset.uv_sets[1]) uv = (uv - Vec2(0.5F, 0.45F)) * Vec2(2, 5) + 0.5F;
  model.textures.push_back({.path = "Textures\\CaveCliffDoodad.blp"});
  model.materials[0].layers.push_back({.filter = Mdx::Filter::alpha_key, .texture = 1, .coord_id = 1});
  return model;
}

// A cone with a tree's replaceable texture, and a stump that shows only when it dies.
inline Mdx tree() {
  Mdx model = sheet({1, 1}, {0.5F, 0.5F}, [](Vec2 point) { return 2.4F - 4.8F * glm::length(point - 0.5F); });
  model.textures[0].replaceable_id = 31;
  model.geosets.push_back(model.geosets[0]);
  model.geosets[1].alpha = 0;
  return model;
}

inline void add_cliff_models(Files& files) {
  for (int code = 0; code < 81; ++code) {
    const std::string name = cliff_name({code % 3, code / 3 % 3, code / 9 % 3, code / 27});
    for (int variation = 0; name != "AAAA" && variation <= highest_cliff_variation("Cliffs", name); ++variation) {
      files[fmt::format("Doodads/Terrain/Cliffs/Cliffs{}{}.mdx", name, variation)] = mdx(cliff(name, variation));
    }
  }
  for (const std::string_view name :
       split_words("AAHL AALH ABHL AHLA ALHA ALHB BALH BHLA HAAL HBAL HLAA HLAB LAAH LABH LHAA LHBA")) {
    files[fmt::format("Doodads/Terrain/CliffTrans/CliffTrans{}0.mdx", name)] = mdx(ramp(name));
  }
}

inline constexpr std::string_view water_columns =
    "waterID height texFile numTex texRate alphaMode lighting Smin_A Smin_R Smin_G Smin_B Smax_A Smax_R Smax_G Smax_B "
    "Dmin_A Dmin_R Dmin_G Dmin_B Dmax_A Dmax_R Dmax_G Dmax_B shoreDir shoreSFile shoreSVar";

// Lordaeron Summer and Outland, without the tileset archives.
inline Files base_files() {
  Files files;
  std::vector<std::string> tiles{"tileID file dir buildable"};
  for (const char letter : {'L', 'O'}) {
    const Tileset& set = tileset_or_default(letter);
    files[set.blight.path + ".blp"] = encode_blp1(atlas({70, 50, 80, 255}, 256, false), 90);
    for (const StockTile& tile : set.tiles) {
      tiles.push_back(fmt::format("{0} {0} TerrainArt\\StandIn {1:d}", tile.id, tile.buildable));
      const Rgba color = to_rgba({art::rgb(tile.look.color), 1});
      files["TerrainArt/StandIn/" + tile.id + ".blp"] =
          tile.id == "Oaby" ? palette_blp(atlas(color, 64, false)) : encode_blp1(atlas(color, 256, tile.buildable), 90);
    }
  }
  files["TerrainArt/Terrain.slk"] = slk(tiles);
  files["TerrainArt/CliffTypes.slk"] = slk({"cliffID cliffModelDir rampModelDir texDir texFile groundTile upperTile",
                                            "CLdi Cliffs CliffTrans ReplaceableTextures\\Cliff Cliff0 Ldrt _",
                                            "CLgr Cliffs CliffTrans ReplaceableTextures\\Cliff Cliff1 Lgrs _",
                                            "COdi Cliffs CliffTrans ReplaceableTextures\\Cliff Cliff0 Osmb _",
                                            "COrd Cliffs CliffTrans ReplaceableTextures\\Cliff Cliff1 Oaby Osmb"});
  files["TerrainArt/Water.slk"] = slk(
      {std::string(water_columns),
       "LSha -0.5 ReplaceableTextures\\Water\\Water 4 10 0 1 0 250 250 250 200 100 150 200 210 50 100 150 250 10 60 "
       "110 "
       "Doodads\\Water Shoreline 1",
       "OSha -1.5 ReplaceableTextures\\TeamColor\\TeamColor 1 0 0 1 255 0 0 0 255 0 0 0 255 0 0 0 255 0 0 0 _ _ 0"});
  for (int frame = 0; frame < 4; ++frame) {
    files[fmt::format("ReplaceableTextures/Water/Water{:02}.blp", frame)] =
        plain(Rgba(100 + 32 * frame, 200, 255, 255));
  }
  files["ReplaceableTextures/TeamColor/TeamColor00.blp"] = plain({255, 0, 0, 255});
  files["Doodads/Water/Shoreline/Shoreline0.mdx"] = mdx({});  // As the game's, it has nothing static.
  files["ReplaceableTextures/Cliff/Cliff0.blp"] =
      encode_blp1(resized(atlas({140, 120, 100, 255}, 256, false), 64, 64), 90);
  files["ReplaceableTextures/Cliff/Cliff1.blp"] =
      encode_blp1(resized(atlas({110, 125, 100, 255}, 256, false), 64, 64), 90);
  add_cliff_models(files);

  Image mouth(16, 16, Rgba(0));
  paste(mouth, Image(8, 12), 4, 2);
  files["Textures/CaveCliffDoodad.blp"] = palette_blp(mouth);
  files["PathTextures/Cave.tga"] = encode_tga(Image(12, 12), false);
  files["Doodads/Cave.mdx"] = mdx(cave());
  files["Doodads/Doodads.slk"] = slk({"doodID file numVar pathTex", "YCr2 Doodads\\Cave 1 PathTextures\\Cave.tga"});
  files["Units/DestructableData.slk"] =
      slk({"DestructableID file numVar texID texFile", "LTlt Doodads\\Tree 2 31 Trees\\Summer"});
  files["Doodads/Tree0.mdx"] = files["Doodads/Tree1.mdx"] = mdx(tree());
  files["Trees/Summer.blp"] = plain({40, 110, 64, 255});
  return files;
}

inline void write_archive(const Path& path, const Files& files) {
  std::vector<NewMember> members;
  for (const auto& [name, bytes] : files) members.push_back({name, bytes});
  write_mpq(path, std::nullopt, members);
}

// War3.mpq with the base files, and War3x.mpq with Outland's own archive, whose cliffs are red.
inline void write_install(const Path& folder) {
  write_archive(folder / "War3.mpq", base_files());
  write_archive(folder / "O.tmp", {{"ReplaceableTextures/Cliff/Cliff0.blp", plain({160, 64, 64, 255})},
                                   {"ReplaceableTextures/Cliff/Cliff1.blp", plain({160, 64, 64, 255})}});
  write_archive(folder / "War3x.mpq", {{"O.mpq", read_file(folder / "O.tmp")}});
  std::filesystem::remove(folder / "O.tmp");
}

}  // namespace orogen::wc3::stand_in
