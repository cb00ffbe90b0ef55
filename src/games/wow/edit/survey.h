// What takes a pass over all of a map's files to know: where each object is listed, and which art the map uses.
#pragma once

#include "games/wow/formats/map_files.h"

namespace orogen::wow {

class Edition;

// Textures by their surface, with their uses added up.
class TextureCensus {
 public:
  void add(std::span<const GroundTexture> textures);
  // The most used first.
  [[nodiscard]] std::vector<GroundTexture> ranked() const;

 private:
  std::map<GamePath, GroundTexture> textures_;
};

struct Survey {
  // The first copy of an object.
  struct Entry {
    uint64_t identity = 0;
    Vec3 stored{0};
    TileId tile;
    uint32_t index = 0;   // In its placements.
    uint32_t repeat = 0;  // How many other objects before it have the same unique id.

    [[nodiscard]] uint32_t unique_id() const { return static_cast<uint32_t>(identity >> 32); }
    // The unique id in decimal. Where an editor gave it out twice, the later ones end in ".1" and so on.
    [[nodiscard]] std::string id() const;
  };
  struct Model {
    Placement example;
    int uses = 0;
    double least_scale = infinity;
    double most_scale = 0;
  };

  // Those with this unique id, by rising `repeat`.
  [[nodiscard]] std::span<const Entry> numbered(uint32_t unique_id) const;

  std::vector<Entry> objects;                         // By unique id.
  std::map<TileId, std::vector<uint32_t>> by_origin;  // Indices into `objects`. The tile may lie just off the map.
  std::map<GamePath, Model> models;
  std::vector<GroundTexture> textures;  // The most used first.
};

// Damaged tiles are passed over.
Survey survey_of(const Edition& edition);

}  // namespace orogen::wow
