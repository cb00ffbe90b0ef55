#include "editor/folder_list.h"

#include "core/text.h"
#include "exchange/elevation.h"
#include "world/games.h"

namespace orogen::editor {
namespace {

bool can_be_opened(const Path& file) {
  const std::string ending = extension_of(file);
  try {
    if (ending == ".pk3" || ending == ".mpq" || is_elevation_file(file)) return true;
    // Any text file has the ending of a campaign map.
    const Match least = ending == ".txt" ? Match::by_content : Match::by_name;
    const Bytes head = read_file_head(file, 4096);
    return std::ranges::any_of(games(), [&](const Game* game) { return game->recognise(file, head) >= least; });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<FolderEntry> list_folder(const Path& folder, std::string_view ending, Report& report) {
  std::vector<FolderEntry> entries;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    report.progress("Listing", 0);
    const std::string name = entry->path().filename().string();
    const bool is_folder = entry->is_directory(unreadable);
    if (name.starts_with('.') || (!is_folder && !entry->is_regular_file(unreadable))) continue;
    if (is_folder || (ending.empty() ? can_be_opened(entry->path()) : extension_of(name) == ending))
      entries.push_back({name, is_folder});
  }
  std::ranges::sort(entries, {},
                    [](const FolderEntry& entry) { return std::pair(!entry.is_folder, to_lower(entry.name)); });
  return entries;
}

}  // namespace orogen::editor
