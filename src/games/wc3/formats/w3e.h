// war3map.w3e: heights, tiles, cliffs and water, on the corners of a grid of cells.
#pragma once

#include "core/bytes.h"
#include "core/math.h"
#include "orogen/grid.h"

namespace orogen::wc3 {

inline constexpr float cell_size = 128;    // World units; also the height of one cliff layer.
inline constexpr int ground_level = 8192;  // Raw heights are in quarter units, and this is zero.
inline constexpr int max_raw_height = 16383;
inline constexpr int no_cliff = 15;
inline constexpr size_t max_tiles = 64;
inline constexpr int max_side = 480;  // Cells, in the World Editor.
inline constexpr float units_per_metre = 64;

// Version 12's record. Version 11 packs `flags` into one byte.
struct Corner {
  static constexpr uint16_t margin_bit = 0x4000;  // Of `water`.
  static constexpr uint16_t ramp_bit = 0x40;      // Of `flags`, as are the next three.
  static constexpr uint16_t blight_bit = 0x80;
  static constexpr uint16_t water_bit = 0x100;
  static constexpr uint16_t boundary_bit = 0x200;

  uint16_t height = ground_level;
  uint16_t water = ground_level;
  uint16_t flags = 0;
  uint8_t variations = 0;
  uint8_t cliff_and_layer = 0xF2;

  [[nodiscard]] float relief() const { return (height - ground_level) / 4.0F; }
  [[nodiscard]] float water_level() const { return ((water & 0x3FFF) - ground_level) / 4.0F; }
  [[nodiscard]] int tile() const { return flags & 0x3F; }
  [[nodiscard]] bool ramp() const { return (flags & ramp_bit) != 0; }
  [[nodiscard]] bool blight() const { return (flags & blight_bit) != 0; }
  [[nodiscard]] bool has_water() const { return (flags & water_bit) != 0; }
  [[nodiscard]] bool boundary() const { return (flags & boundary_bit) != 0; }
  // Whether the cell to the north-east is unplayable margin.
  [[nodiscard]] bool margin() const { return (water & margin_bit) != 0; }
  [[nodiscard]] int variation() const { return variations & 31; }
  [[nodiscard]] int cliff_variation() const { return variations >> 5; }
  [[nodiscard]] int cliff() const { return cliff_and_layer >> 4; }
  [[nodiscard]] int stored_layer() const { return cliff_and_layer & 15; }
  // The game draws layer 15 at the height of 14.
  [[nodiscard]] int layer() const { return std::min(stored_layer(), 14); }

  void set_flag(uint16_t bit, bool on) { flags = on ? flags | bit : flags & ~bit; }
  void set_tile(int index) { flags = (flags & ~0x3F) | index; }
  void set_raw_water(uint16_t raw) { water = (water & ~0x3FFF) | raw; }
  void set_margin(bool on) { water = on ? water | margin_bit : water & ~margin_bit; }
  void set_cliff(int index) { cliff_and_layer = index << 4 | stored_layer(); }
  void set_layer(int layer) { cliff_and_layer = cliff() << 4 | layer; }

  bool operator==(const Corner&) const = default;
};
static_assert(sizeof(Corner) == 8);

inline float layer_height(int layer) { return (layer - 2) * cell_size; }
// The nearest raw height to one in world units.
inline uint16_t raw_height(double world) { return floor_within(world * 4 + ground_level + 0.5, 0, max_raw_height); }

// All of a terrain but its corners.
struct W3eHeader {
  int version = 11;
  char tileset = 'L';
  int custom_tiles = 0;
  std::vector<std::string> ground_tiles;  // Four letters each.
  std::vector<std::string> cliff_tiles;
  GridSize cells;
  Vec2 origin{0};  // The south-west corner.
  Bytes trailer;   // Whatever follows the corners.

  [[nodiscard]] size_t most_tiles() const { return version == 11 ? 16 : max_tiles; }
  [[nodiscard]] size_t index(int x, int y) const { return static_cast<size_t>(y) * (cells.width + 1) + x; }
  // Points "in cells" count from the south-west corner.
  [[nodiscard]] Vec2 to_world(Vec2 cell) const { return origin + cell * cell_size; }
  [[nodiscard]] Vec2 to_cell(Vec2 world) const { return (world - origin) / cell_size; }

  bool operator==(const W3eHeader&) const = default;
};

struct W3e : W3eHeader {
  [[nodiscard]] const Corner& at(int x, int y) const { return corners[index(x, y)]; }
  Corner& at(int x, int y) { return corners[index(x, y)]; }

  std::vector<Corner> corners;  // Row by row from the south-west.
};

// A blank terrain centred on the origin, with no tiles.
W3e blank_w3e(GridSize cells);
W3e read_w3e(ByteView bytes, std::string_view name);
Bytes write_w3e(const W3e& terrain);

}  // namespace orogen::wc3
