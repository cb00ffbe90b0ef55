// ADT: one tile of 16x16 chunks, in a single file up to 3.3.5a and split in three by later clients.
#pragma once

#include <optional>

#include "games/wow/formats/alpha.h"
#include "games/wow/formats/liquids.h"
#include "vfs/vfs.h"

namespace orogen::wow {

using PackedNormal = glm::i8vec3;                    // In world axes; 127 is 1.
using ShadowMap = std::array<uint64_t, alpha_side>;  // A row each, low bit first; 1 is shadow.

struct Chunk {
  std::array<float, chunk_vertices> heights{};  // Absolute.
  std::array<PackedNormal, chunk_vertices> normals{};
  std::vector<Rgba> colors;  // Empty, or one for each vertex; 127 is neutral.
  uint64_t holes = 0;        // See cell_bit.

  std::vector<uint32_t> layers;   // Indices into Tile::textures; a damaged file may go past its end.
  std::vector<AlphaMap> weights;  // The share of each layer after the first, which takes what they leave.
  std::optional<ShadowMap> shadow;
  LiquidLayers liquids;

  // Where the root file keeps what an edit patches; 0 for what it lacks.
  size_t base_offset = 0;
  size_t heights_offset = 0;
  size_t normals_offset = 0;

  [[nodiscard]] bool is_hole(glm::ivec2 cell) const { return (holes & cell_bit(cell.x, cell.y)) != 0; }
  // The layer with the greatest weight at a point given in the chunk's cells.
  [[nodiscard]] size_t strongest_layer(Cells at) const;
};

struct GroundTexture {
  std::string path;
  bool has_gloss_twin = true;
  float scale = 1;  // Repeats in a cell.
};

// A doodad or a building. One that crosses a border is repeated in each tile.
struct Placement {
  std::string model;
  uint32_t unique_id = 0;
  bool building = false;
  DVec3 position{0};  // In world axes.
  size_t offset = 0;  // Of its record, in the file that holds the objects.
  size_t traits = 0;  // A hash of its turn, scale, flags and sets.
};

struct Tile {
  std::vector<Chunk> chunks = std::vector<Chunk>(chunks_per_tile);
  std::vector<GroundTexture> textures;
  std::vector<Placement> placements;
  bool objects_apart = false;  // The placements are in _obj0.
  DVec2 stored_corner{0};      // Where the file says that its north-west corner is.

  [[nodiscard]] double height_at(const Footing& footing) const;
  // The texture that shows most; empty where there is none.
  [[nodiscard]] std::string_view texture_at(const Footing& footing) const;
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

// For 3.3.5a, with 8-bit alpha: ground, textures, holes and liquids. A chunk has at most four layers, and a hole
// takes 2x2 cells.
Bytes write_adt(const Tile& tile, TileId id);

}  // namespace orogen::wow
