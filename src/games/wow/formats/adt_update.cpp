#include "games/wow/formats/adt_update.h"

#include "core/text.h"
#include "games/wow/formats/adt_editor.h"

namespace orogen::wow {
namespace {

void set_flag(uint32_t& flags, uint32_t flag, bool on) { flags = on ? flags | flag : flags & ~flag; }

// Heights are stored above a base. A chunk that moves as a whole takes one on which they are exact.
void patch_heights(Bytes& bytes, const Chunk& before, const Heights& heights) {
  if (std::ranges::equal(heights, before.heights, std::not_equal_to()))
    patch(bytes, before.base_offset, std::round(heights[0]));
  const float base = Reader(bytes, {}).at(before.base_offset, 4).f32();
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    if (heights[vertex] != before.heights[vertex])
      patch(bytes, before.heights_offset + 4 * vertex, heights[vertex] - base);
  }
}

class GroundUpdate {
 public:
  GroundUpdate(TileFiles& files, const Tile& before) : editor_(files), before_(before) {}

  void run(const Tile& after) {
    std::array<const LiquidLayers*, chunks_per_tile> new_liquids{};
    for (int i = 0; i < chunks_per_tile; ++i) {
      const Chunk& was = before_.chunks[i];
      const Chunk& now = after.chunks[i];
      const bool edges_differ = was.paint.whole != now.paint.whole;
      if (was.paint != now.paint) write_paint(i, was.paint, now.paint);
      if (was.shadow != now.shadow || (edges_differ && now.shadow)) write_shadow(i, now.shadow);
      if (was.colors != now.colors) write_colors(editor_.root().chunk(i), now.colors);
      if (was.liquids != now.liquids) new_liquids[i] = &now.liquids;
      const auto in_header = [](const Chunk& chunk) {
        return std::tie(chunk.holes, chunk.area, chunk.strongest_layers, chunk.no_clutter, chunk.paint.whole);
      };
      if (in_header(was) != in_header(now)) write_header(editor_.root().chunk(i).header, now);
    }
    write_liquids(new_liquids, after);
    if (!new_textures_.empty()) list_new_textures();
    editor_.finish();
  }

 private:
  static void write_header(McnkHeader& header, const Chunk& chunk) {
    if (chunk.has_fine_holes) {
      header.mcvt = static_cast<uint32_t>(chunk.holes);
      header.mcnr = static_cast<uint32_t>(chunk.holes >> 32);
    } else {
      header.holes = coarse_holes(chunk.holes);
    }
    header.area = chunk.area;
    header.strongest_layers = chunk.strongest_layers;
    header.no_clutter = chunk.no_clutter;
    set_flag(header.flags, McnkHeader::flag_whole_alpha, chunk.paint.whole);
  }

  static void write_colors(ChunkEditor& chunk, const Colors& colors) {
    const std::vector<Rgba> old = records_in<Rgba>(chunk.part("MCCV"));
    Colors stored = colors;
    for (size_t i = 0; i < stored.size(); ++i)
      stored[i] = {colors[i].b, colors[i].g, colors[i].r, i < old.size() ? old[i].a : 255};
    chunk.set("MCCV", bytes_of(stored));
    set_flag(chunk.header.flags, McnkHeader::flag_colors, !colors.empty());
  }

  void write_shadow(int index, const std::optional<ShadowMap>& shadow) {
    editor_.textures().chunk(index).set("MCSH", shadow ? bytes_of(*shadow) : ByteView());
    set_flag(editor_.root().chunk(index).header.flags, McnkHeader::flag_shadow, shadow.has_value());
  }

  uint32_t texture_of(const PaintLayer& layer) {
    if (layer.texture != PaintLayer::unlisted) return layer.texture;
    const GamePath path(layer.surface->name);
    const size_t place =
        std::ranges::find(new_textures_, path, [](const std::string& name) { return GamePath(name); }) -
        new_textures_.begin();
    if (place == new_textures_.size()) new_textures_.push_back(layer.surface->name);
    return static_cast<uint32_t>(before_.textures.size() + place);
  }

