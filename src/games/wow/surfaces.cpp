#include "games/wow/surfaces.h"

#include <array>

#include "map/layer.h"
#include "terrain/surface_names.h"
#include "vfs/game_path.h"

namespace orogen::wow {
namespace {

// In the order of SurfaceClass.
constexpr std::array<std::string_view, surface_class_count> stock_textures{
    R"(Tileset\Elwynn\ElwynnGrassBase.blp)",
    R"(Tileset\Feralas\FeralasBrush.blp)",
    R"(Tileset\AlteracMtns\AlteracPineNeedles.blp)",
    R"(Tileset\Wetlands\Wetlandsdirt01.blp)",
    R"(Tileset\PlagueLandsWest\WestPlaguedMudGrass.blp)",
    R"(Tileset\Westwood\WestFallSandBase.blp)",
    R"(Tileset\Tanaris\TanarisSandStones.blp)",
    R"(Tileset\Wetlands\WetlandsBaseRock.blp)",
    R"(Tileset\IronForge\IronForgeSnow01solid.blp)",
    R"(Tileset\Winterspring Grove\WinterspringIce.blp)",
    R"(Tileset\TirisFall\TirisFallStoneRoad01.blp)",
    R"(Tileset\BurningStepps\BurningSteppsLava01.blp)"};

}  // namespace

std::optional<SurfaceClass> surface_class(std::string_view texture) {
  const GamePath path(texture);
  if (path.extension() != ".blp") return std::nullopt;
  for (size_t i = 0; i < stock_textures.size(); ++i) {
    if (path == GamePath(stock_textures[i])) return static_cast<SurfaceClass>(i);
  }
  return guess_surface_class(texture).value_or(SurfaceClass::dirt);
}

std::string_view texture_for(const Surface& surface) {
  const bool usable = surface_class(surface.name) && surface.name.find('\0') == std::string::npos;
  return usable ? surface.name : stock_textures.at(static_cast<size_t>(surface.kind));
}

const Surface* surface_of_texture(const std::string& path) {
  return interned({surface_class(path).value_or(SurfaceClass::dirt), path});
}

uint32_t stock_ground_effect(SurfaceClass kind) {
  switch (kind) {
    case SurfaceClass::grass: return 757;
    case SurfaceClass::steppe: return 3568;
    case SurfaceClass::mud: return 1493;
    case SurfaceClass::dirt: return 7046;
    case SurfaceClass::road: return 2024;
    case SurfaceClass::sand: return 4539;
    case SurfaceClass::snow: return 10662;
    default: return 0;
  }
}

}  // namespace orogen::wow
