// The textures and liquid materials of a map: the game's where they are found, else built-in art.
#pragma once

#include <map>
#include <mutex>

#include "core/once.h"
#include "games/wow/formats/liquid_tables.h"
#include "games/wow/formats/map_files.h"
#include "scene/material.h"

namespace orogen::wow {

// Safe on any thread. A ground texture lives only as long as some tile uses it.
class Materials {
 public:
  Materials(const MapFiles& files, Report& report);

  [[nodiscard]] bool has(const GroundTexture& texture) const;
  // `flags` are those of the chunk's layer.
  Splat::Layer layer(const GroundTexture& texture, uint32_t flags, Report& report);
  // Null for one that is missing.
  TextureRef of_model(const GamePath& path, bool clamps_u, bool clamps_v, Report& report);
  // Vertex colours give water its tint and opacity. `variety` is as in LiquidLayer.
  MaterialRef liquid(LiquidKind kind, uint16_t variety, DVec2 place, Report& report);

  // Whether each missing texture gets a warning of its own, which is just noise when all are.
  bool names_missing_textures = true;

 private:
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Texture> texture;
    bool is_missing = false;  // It is not looked for again.
  };

  [[nodiscard]] std::optional<Texture> load(const GamePath& path, Report& report) const;
  // The one that some tile still holds under this name, or else what `find` gives. Null if that is nothing.
  TextureRef shared_texture(const GamePath& name, const std::function<std::optional<Texture>()>& find);
  const std::vector<TextureRef>& game_frames(const std::string& stem, Report& report);

  Vfs data_;
  bool blends_by_height_;
  std::map<uint32_t, LiquidType> liquid_types_;
  LiquidLights liquid_lights_;
  std::mutex mutex_;
  std::map<GamePath, Entry> textures_;
  Once<std::string, Splat::Layer> stand_ins_;
  Once<std::string, std::vector<TextureRef>> frames_;
  Once<std::tuple<LiquidKind, std::string, uint32_t, uint32_t>, MaterialRef> liquids_;  // With frames and colours.
};

// The bits of a layer's flags that Materials::layer reads.
inline constexpr uint32_t scroll_flags = 0x7F;

}  // namespace orogen::wow
