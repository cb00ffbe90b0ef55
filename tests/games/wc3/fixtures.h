// Small maps for the Warcraft III tests.
#pragma once

#include "games/wc3/game.h"
#include "games/wc3/landform.h"
#include "support/rules.h"
#include "support/support.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {

using test::error_of;
using test::HasSubstr;
using test::rule_of;
using test::ScratchFolder;
using test::warnings_of;

// Grass, with a sea at height 0.
inline Terrain landscape(int side, const test::HeightFunction& function) {
  return test::terrain_of({side, side}, function, 0);
}

// Rows run from north to south. A digit is a layer, and the letters a, b, c... are ramp corners on layers 0, 1, 2...
inline W3e layered(const std::vector<std::string>& rows) {
  W3e terrain = blank_w3e({static_cast<int>(rows[0].size()) - 1, static_cast<int>(rows.size()) - 1});
  terrain.ground_tiles = {"Ldrt", "Lrok", "Lgrs"};
  terrain.cliff_tiles = {"CLdi", "CLgr"};
  terrain.origin = {0, 0};
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    const char mark = rows[rows.size() - 1 - at.y][at.x];
    terrain.at(at.x, at.y) = {.flags = mark >= 'a' ? Corner::ramp_bit : uint16_t{0},
                              .cliff_and_layer = static_cast<uint8_t>(mark - (mark >= 'a' ? 'a' : '0'))};
  });
  return terrain;
}

inline MapRef open_map(const Path& path, Report& report, const Vfs& data = {}) {
  return game().open(path, data, {}, report);
}

inline std::map<GamePath, Bytes> members_of(const ArchiveRef& archive) {
  std::map<GamePath, Bytes> members;
  for (const ArchiveEntry& entry : archive->list({})) {
    if (entry.name[0] != '(') members[entry.name] = archive->read(entry.name).value();
  }
  return members;
}

}  // namespace orogen::wc3
