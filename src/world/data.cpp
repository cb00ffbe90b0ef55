#include "world/data.h"

#include "core/run_guards.h"
#include "core/text.h"
#include "vfs/mpq.h"
#include "vfs/zip.h"
#include "world/games.h"

namespace orogen {
namespace {

// Opens as much of the path as exists on disk.
ArchiveRef open_outermost(const Path& path, std::string& rest) {
  Path file = path;
  while (!fs::exists(file) && file.has_relative_path()) file = file.parent_path();
  if (file == path && fs::is_directory(path)) return open_folder(path);
  if (!fs::is_regular_file(file)) fail(ErrorCode::not_found, "{}: no such file or folder", path.string());
  if (file != path) rest = path.lexically_relative(file).generic_string() + "/" + rest;
  if (is_zip(read_file_head(file, 4))) return open_zip(file);
  if (!is_mpq(file)) fail(ErrorCode::bad_file, "{}: neither an MPQ nor a PK3 archive", file.string());
  return open_mpq(file);
}

}  // namespace

ArchiveRef descend(ArchiveRef archive, std::string& rest, bool to_the_end) {
  std::ranges::replace(rest, '\\', '/');
  if (to_the_end && !rest.empty() && rest.back() != '/') rest += '/';
  int depth = 1;
  for (size_t slash = rest.find('/'); slash != std::string::npos; slash = rest.find('/', slash + 1)) {
    const GamePath member(rest.substr(0, slash));
    if (!archive->contains(member)) continue;
    const std::string name = archive->name() + "/" + member.text();
    if (++depth > max_archive_depth)
      fail(ErrorCode::limit, "{}: archives nest deeper than the limit of {}", name, max_archive_depth);
    Bytes bytes = archive->read(member).value_or(Bytes());
    archive = is_zip(bytes) ? open_zip(std::move(bytes), name) : open_mpq(std::move(bytes), name);
    rest.erase(0, slash + 1);
    slash = 0;
  }
  return archive;
}

ArchiveRef open_archive(const Path& path) {
  std::string rest;
  ArchiveRef archive = open_outermost(path, rest);
  archive = descend(std::move(archive), rest, true);
  if (!rest.empty())
    fail(ErrorCode::not_found, "{} has no member {}", archive->name(), rest.substr(0, rest.size() - 1));
  return archive;
}

Bytes read_nested_member(const Path& archive_path, std::string_view member) {
  std::string rest(member);
  ArchiveRef archive = open_outermost(archive_path, rest);
  archive = descend(std::move(archive), rest, false);
  if (auto bytes = archive->read(rest)) return std::move(*bytes);
  std::vector<std::string> names;
  for (const ArchiveEntry& entry : archive->list({})) names.push_back(GamePath(entry.name).text());
  if (auto bytes = archive->read(rest)) return std::move(*bytes);  // An MPQ learns odd spellings from its list.
  fail(ErrorCode::not_found, "{} has no member {}{}", archive->name(), rest, suggestion(GamePath(rest).text(), names));
}

Vfs mount_data(const OpenOptions& options, Report& report) {
  Vfs data;
  for (const Path& path : options.data) {
    if (fs::is_directory(path)) check_readable_folder(path);
    InputGuard::note_input(path);
    const auto mounts = [&](const Game* game) { return game->mount != nullptr && game->mount(path, data, report); };
    if (!fs::is_directory(path) || std::ranges::none_of(games(), mounts)) data.mount(open_archive(path));
  }
  return data;
}

}  // namespace orogen
