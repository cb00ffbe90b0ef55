#include "editor/arrivals.h"

#include <deque>

#include "core/output.h"
#include "core/text.h"
#include "exchange/elevation.h"
#include "vfs/zip.h"
#include "world/games.h"
#include "world/open_map.h"

namespace orogen::editor {
namespace {

constexpr uint64_t most_unpacked_bytes = uint64_t{512} << 20;  // A larger zip is game data, and is read in place.
constexpr int most_folders_searched = 200;

// What macOS and Windows put in folders and zips unasked.
bool is_litter(const Path& name) {
  const std::string text = to_lower(name.string());
  return text.starts_with('.') || text == "__macosx" || text == "thumbs.db" || text == "desktop.ini";
}

std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!is_litter(entry.path().filename())) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_archive(const Path& file) {
  const std::string ending = extension_of(file);
  return ending == ".mpq" || ending == ".pk3" || ending == ".zip";
}

// By its contents: any text file has the ending of a campaign map, and any zip the contents of a PK3.
bool is_surely_a_map(const Path& file) {
  if (!fs::is_regular_file(file) || extension_of(file) == ".zip") return false;
  const Bytes head = read_file_head(file, 4096);
  return std::ranges::any_of(games(),
                             [&](const Game* game) { return game->recognise(file, head) == Match::by_content; });
}

bool is_game_folder(const Path& folder) {
  Report unheard;
  Vfs unused;
  const auto mounts = [&](const Game* game) { return game->mount != nullptr && game->mount(folder, unused, unheard); };
  return std::ranges::any_of(games(), mounts);
}

// The map among a folder's own files, with the archives beside it as its data.
Arrivals map_in(const Path& folder, Report& report) {
  if (looks_like_map(folder)) return {folder};
  const std::vector<Path> entries = entries_of(folder);
  std::vector<Path> maps;
  std::ranges::copy_if(entries, std::back_inserter(maps), is_surely_a_map);
  if (maps.empty()) return {};
  if (maps.size() > 1)
    warn(report, "several_maps", "there are {} maps, and only {} is opened", maps.size(), maps[0].filename().string());
  Arrivals found{maps[0]};
  for (const Path& entry : entries) {
    if (is_archive(entry) && std::ranges::count(maps, entry) == 0) found.data.push_back(entry);
  }
  return found;
}

// The nearest one, such as in World/Maps.
Arrivals map_below(const Path& folder, Report& report) {
  std::deque<Path> waiting{folder};
  for (int searched = 0; searched < most_folders_searched && !waiting.empty(); ++searched) {
    report.progress("Looking for a map", 0);
    if (Arrivals found = map_in(waiting.front(), report); !found.map.empty()) return found;
    // A game's own folder has many maps, and none of them is meant.
    if (searched == 0 && is_game_folder(folder)) break;
    for (const Path& entry : entries_of(waiting.front())) {
      if (fs::is_directory(entry)) waiting.push_back(entry);
    }
    waiting.pop_front();
  }
  return {};
}

Arrivals sort_folder(const Path& folder, Report& report) {
  const std::vector<Path> entries = entries_of(folder);
  if (entries.empty()) fail(ErrorCode::bad_file, "{}: there is no file in it", folder.string());
  // Opening it will say what is wrong with it.
  if (entries.size() == 1 && !fs::is_directory(entries[0])) return {entries[0]};
  if (Arrivals found = map_below(entries.size() == 1 ? entries[0] : folder, report); !found.map.empty()) return found;
  // Heights come with the file that gives their scale.
  const auto is_heights = [](const Path& entry) { return is_elevation_file(entry); };
  if (std::ranges::count_if(entries, is_heights) == 1) return {*std::ranges::find_if(entries, is_heights)};
  return as_game_data(folder);
}

Arrivals sort_zip(const Path& zip, Report& report) {
  const ArchiveRef archive = open_zip(zip);
  const std::vector<ArchiveEntry> members = archive->list({});
  uint64_t bytes = 0;
  for (const ArchiveEntry& member : members) bytes += std::min(member.size, most_unpacked_bytes);
  if (bytes >= most_unpacked_bytes) return {{}, {zip}};

  const Path unpacked = Path(zip).replace_extension();
  OutputFolder folder(unpacked, OutputFolder::Use::own);
  uint64_t done = 0;
  for (const ArchiveEntry& member : members) {
    report.progress("Unpacking", static_cast<double>(done) / static_cast<double>(bytes + 1));
    std::string name = member.name;
    std::ranges::replace(name, '\\', '/');
    if (const std::optional<Bytes> contents = archive->read(GamePath(name))) folder.write(name, *contents);
    done += member.size;
  }
  folder.commit();
  return sort_folder(unpacked, report);
}

}  // namespace

Arrivals sort_arrivals(const Path& folder, Report& report) {
  const std::vector<Path> entries = entries_of(folder);
  const bool is_one_zip = entries.size() == 1 && extension_of(entries[0]) == ".zip" && fs::is_regular_file(entries[0]);
  return is_one_zip ? sort_zip(entries[0], report) : sort_folder(folder, report);
}

Arrivals as_game_data(const Path& folder) {
  const std::vector<Path> entries = entries_of(folder);
  // A game knows the order of its own archives.
  if (entries.size() > 1 && is_game_folder(folder)) return {{}, {folder}};
  Arrivals found;
  std::ranges::copy_if(entries, std::back_inserter(found.data), is_archive);
  if (entries.size() == 1 && fs::is_directory(entries[0])) return {{}, entries};
  if (found.data.size() < entries.size()) found.data.push_back(folder);  // For the loose files.
  return found;
}

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Path as_one_file(const Path& folder, const Path& zip) {
  const std::vector<Path> files = files_below(folder);
  if (files.size() < 2) return files.empty() ? Path() : files[0];
  std::vector<NewMember> members;
  members.reserve(files.size());
  for (const Path& file : files) members.push_back({file.lexically_relative(folder).generic_string(), read_file(file)});
  write_zip(zip, std::nullopt, members);
  return zip;
}

}  // namespace orogen::editor
