#include "games/wow/surfaces.h"

#include <array>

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

}  // namespace orogen::wow
