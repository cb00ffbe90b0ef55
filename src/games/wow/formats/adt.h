// ADT: one tile of 16x16 chunks, in a single file up to 3.3.5a and split in three by later clients.
#pragma once

#include <optional>

#include "games/wow/formats/liquids.h"
#include "games/wow/formats/paint.h"
#include "games/wow/formats/placement.h"
#include "vfs/vfs.h"

namespace orogen::wow {

using PackedNormal = glm::i8vec3;                    // In world axes; 127 is 1.
using ShadowMap = std::array<uint64_t, alpha_side>;  // A row each, low bit first; 1 is shadow.
using Heights = std::array<float, chunk_vertices>;   // Absolute.
using Normals = std::array<PackedNormal, chunk_vertices>;
using Colors = std::vector<Rgba>;  // Empty, or one for each vertex.
inline constexpr Rgba neutral_color{127, 127, 127, 255};

struct Chunk {
  Heights heights{};
  Normals normals{};
  Colors colors;
  uint64_t holes = 0;           // See cell_bit.
  bool has_fine_holes = false;  // If not, a hole takes 2x2 cells.
  uint32_t area = 0;

  Paint paint;
  LayerMap strongest_layers{};
  std::array<uint8_t, chunk_cells> no_clutter{};  // A bit for each cell where nothing grows.
  std::optional<ShadowMap> shadow;
  LiquidLayers liquids;

  // Where the root file keeps what an edit patches; 0 for what it lacks.
  size_t base_offset = 0;
  size_t heights_offset = 0;
  size_t normals_offset = 0;
};

inline double height_at(const Heights& heights, const Footing& footing) {
  return footing.blend([&](int vertex) -> double { return heights[vertex]; });
}

struct GroundTexture {
  std::string path;
  bool has_gloss_twin = true;
  float scale = 1;  // Repeats in a cell.
  // For blending by height: see Splat::Layer.
  float height_scale = 0;
  float height_offset = 1;
  // These are filled in by reading.
  const Surface* surface = untextured();
  int uses = 0;                // Layers.
  uint32_t ground_effect = 0;  // The commonest of theirs.
};

struct Tile {
  std::vector<Chunk> chunks = std::vector<Chunk>(chunks_per_tile);
  std::vector<GroundTexture> textures;
  std::vector<Placement> placements;  // Doodads, then buildings.
  bool has_file_ids = false;          // It knows its textures by number, and can take no path.
  bool has_old_liquids = false;       // They are kept in MCLQ, and not in MH2O.
  DVec2 stored_corner{0};             // Where the file says that its north-west corner is.
  std::vector<std::string> damage;    // What was left out of it, and why.

  [[nodiscard]] double height_at(const Footing& footing) const {
    return wow::height_at(chunks[footing.chunk].heights, footing);
  }
  // The texture that shows most; empty where there is none.
  [[nodiscard]] std::string_view texture_at(const Footing& footing) const {
    return chunks[footing.chunk].paint.texture_at(footing.in_chunk());
  }
};

struct TileFiles {
  File root;
  std::optional<File> textures;  // _tex0
  std::optional<File> objects;   // _obj0
};

enum class Detail {
  heights,    // With holes.
  inventory,  // Everything but blend maps, shadows, normals and colours.
  all,
};

// `deep_alpha` comes from the WDT; without it, the spacing of the maps tells. Errors name file, offset and chunk.
Tile read_adt(const TileFiles& files, Detail detail = Detail::all, std::optional<bool> deep_alpha = std::nullopt);

// Only Tile::placements.
std::vector<Placement> read_placements(const TileFiles& files);
// The number in a name such as "1234.blp", which stands for a file that is known only by its id.
std::optional<uint32_t> file_id_in(std::string_view name);

// For 3.3.5a, with 8-bit alpha: all but shadows and placements. A chunk has at most four layers, and a hole takes 2x2
// cells.
Bytes write_adt(const Tile& tile, TileId id);

}  // namespace orogen::wow
