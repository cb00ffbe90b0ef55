// Which model each kind of doodad or destructable has: from the game's tables, and the map's changes to them.
#pragma once

#include "games/wc3/formats/assets.h"

namespace orogen::wc3 {

struct DoodadType {
  std::string stock_id;  // What a map's own type was made from.
  std::string file;      // Empty if unknown.
  int variations = 1;
  std::string skin;
  std::string path_texture;
  bool own_model = false;  // The map chose the file.
};

// One object of war3map.w3d or war3map.w3b. Numbers are kept as text.
struct TypeChange {
  std::string stock_id;
  std::map<std::string, std::string, std::less<>> fields;
};
using TypeChanges = std::map<std::string, TypeChange, std::less<>>;
// Each field of a doodad, but not of a destructable, names a variation.
void read_type_changes(ByteView bytes, std::string_view name, bool has_variations, TypeChanges& changes);

class DoodadTypes {
 public:
  DoodadTypes(const Assets& assets, Report& report);
  [[nodiscard]] DoodadType find(const std::string& id) const;

 private:
  std::vector<const Slk*> tables_;
  std::map<std::string, std::map<std::string, std::string>> skins_;  // From patch 1.32 on, paths are in text files.
  TypeChanges changes_;
};

}  // namespace orogen::wc3