  void write_paint(int index, const Paint& was, const Paint& now) {
    const bool run_length = !now.opacities && std::ranges::any_of(was.layers, [](const PaintLayer& layer) {
      return (layer.flags & MclyLayer::flag_run_length) != 0;
    });
    std::vector<AlphaMap> maps = now.weights;
    if (now.opacities) weights_to_opacities(maps);
    ChunkEditor& chunk = editor_.textures().chunk(index);
    const Bytes old_materials = records_in<uint8_t>(chunk.part("MCMT"));
    Bytes materials(old_materials.size());
    std::vector<MclyLayer> records;
    Writer alpha;
    for (size_t i = 0; i < now.layers.size(); ++i) {
      const PaintLayer& layer = now.layers[i];
      MclyLayer record{texture_of(layer), layer.flags, static_cast<uint32_t>(alpha.size()), layer.ground_effect};
      set_flag(record.flags, MclyLayer::flag_alpha, i > 0);
      set_flag(record.flags, MclyLayer::flag_run_length, i > 0 && run_length);
      records.push_back(record);
      const size_t old = std::ranges::find(was.layers, layer) - was.layers.begin();
      if (i < materials.size() && old < std::min(was.layers.size(), materials.size()))
        materials[i] = old_materials[old];
      if (i == 0) continue;
      if (now.opacities) {
        alpha.bytes(encode_4_bit_alpha(maps[i - 1]));
      } else if (run_length) {
        alpha.bytes(encode_run_length_alpha(maps[i - 1]));
      } else {
        alpha.array(maps[i - 1]);
      }
    }
    chunk.set("MCLY", bytes_of(records));
    chunk.set("MCAL", alpha.take());
    if (!materials.empty()) chunk.set("MCMT", materials);
  }

  void list_new_textures() {
    AdtEditor& file = editor_.textures();
    // Each of these has a record for every texture.
    const auto extend = [&](const std::string& tag, const auto& record_of) {
      if (!file.has(tag)) return;
      Bytes old = file.section(tag);
      old.resize(before_.textures.size() * sizeof(record_of("")));
      Writer out;
      out.bytes(old);
      for (const std::string& name : new_textures_) out.write(record_of(name));
      file.set(tag, out.take());
    };
    const auto zero = [](std::string_view) { return uint32_t{0}; };
    extend("MTXF", zero);
    extend("MHID", zero);
    extend("MTXP", [](std::string_view) { return Vec4(0, 0, 1, 0); });  // No flags, and no blending by height.
    extend("MDID", [](std::string_view name) { return file_id_in(name).value_or(0); });
    if (file.has("MDID")) return;
    Writer names;
    for (const GroundTexture& texture : before_.textures) names.c_string(texture.path);
    for (const std::string& name : new_textures_) names.c_string(name);
    file.set("MTEX", names.take());
  }

  // Null stands for a chunk whose liquids stay.
  void write_liquids(std::span<const LiquidLayers* const> changed, const Tile& after) {
    if (std::ranges::count(changed, nullptr) == chunks_per_tile) return;
    AdtEditor& file = editor_.root();
    for (int i = 0; i < chunks_per_tile; ++i) {
      if (changed[i] == nullptr) continue;
      if (before_.has_old_liquids) {
        file.chunk(i).set("MCLQ", write_mclq(*changed[i], file.chunk(i).header.flags));
      } else if (!file.original_chunk(i).part("MCLQ").empty()) {
        file.chunk(i).set("MCLQ", write_mclq({}, file.chunk(i).header.flags));  // It would show where MH2O has nothing.
      }
    }
    if (before_.has_old_liquids) return;
    const bool dry = std::ranges::all_of(after.chunks, [](const Chunk& chunk) { return chunk.liquids.empty(); });
    file.set("MH2O", dry ? std::nullopt : std::optional(write_mh2o(changed, file.section("MH2O"))));
  }

  TileEditor editor_;
  const Tile& before_;
  std::vector<std::string> new_textures_;
};

}  // namespace

void update_ground(TileFiles& files, const Tile& before, const Tile& after) {
  for (int i = 0; i < chunks_per_tile; ++i) {
    const Chunk& was = before.chunks[i];
    const Chunk& now = after.chunks[i];
    if (was.heights != now.heights) patch_heights(files.root.bytes, was, now.heights);
    if (was.normals != now.normals && was.normals_offset != 0) patch(files.root.bytes, was.normals_offset, now.normals);
  }
  GroundUpdate(files, before).run(after);
}

}  // namespace orogen::wow
