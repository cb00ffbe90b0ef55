#include <numeric>

#include "art/art.h"
#include "games/wow/edit/relief.h"
#include "games/wow/scene/build.h"

namespace orogen::wow {
namespace {

constexpr float built_in_shininess = 44;  // Its gloss is brighter than the game's, so its highlight is kept smaller.
constexpr uint8_t sun_in_shadow = 72;     // Leaves level ground about 0.7 times as bright, as in the game.

// The layers of a chunk that are drawn: all that show at all, or the strongest if they are too many.
std::vector<size_t> visible_layers(const Chunk& chunk) {
  if (chunk.layers.empty()) return {};
  std::vector<int> totals{0};
  std::vector<size_t> layers{0};
  for (const AlphaMap& map : chunk.weights) {
    totals.push_back(std::accumulate(map.begin(), map.end(), 0));
    if (totals.back() > 0) layers.push_back(totals.size() - 1);
  }
  if (layers.size() > Splat::max_layers) {
    std::ranges::stable_sort(layers.begin() + 1, layers.end(), std::greater(),
                             [&](size_t layer) { return totals[layer]; });
    layers.resize(Splat::max_layers);
  }
  // One order for the same textures lets more chunks share a material.
  std::ranges::sort(layers.begin() + 1, layers.end(), {},
                    [&](size_t layer) { return std::pair(chunk.layers[layer], layer); });
  return layers;
}

// The blend maps of a tile side by side in one texture. Chunks with one layer and no shadow share a plain one.
class BlendSheet {
 public:
  explicit BlendSheet(const Tile& tile) {
    int count = 0;
    int plain = -1;
    bool needs_more = false;
    for (int i = 0; i < chunks_per_tile; ++i) {
      layers_[i] = visible_layers(tile.chunks[i]);
      const bool painted = layers_[i].size() > 1 || tile.chunks[i].shadow;
      if (!painted && plain < 0) plain = count++;
      slots_[i] = painted ? count++ : plain;
      needs_more = needs_more || layers_[i].size() > 4;
    }
    size_ = glm::ivec2(std::min(count, tile_chunks), (count + tile_chunks - 1) / tile_chunks) * alpha_side;
    Image first(size_.x, size_.y, {0, 0, 0, 255});
    Image second = needs_more ? Image(size_.x, size_.y, Rgba(0)) : Image();
    for (int i = 0; i < chunks_per_tile; ++i) draw(tile.chunks[i], i, first, second);
    weights = finish(std::move(first));
    if (needs_more) more_weights = finish(std::move(second));
  }

  [[nodiscard]] const std::vector<size_t>& layers(int chunk) const { return layers_[chunk]; }

  // From the middle of the first texel to that of the last, which the next chunk repeats.
  [[nodiscard]] Vec2 uv(int chunk, Vec2 cells) const {
    return (Vec2(corner(chunk)) + 0.5F + cells * (float{alpha_side - 1} / chunk_cells)) / Vec2(size_);
  }

  TextureRef weights;
  TextureRef more_weights;

 private:
  [[nodiscard]] glm::ivec2 corner(int chunk) const {
    return glm::ivec2(slots_[chunk] % tile_chunks, slots_[chunk] / tile_chunks) * alpha_side;
  }

  static TextureRef finish(Image image) {
    return make_texture({.name = "blend map",
                         .image = std::move(image),
                         .wrap_u = Wrap::clamp,
                         .wrap_v = Wrap::clamp,
                         .mipmaps = false});
  }

  void draw(const Chunk& chunk, int index, Image& first, Image& second) const {
    const glm::ivec2 at = corner(index);
    for (int layer = 1; layer < static_cast<int>(layers_[index].size()); ++layer) {
      const AlphaMap& map = chunk.weights[layers_[index][layer] - 1];
      const Splat::Slot slot = Splat::slot_of(layer);
      for (int y = 0; y < alpha_side; ++y) {
        uint8_t* channel = &(slot.image == 0 ? first : second).at(at.x, at.y + y)[slot.channel];
        for (int x = 0; x < alpha_side; ++x) channel[x * sizeof(Rgba)] = map[y * alpha_side + x];
      }
    }
    for (int y = 0; y < alpha_side && chunk.shadow; ++y) {
      for (int x = 0; x < alpha_side; ++x)
        first.at(at.x + x, at.y + y).a = ((*chunk.shadow)[y] >> x & 1) != 0 ? sun_in_shadow : 255;
    }
  }

