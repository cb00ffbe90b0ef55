// A compiled map together with the game data that it draws on.
#pragma once

#include "games/q3/formats/bsp.h"
#include "games/q3/formats/entities.h"
#include "games/q3/shader.h"

namespace orogen::q3 {

struct Level {
  std::string name;  // "oa_dm4"
  Bsp bsp;
  std::vector<Entity> entities;
  std::string entity_damage;  // Why their list is not whole, if it is not.
  Vfs data;
  Rules rules;
  std::unique_ptr<const ScriptIndex> scripts;
  std::vector<Shader> shaders;      // One for each of the BSP's.
  std::vector<Shader> fog_shaders;  // One for each fog.
  // The lightmap pages of a map that keeps them in maps/NAME/lm_NNNN; an entry is empty where the image is missing.
  std::vector<std::optional<GamePath>> external_pages;

  [[nodiscard]] const Entity& worldspawn() const { return entities[0]; }
  [[nodiscard]] size_t page_count() const { return external_pages.empty() ? bsp.page_count() : external_pages.size(); }
  [[nodiscard]] LiquidKind liquid_of(int32_t shader) const {
    return liquid_kind(shaders[shader].script, bsp.shaders[shader].contents);
  }
  [[nodiscard]] bool is_drawn(const BspSurface& surface) const;
  // Each shader that a drawn surface or a fog uses, once, with the first such surface if there is one.
  [[nodiscard]] std::vector<std::pair<const Shader*, const BspSurface*>> used_shaders() const;
};
using LevelRef = std::shared_ptr<const Level>;

LevelRef load_level(std::string name, const File& bsp, Vfs data, ShaderDialect dialect, Report& report);

}  // namespace orogen::q3
