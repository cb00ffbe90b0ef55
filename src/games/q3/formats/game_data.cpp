#include "games/q3/formats/game_data.h"

#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

// The engine compares names in upper case, which puts `_` after the letters.
std::string load_order(const Path& path) {
  std::string key = path.filename().string();
  for (char& c : key) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return key;
}

std::vector<Path> archives_in(const Path& folder) {
  std::vector<Path> archives;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.is_directory(ignored) ? is_unpacked_archive(entry.path()) : is_packed_archive(entry.path()))
      archives.push_back(entry.path());
  }
  std::ranges::sort(archives, {}, [](const Path& path) { return std::pair(load_order(path), path); });
  return archives;
}

std::optional<Path> folder_with_archives(const Path& folder) {
  if (!archives_in(folder).empty()) return folder;
  for (const char* name :
       {"baseq3", "baseoa", "basewsw", "basewf", "etmain", "main", "base", "GameData/base", "pkg", "data"}) {
    if (auto inside = find_ignoring_case(folder, name); inside && !archives_in(*inside).empty()) return inside;
  }
  return std::nullopt;
}

}  // namespace

bool is_packed_archive(const Path& path) { return extension_of(path) == ".pk3" || extension_of(path) == ".dpk"; }

bool is_unpacked_archive(const Path& path) {
  return extension_of(path) == ".pk3dir" || extension_of(path) == ".dpkdir";
}

bool is_game_folder(const Path& folder) { return folder_with_archives(folder).has_value(); }

bool mount_game_folder(const Path& folder, Vfs& data, Report& report) {
  const std::optional<Path> base = folder_with_archives(folder);
  if (!base) return false;
  const std::vector<Path> paths = archives_in(*base);
  std::vector<ArchiveRef> archives(paths.size());
  std::vector<std::string> failures(paths.size());
  parallel_for(paths.size(), [&](size_t i) {
    try {
      archives[i] = is_packed_archive(paths[i]) ? open_zip(paths[i]) : open_folder(paths[i]);
    } catch (const Error& error) {
      failures[i] = error.what();
    }
  });
  for (size_t i = 0; i < paths.size(); ++i) {
    if (archives[i]) {
      data.mount(archives[i]);
    } else {
      warn(report, "bad_archive", "{}; it is left out, as the game would", failures[i]);
    }
  }
  data.mount(open_folder(*base));
  return true;
}

std::vector<std::string> map_names(const Vfs& data) {
  std::set<std::string> maps;
  for (const ArchiveRef& archive : data.archives()) {
    for (const ArchiveEntry& entry : archive->list("maps")) {
      if (const GamePath path(entry.name); path.extension() == ".bsp") maps.insert(map_name(path));
    }
  }
  return {maps.begin(), maps.end()};
}

std::string map_name(const GamePath& path) {
  std::string_view name = path.text();
  if (name.starts_with("maps/")) name.remove_prefix(5);
  if (name.ends_with(".bsp")) name.remove_suffix(4);
  return std::string(name);
}

GamePath map_path(std::string_view name) { return "maps/" + map_name(name) + ".bsp"; }

std::optional<GamePath> find_map(const Vfs& data, std::string_view name) {
  if (data.holder(map_path(name)) != nullptr) return map_path(name);
  std::vector<std::string> names = map_names(data);
  std::erase_if(names, [ending = "/" + map_name(name)](const std::string& other) { return !other.ends_with(ending); });
  return names.size() == 1 ? std::optional(map_path(names[0])) : std::nullopt;
}

GamePath choose_map(const Vfs& data, std::string_view wanted, std::string_view source) {
  if (const std::optional<GamePath> found = wanted.empty() ? std::nullopt : find_map(data, wanted)) return *found;
  const std::vector<std::string> names = map_names(data);
  if (names.empty()) fail(ErrorCode::not_found, "{}: it holds no map (maps/*.bsp)", source);
  if (!wanted.empty())
    fail(ErrorCode::not_found, "{}: there is no map '{}' among {}{}", source, wanted, fmt::join(names, ", "),
         suggestion(wanted, names));
  if (names.size() > 1)
    fail(ErrorCode::bad_argument, "{}: it holds {} maps; choose one with --map: {}", source, names.size(),
         fmt::join(names, ", "));
  return map_path(names[0]);
}

std::optional<GamePath> find_sound(const Vfs& data, const GamePath& name) {
  for (const GamePath& path :
       {name, name.with_extension(".wav"), name.with_extension(".ogg"), name.with_extension(".opus")}) {
    if (data.holder(path) != nullptr) return path;
  }
  return std::nullopt;
}

}  // namespace orogen::q3
