#include <numeric>

#include "art/art.h"
#include "games/wow/edit/derived.h"
#include "games/wow/edit/relief.h"
#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

// The game's masks are dim, with a mean of 5 to 52 of 255, and it gives its highlights a light of their own.
constexpr float game_gloss = 3;
constexpr uint8_t sun_in_shadow = 72;  // Leaves level ground about 0.7 times as bright, as in the game.

// The layers of a chunk that are drawn: all that show at all, or the strongest if they are too many.
std::vector<size_t> visible_layers(const Paint& paint) {
  if (paint.layers.empty()) return {};
  std::vector<int> totals{0};
  std::vector<size_t> layers{0};
  for (const AlphaMap& map : paint.weights) {
    totals.push_back(std::accumulate(map.begin(), map.end(), 0));
    if (totals.back() > 0) layers.push_back(totals.size() - 1);
  }
  if (layers.size() > Splat::max_layers) {
    std::ranges::stable_sort(layers.begin() + 1, layers.end(), std::greater(),
                             [&](size_t layer) { return totals[layer]; });
    layers.resize(Splat::max_layers);
  }
  // One order for the same textures lets more chunks share a material.
  std::ranges::sort(layers.begin() + 1, layers.end(), {}, [&](size_t layer) {
    return std::tuple(paint.layers[layer].texture, std::string_view(paint.layers[layer].surface->name), layer);
  });
  return layers;
}

// The blend maps of a patch side by side in one texture. Chunks with one layer and no shadow share a plain one.
class BlendSheet {
 public:
  explicit BlendSheet(const Patch& patch) {
    int count = 0;
    int plain = -1;
    bool needs_more = false;
    for (int i = 0; i < chunks_per_patch; ++i) {
      paints_[i] = patch.block(aspect::paint, i);
      layers_[i] = visible_layers(*paints_[i]);
      const bool painted = layers_[i].size() > 1 || patch.stored(i).shadow;
      if (!painted && plain < 0) plain = count++;
      slots_[i] = painted ? count++ : plain;
      needs_more = needs_more || layers_[i].size() > 4;
    }
    size_ = glm::ivec2(std::min(count, patch_chunks), (count + patch_chunks - 1) / patch_chunks) * alpha_side;
    Image first(size_.x, size_.y, {0, 0, 0, 255});
    Image second = needs_more ? Image(size_.x, size_.y, Rgba(0)) : Image();
    for (int i = 0; i < chunks_per_patch; ++i) draw(patch.stored(i).shadow, i, first, second);
    weights = finish(std::move(first));
    if (needs_more) more_weights = finish(std::move(second));
  }

  // Those that are drawn, in the order of the sheet's channels.
  [[nodiscard]] std::vector<PaintLayer> layers(int chunk) const {
    std::vector<PaintLayer> drawn;
    for (const size_t layer : layers_[chunk]) drawn.push_back(paints_[chunk]->layers[layer]);
    if (drawn.empty()) drawn.emplace_back();
    return drawn;
  }

  // From the middle of the first texel to that of the last, which the next chunk repeats.
  [[nodiscard]] Vec2 uv(int chunk, Vec2 cells) const {
    return (Vec2(corner(chunk)) + 0.5F + cells * (float{alpha_side - 1} / chunk_cells)) / Vec2(size_);
  }

  TextureRef weights;
  TextureRef more_weights;

 private:
  [[nodiscard]] glm::ivec2 corner(int chunk) const {
    return glm::ivec2(slots_[chunk] % patch_chunks, slots_[chunk] / patch_chunks) * alpha_side;
  }

  static TextureRef finish(Image image) {
    return make_texture({.name = "blend map",
                         .image = std::move(image),
                         .wrap_u = Wrap::clamp,
                         .wrap_v = Wrap::clamp,
                         .mipmaps = false});
  }

  void draw(const std::optional<ShadowMap>& shadow, int index, Image& first, Image& second) const {
    const glm::ivec2 at = corner(index);
    for (int layer = 1; layer < static_cast<int>(layers_[index].size()); ++layer) {
      const AlphaMap& map = paints_[index]->weights[layers_[index][layer] - 1];
      const Splat::Slot slot = Splat::slot_of(layer);
      for (int y = 0; y < alpha_side; ++y) {
        uint8_t* channel = &(slot.image == 0 ? first : second).at(at.x, at.y + y)[slot.channel];
        for (int x = 0; x < alpha_side; ++x) channel[x * sizeof(Rgba)] = map[y * alpha_side + x];
      }
    }
    for (int y = 0; y < alpha_side && shadow; ++y) {
      for (int x = 0; x < alpha_side; ++x)
        first.at(at.x + x, at.y + y).a = ((*shadow)[y] >> x & 1) != 0 ? sun_in_shadow : 255;
    }
  }

  std::array<BlockRef<Paint>, chunks_per_patch> paints_;
  std::array<std::vector<size_t>, chunks_per_patch> layers_;
  std::array<int, chunks_per_patch> slots_{};
  glm::ivec2 size_{0};
};

// Sets the positions and normals of one chunk.
void shape_chunk(const Patch& patch, int index, const Relief& relief, Mesh& mesh) {
  const ChunkId id = patch.chunk(index);
  const BlockRef<Heights> heights = patch.block(aspect::heights, index);
  Normals normals = patch.stored(index).normals;
  refresh_normals(patch.continent(), id, normals);
  const glm::ivec2 corner = (id - patch.chunk(0)) * (2 * chunk_cells);
  for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
    const size_t to = index * chunk_vertices + vertex;
    const glm::ivec2 at = corner + half_cells_of(0, vertex);
    // Copies of a vertex differ by rounding, which would let single pixels through.
    const float own = (*heights)[vertex];
    mesh.positions[to] = {to_world(corner_of(id) + cells_of(0, vertex)),
                          std::abs(own - relief[at]) <= weld_distance ? relief[at] : own};
    const bool has_normal = normals[vertex] != PackedNormal(0);
    mesh.normals[to] = has_normal ? glm::normalize(Vec3(normals[vertex])) : normal_of(relief.gradient(at));
  }
}