  std::array<std::vector<size_t>, chunks_per_tile> layers_;
  std::array<int, chunks_per_tile> slots_{};
  glm::ivec2 size_{0};
};

void add_vertices(const Tile& tile, TileId id, const BlendSheet& sheet, bool varied, Mesh& mesh) {
  Relief relief;
  relief.add(tile);
  const bool colored =
      varied || std::ranges::any_of(tile.chunks, [](const Chunk& chunk) { return !chunk.colors.empty(); });
  constexpr size_t count = chunks_per_tile * chunk_vertices;
  mesh.positions.resize(count);
  mesh.normals.resize(count);
  mesh.uv_sets.assign(2, std::vector<Vec2>(count));
  mesh.colors.resize(colored ? count : 0);
  for (int index = 0; index < chunks_per_tile; ++index) {
    const Chunk& chunk = tile.chunks[index];
    for (int vertex = 0; vertex < chunk_vertices; ++vertex) {
      const size_t to = index * chunk_vertices + vertex;
      const glm::ivec2 at = half_cells_of(index, vertex);
      const Cells cells = Cells(at) * 0.5;
      // Copies of a vertex differ by rounding, which would let single pixels through.
      const float height =
          std::abs(chunk.heights[vertex] - relief[at]) <= weld_distance ? relief[at] : chunk.heights[vertex];
      mesh.positions[to] = {to_world(corner_of(id) + cells), height};
      const bool has_normal = chunk.normals[vertex] != PackedNormal(0);
      mesh.normals[to] = has_normal ? glm::normalize(Vec3(chunk.normals[vertex])) : normal_of(relief.gradient(at));
      mesh.uv_sets[0][to] = cells;
      mesh.uv_sets[1][to] = sheet.uv(index, cells - corner_of_chunk(index));
      if (!colored) continue;
      Vec3 color = chunk.colors.empty() ? Vec3(Splat::neutral) : Vec3(chunk.colors[vertex]);
      if (varied) color *= art::ground_variation(Vec2(mesh.positions[to]) / static_cast<float>(yards_per_metre));
      mesh.colors[to] = Rgba(glm::min(color + 0.5F, 255.0F), 255);
    }
  }
}

// Both sets use every corner on the chunk's edge, so neighbours meet whichever each one draws.
IndexRange add_indices(const Chunk& chunk, int index, bool fine, Mesh& mesh) {
  const size_t first = mesh.indices.size();
  for (int row = 0; row < chunk_cells; ++row) {
    for (int column = 0; column < chunk_cells; ++column) {
      if (chunk.is_hole({column, row})) continue;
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

ModelRef build_ground(const Tile& tile, TileId id, Materials& materials, bool varied, Report& report) {
  const BlendSheet sheet(tile);
  Mesh mesh;
  add_vertices(tile, id, sheet, varied, mesh);
  mesh.indices.reserve(tile_cells * tile_cells * 18);
  std::vector<Part> parts(chunks_per_tile);
  for (int i = 0; i < chunks_per_tile; ++i) parts[i].indices = add_indices(tile.chunks[i], i, true, mesh);
  for (int i = 0; i < chunks_per_tile; ++i) parts[i].coarse = add_indices(tile.chunks[i], i, false, mesh);

  std::map<std::vector<uint32_t>, MaterialRef> by_textures;
  for (int i = 0; i < chunks_per_tile; ++i) {
    std::vector<uint32_t> textures;
    for (const size_t layer : sheet.layers(i)) textures.push_back(tile.chunks[i].layers[layer]);
    if (textures.empty()) textures.push_back(UINT32_MAX);
    MaterialRef& material = by_textures[textures];
    if (!material) {
      const auto texture = [&](uint32_t number) {
        return number < tile.textures.size() ? tile.textures[number] : GroundTexture();
      };
      Splat splat{{}, sheet.weights, textures.size() > 4 ? sheet.more_weights : nullptr};
      if (varied) splat.shininess = built_in_shininess;
      for (const uint32_t number : textures) splat.layers.push_back(materials.layer(texture(number), report));
      material = std::make_shared<const Material>(Material{texture(textures[0]).path, std::move(splat)});
    }
    parts[i].material = material;
  }
  return make_model(fmt::format("tile_{}_{}", id.column, id.row), std::move(mesh), std::move(parts));
}

}  // namespace orogen::wow
