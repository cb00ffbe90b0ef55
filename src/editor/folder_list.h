// What a file dialog shows.
#pragma once

#include "core/files.h"
#include "orogen/report.h"

namespace orogen::editor {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

// Folders first, then the files that `ending` names, or with none those that can be opened. Hidden ones are left out.
std::vector<FolderEntry> list_folder(const Path& folder, std::string_view ending, Report& report);

}  // namespace orogen::editor
