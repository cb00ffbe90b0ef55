// The textures, materials and models that a map is drawn with. Each is made when it is first needed, and depends on
// nothing that an edit can change, so the scenes of all versions with one tileset share them. Safe on any thread.
#pragma once

#include "games/wc3/formats/doodad_types.h"
#include "games/wc3/ground.h"
#include "games/wc3/scene/atlas.h"
#include "games/wc3/scene/models.h"

namespace orogen::wc3 {

// A tile as it fills a cell, or as it lies over others in some of a cell's corners.
struct Dress {
  enum class Kind : uint8_t { game_atlas, fringed, kerbed };

  Kind kind = Kind::fringed;
  TextureRef texture;
  MaterialRef material;
};

struct WaterArt {
  float repeat = 1;  // World units that one copy of the texture covers.
  MaterialRef material;
  MaterialRef foam;  // Null where the style has no shore.
  std::array<std::vector<ModelRef>, 3> shore_models;
};

struct DoodadLook {
  ModelRef model;
  float size = 1;
  Vec3 tint{1};
  bool built_in = false;
};

struct SceneArt {
  SceneArt(const Ground& ground, Rgba tint, Report& report);

  // Whether a scene of that ground would have made the same art.
  [[nodiscard]] bool suits(const Ground& ground, Rgba tint) const;
  // Tiles are drawn by rising order, which is their place in the map's list unless they have kerbs.
  [[nodiscard]] int order_of(const Tile& tile, int place, Report& report) const;
  const Dress& dress(const Tile& tile, int place, bool overlay, Report& report) const;

  std::shared_ptr<const Assets> assets;
  ModelLibrary models;
  DoodadTypes types;
  Rgba water_tint;  // The map's own.
  int kerb_pixels;  // Along a cell.

  // The builders fill these.
  mutable Once<int, WaterArt> water;
  mutable Once<std::string, TextureRef> cliff_textures;
  mutable Once<art::Look, MaterialRef> walls;
  mutable Once<std::tuple<std::string, int, std::string>, DoodadLook> doodads;  // By type, variation and cliff.

 private:
  // Null if it is not at hand.
  const TextureRef& game_atlas(const Tile& tile, Report& report) const;
  Dress choose_art(const Tile& tile, bool overlay, Report& report) const;

  mutable Once<std::string, TextureRef> game_atlases_;
  mutable Once<art::Look, TextureRef> fringed_textures_;
  mutable Once<art::Look, TextureRef> kerb_atlases_;
  mutable Once<std::tuple<std::string, int, bool>, Dress> dresses_;
};

}  // namespace orogen::wc3
