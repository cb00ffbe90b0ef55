// Small maps for the Warcraft III tests.
#pragma once

#include "games/wc3/game.h"
#include "games/wc3/landform.h"
#include "support/support.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {

using test::error_of;
using test::HasSubstr;
using test::ScratchFolder;
using test::warnings_of;

// Heights in cells, from the position in cells and the old height.
using HeightFunction = std::function<double(double x, double y, double z)>;

inline HeightRuleRef rule(HeightFunction function) {
  struct Rule : HeightRule {
    HeightFunction function;
    void apply(std::span<const double> x, std::span<const double> y, std::span<double> heights,
               Report& /*report*/) const override {
      for (size_t i = 0; i < heights.size(); ++i) heights[i] = function(x[i], y[i], heights[i]);
    }
  };
  auto made = std::make_shared<Rule>();
  made->function = std::move(function);
  return made;
}

// Grass, with a sea at height 0.
inline Terrain landscape(int side, const HeightFunction& function) {
  Terrain terrain({side, side});
  for_each_corner(terrain.cells, [&](glm::ivec2 at) {
    terrain.heights[terrain.index(at.x, at.y)] = static_cast<float>(function(at.x, at.y, 0));
  });
  std::ranges::fill(terrain.liquids, LiquidKind::ocean);
  return terrain;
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
