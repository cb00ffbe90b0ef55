// What a map's files hold once its edits are written into them.
#pragma once

#include "games/wow/edit/continent.h"

namespace orogen::wow {

// By ending.
using FileContents = std::map<std::string, Bytes>;

// Those of a tile's files that the edits change.
FileContents changed_tile_files(const Continent& continent, TileId id);
// The same of the WDT and the WDL.
FileContents changed_map_files(const Continent& continent, Report& report);

// A tile's files with the edits in them.
TileFiles written_tile(const Continent& continent, TileId id);
// `stem` is as in MapFiles::stem.
FileContents contents_of(TileFiles files, const std::string& stem);

// Gathers files in the scratch file, to make a map with no edits of them. Safe on any thread.
class NextEdition {
 public:
  explicit NextEdition(const MapFiles& files) : files_(files) {}

  void put(const FileContents& contents);
  // Unless it is put, before or after.
  void remove(const std::string& ending);
  [[nodiscard]] Continent finish() const { return Continent(files_.with(replacements_)); }

 private:
  const MapFiles& files_;
  std::mutex mutex_;
  MapFiles::Replacements replacements_;
};

// The same map, with its edits in its files.
Continent baked(const Continent& continent, Report& report);

}  // namespace orogen::wow
