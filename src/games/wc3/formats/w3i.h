// war3map.w3i: the map's name, playable area, environment and players.
#pragma once

#include <optional>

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
};

struct Player {
  int number = 0;
  bool plays = true;  // A person or the computer, not a neutral or rescuable side.
  Vec2 start{0};
};

struct W3i {
  static constexpr uint32_t melee_flag = 0x4;
  static constexpr uint32_t water_tint_flag = 0x10000;

  int version = w3i_frozen_throne;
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
};

W3i read_w3i(ByteView bytes, std::string_view name);
// Version 18 or 25, with every player in one force.
Bytes write_w3i(const W3i& info);

// The entry of the string table `wts` that `text` refers to, or else `text`.
std::string resolve_string(std::string_view text, std::string_view wts);

}  // namespace orogen::wc3
