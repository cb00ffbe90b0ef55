// What the client's tables say of liquids: their kind and texture by type, and their colour by place.
#pragma once

#include <map>

#include "games/wow/formats/liquids.h"
#include "orogen/report.h"
#include "vfs/vfs.h"

namespace orogen::wow {

struct LiquidType {
  LiquidKind kind = LiquidKind::water;
  std::string frames;  // The path of its texture, less ".1.blp"; empty if it has no such frames.
};
// LiquidType.dbc by id; empty without it.
std::map<uint32_t, LiquidType> read_liquid_types(const Vfs& data, Report& report);

// At noon.
struct LiquidColors {
  Vec3 shallow{0};
  Vec3 deep{0};
};

// The lights of one map, each of which colours the water within its reach.
class LiquidLights {
 public:
  // `folder` is the map's name in Map.dbc.
  LiquidLights(const Vfs& data, std::string_view folder, Report& report);

  // Of water or of the ocean. Empty without the tables. A light fades in by steps, so that neighbours share colours.
  [[nodiscard]] std::optional<LiquidColors> at(LiquidKind kind, DVec2 place) const;

 private:
  struct Zone {
    DVec2 middle{0};
    double inner = 0;  // Yards to where it starts to fade, and to where it ends.
    double outer = 0;
    std::array<std::optional<LiquidColors>, 2> colors;  // Of the ocean, and of other water.
  };

  std::optional<Zone> everywhere_;
  std::vector<Zone> zones_;  // The widest first.
};

}  // namespace orogen::wow
