// war3map.w3i: the map's name, playable area, environment and players.
#pragma once

#include <optional>
#include <set>

#include "core/bytes.h"
#include "core/math.h"

namespace orogen::wc3 {

inline constexpr int w3i_reign_of_chaos = 18;
inline constexpr int w3i_frozen_throne = 25;

// Unplayable cells along each edge.
struct Margins {
  int left = 0;
  int right = 0;
  int bottom = 0;
  int top = 0;

  bool operator==(const Margins&) const = default;
};

struct Player {
  int number = 0;
  bool plays = true;  // A person or the computer, not a neutral or rescuable side.
  Vec2 start{0};

  bool operator==(const Player&) const = default;
};

// World units from the edge of the playable area to the camera's bounds.
inline constexpr Vec2 camera_inset{512, 256};

struct Fog {
  float start = 0;  // World units from the eye.
  float end = 0;
  Rgba color{0};

  bool operator==(const Fog&) const = default;
};

struct W3i {
  static constexpr uint32_t fog_flag = 0x2000;
  static constexpr uint32_t melee_flag = 0x4;
  static constexpr uint32_t water_tint_flag = 0x10000;

  int version = w3i_frozen_throne;
  int editor_build = 6052;
  int game_version = 0;  // 132 for patch 1.32; 0 before version 27.
  std::string name;      // Text, or "TRIGSTR_n" for an entry of war3map.wts.
  std::string author;
  std::string description;
  std::string suggested_players;
  std::array<Vec2, 4> camera_bounds{};
  Margins margins;
  glm::ivec2 playable{0};  // Cells.
  uint32_t flags = 0;
  char tileset = 'L';
  Rgba water_tint{255};  // White unless its flag is set.
  std::vector<Player> players;
  std::optional<Fog> fog;  // It is only read.

  // Patch 1.29 doubled the players, and so moved the four neutral ones that follow them.
  [[nodiscard]] int most_players() const { return editor_build >= 6060 ? 24 : 12; }
  void set_camera_bounds(Vec2 low, Vec2 high) { camera_bounds = {low, high, Vec2(low.x, high.y), Vec2(high.x, low.y)}; }

  bool operator==(const W3i&) const = default;
};

W3i read_w3i(ByteView bytes, std::string_view name);
// Version 18 or 25, with every player in one force.
Bytes write_w3i(const W3i& info);

// `bytes` with the bounds, margins, tileset and starts of `info`, and any further players that it has.
Bytes patched_w3i(ByteView bytes, std::string_view name, const W3i& info);

// Without the players at these places in its list.
Bytes w3i_without(ByteView bytes, std::string_view name, const std::set<size_t>& players);

// The file cut into its settings, for merging: the save count, four texts, the playable area, flags, tileset, the
// environment, the players and all after them.
inline constexpr size_t w3i_piece_count = 11;
inline constexpr size_t w3i_area_piece = 5;
inline constexpr size_t w3i_players_piece = 9;
std::array<Bytes, w3i_piece_count> w3i_pieces(ByteView bytes, std::string_view name);

// The entry of the string table `wts` that `text` refers to, or else `text`.
std::string resolve_string(std::string_view text, std::string_view wts);

}  // namespace orogen::wc3
