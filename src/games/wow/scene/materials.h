// The textures and liquid materials of a map: the game's where they are found, else built-in art.
#pragma once

#include <map>
#include <mutex>

#include "core/once.h"
#include "games/wow/formats/adt.h"
#include "orogen/report.h"
#include "scene/material.h"

namespace orogen::wow {

// Safe on any thread. A ground texture lives only as long as some tile uses it.
class Materials {
 public:
  explicit Materials(Vfs data) : data_(std::move(data)) {}

  [[nodiscard]] bool has(const GroundTexture& texture) const;
  Splat::Layer layer(const GroundTexture& texture, Report& report);
  // Vertex colours give water its tint and opacity.
  MaterialRef liquid(LiquidKind kind, Report& report);

  // Whether each missing texture gets a warning of its own, which is just noise when all are.
  bool names_missing_textures = true;

 private:
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Texture> texture;
    std::optional<Splat::Layer> stand_in;  // For one that is missing, which is not looked for again.
  };

  [[nodiscard]] std::optional<Texture> load(const GamePath& path, Report& report) const;
  [[nodiscard]] std::vector<TextureRef> game_frames(LiquidKind kind, Report& report) const;
  [[nodiscard]] MaterialRef make_liquid(LiquidKind kind, Report& report) const;

  Vfs data_;
  std::mutex mutex_;
  std::map<GamePath, Entry> textures_;
  Once<LiquidKind, MaterialRef> liquids_;
};

}  // namespace orogen::wow