// The margin stops at the tile's edge, so that loading a tile reads no other.
void shape_chunks(const Patch& patch, ChunkSet chunks, Mesh& mesh) {
  Relief relief = Relief::around(patch_chunks * chunk_cells);
  for (int row = -1; row <= patch_chunks; ++row) {
    for (int column = -1; column <= patch_chunks; ++column) {
      const ChunkId id = patch.chunk(0) + ChunkId(column, row);
      if (is_on_map(id) && tile_of(id) == tile_of(patch.chunk(0)))
        relief.add(*patch.block(aspect::heights, id), {column, row});
    }
  }
  for (int i = 0; i < chunks_per_patch; ++i) {
    if (chunks[i]) shape_chunk(patch, i, relief, mesh);
  }
}

void add_vertices(const Patch& patch, const BlendSheet& sheet, bool varied, Mesh& mesh) {
  constexpr size_t count = chunks_per_patch * chunk_vertices;
  mesh.positions.resize(count);
  mesh.normals.resize(count);
  mesh.uv_sets.assign(2, std::vector<Vec2>(count));
  shape_chunks(patch, ChunkSet().set(), mesh);
  for (int index = 0; index < chunks_per_patch; ++index) {
    const BlockRef<Colors> colors = patch.block(aspect::colors, index);
    const bool colored = varied || !colors->empty();
    if (colored) mesh.colors.resize(count, neutral_color);
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      const size_t to = index * chunk_vertices + vertex;
      mesh.uv_sets[0][to] = cells_of(index_in_tile(patch.chunk(index)), vertex);
      mesh.uv_sets[1][to] = sheet.uv(index, cells_of(0, vertex));
      if (!colored) continue;
      Vec3 color = colors->empty() ? Vec3(Splat::neutral) : Vec3((*colors)[vertex]);
      if (varied) color *= art::ground_variation(Vec2(mesh.positions[to]) / static_cast<float>(yards_per_metre));
      mesh.colors[to] = Rgba(glm::min(color + 0.5F, 255.0F), 255);
    }
  }
}

// Both sets use every corner on the chunk's edge, so neighbours meet whichever each one draws.
IndexRange add_indices(uint64_t holes, int index, bool fine, Mesh& mesh) {
  const size_t first = mesh.indices.size();
  for (int row = 0; row < chunk_cells; ++row) {
    for (int column = 0; column < chunk_cells; ++column) {
      if ((holes & cell_bit(column, row)) != 0) continue;
      const auto north_west = static_cast<uint32_t>(index * chunk_vertices + corner_vertex(column, row));
      const CellCorners cell{north_west, north_west + 1, north_west + 17, north_west + 18};
      if (fine) {
        add_four_triangles(mesh.indices, cell, north_west + 9);
      } else {
        add_two_triangles(mesh.indices, cell);
      }
    }
  }
  return range_from(mesh, first);
}

}  // namespace

ModelRef build_ground(const Patch& patch, Materials& materials, bool varied, Report& report) {
  const BlendSheet sheet(patch);
  Mesh mesh;
  add_vertices(patch, sheet, varied, mesh);
  mesh.indices.reserve(chunks_per_patch * chunk_cells * chunk_cells * 18);
  std::vector<Part> parts(chunks_per_patch);
  for (int i = 0; i < chunks_per_patch; ++i)
    parts[i].indices = add_indices(*patch.block(aspect::holes, i), i, true, mesh);
  for (int i = 0; i < chunks_per_patch; ++i)
    parts[i].coarse = add_indices(*patch.block(aspect::holes, i), i, false, mesh);

  using LayerKey = std::pair<const Surface*, uint32_t>;
  std::map<std::vector<LayerKey>, MaterialRef> by_textures;
  for (int i = 0; i < chunks_per_patch; ++i) {
    const std::vector<PaintLayer> layers = sheet.layers(i);
    std::vector<LayerKey> keys;
    keys.reserve(layers.size());
    for (const PaintLayer& layer : layers) keys.emplace_back(layer.surface, layer.flags & scroll_flags);
    MaterialRef& material = by_textures[keys];
    if (!material) {
      Splat splat{.weights = sheet.weights,
                  .more_weights = layers.size() > 4 ? sheet.more_weights : nullptr,
                  .gloss = varied ? 1 : game_gloss,
                  .uv_per_unit = static_cast<float>(1 / cell_size)};
      for (const PaintLayer& layer : layers)
        splat.layers.push_back(materials.layer(patch.texture_of(layer), layer.flags, report));
      material = std::make_shared<const Material>(Material{patch.texture_of(layers[0]).path, std::move(splat)});
    }
    parts[i].material = material;
  }
  return make_model(patch.name("tile"), std::move(mesh), std::move(parts));
}

ModelRef reshape_ground(const Patch& patch, const Model& earlier, ChunkSet chunks) {
  Mesh mesh = earlier.mesh;
  shape_chunks(patch, chunks, mesh);
  return make_model(earlier.name, std::move(mesh), earlier.parts);
}

}  // namespace orogen::wow
