// Writes a version of a map, with the files of its module.
#pragma once

#include <map>
#include <mutex>

#include "games/mb/formats/map_text.h"
#include "games/mb/formats/module.h"

namespace orogen::mb {

// What a map was opened from. Edits leave it alone.
struct Origin {
  Path path;  // Of the file, also when its folder was opened.
  bool opened_as_folder = false;
  OpenOptions options;
  std::optional<MapText> text;  // Empty for OBJ.
  std::string obj_text;
  ModuleRef module;

  // The module files that its versions have written, which a later save may replace.
  mutable std::mutex saving;
  mutable std::map<Path, Bytes> written;
};

// In the form that was opened, unless the path asks for the other. A module file goes along where the folder has none.
// Another module's is never replaced: a changed one is then written beside it, with a warning.
void save_map(const Origin& origin, const WorldMesh& mesh, const Module& module, const Path& path, Report& report);

// As a new OBJ with its materials.
void save_obj(const WorldMesh& mesh, const Path& path, ObjAxes axes);

}  // namespace orogen::mb
