#include "orogen/archives.h"

#include "vfs/confined_folder.h"
#include "vfs/mpq.h"
#include "vfs/zip.h"
#include "world/contract.h"
#include "world/data.h"
#include "world/games.h"

namespace orogen {
namespace {

bool packs_as_zip(const std::optional<Path>& base, const Path& out) {
  const std::string extension = extension_of(out);
  const bool named_zip = extension == ".pk3" || extension == ".zip";
  const bool named_mpq = extension == ".mpq" || extension == ".w3x" || extension == ".w3m" || extension == ".w3n";
  if (!base) {
    if (named_zip || named_mpq) return named_zip;
    fail(ErrorCode::bad_argument, "{}: an archive ends in .mpq, .w3x, .w3m, .w3n, .pk3 or .zip", out.string());
  }
  const bool zip = is_zip(read_file_head(*base, 4));
  if (!zip && !is_mpq(*base)) fail(ErrorCode::bad_file, "{}: neither an MPQ nor a PK3 archive", base->string());
  if ((zip ? named_mpq : named_zip) && !same_file(*base, out)) {
    fail(ErrorCode::bad_argument, "{}: it must be {}, as {} is", out.string(), zip ? "a PK3" : "an MPQ",
         base->string());
  }
  return zip;
}

std::vector<NewMember> folder_members(const Path& folder, const std::optional<Path>& base, const Path& out,
                                      Report& report) {
  std::vector<NewMember> members;
  std::map<GamePath, std::string> spellings;
  const ArchiveRef files = open_confined_folder(folder, report);
  for (const ArchiveEntry& entry : files->list({})) {
    if (same_file(folder / entry.name, out) || (base && same_file(folder / entry.name, *base))) continue;
    if (const auto [other, is_new] = spellings.emplace(entry.name, entry.name); !is_new) {
      fail(ErrorCode::bad_argument, "{}: {} and {} are one name to the games", folder.string(), other->second,
           entry.name);
    }
    members.push_back({entry.name, files->read(entry.name).value()});
  }
  if (members.empty()) fail(ErrorCode::not_found, "{}: the folder has no files to pack", folder.string());
  return members;
}

std::vector<NewMember> members_for_map(const Path& folder, const OpenOptions& options, Report& report) {
  Vfs work;
  work.mount(open_confined_folder(folder, report));
  const Vfs base = mount_data(options, report);
  const auto game = std::ranges::find_if(games(), [](const Game* row) { return row->gather != nullptr; });
  return (*game)->gather(work, base, options, report);
}

Bytes prefix_of(std::span<const NewMember> members, Report& report) {
  for (const Game* game : games()) {
    if (game->archive_prefix == nullptr) continue;
    if (Bytes prefix = game->archive_prefix(members, report); !prefix.empty()) return prefix;
  }
  return {};
}

Value pack(const Path& folder, const std::optional<Path>& base, const Path& out, const OpenOptions& options,
           Report& report) {
  if (!std::filesystem::is_directory(folder)) fail(ErrorCode::not_found, "{}: no such folder", folder.string());
  const bool zip = packs_as_zip(base, out);
  const std::vector<NewMember> members =
      options.map.empty() ? folder_members(folder, base, out, report) : members_for_map(folder, options, report);
  if (zip) {
    write_zip(out, base, members);
  } else {
    write_mpq(out, base, members, base ? Bytes() : prefix_of(members, report));
  }
  Value packed = Value::array();
  for (const NewMember& member : members)
    packed.push(Value::object({{"name", member.name}, {"size", member.bytes.size()}}));
  return Value::object({{"output", out.string()}, {"members", std::move(packed)}});
}

}  // namespace

Value pack_archive(const Path& folder, const std::optional<Path>& base, const Path& out, const OpenOptions& options,
                   Report& report) {
  return with_own_errors([&] { return pack(folder, base, out, options, report); });
}

Bytes read_member(const Path& archive, std::string_view member) {
  return with_own_errors([&] { return read_nested_member(archive, member); });
}

Value list_archive(const Path& archive) {
  Value members = Value::array();
  for (const ArchiveEntry& entry : with_own_errors([&] { return open_archive(archive)->list({}); }))
    members.push(Value::object({{"name", entry.name}, {"size", entry.size}}));
  return Value::object({{"archive", archive.string()}, {"members", std::move(members)}});
}

Value find_in_data(std::string_view path, const OpenOptions& options, Report& report) {
  const Vfs data = with_own_errors([&] { return mount_data(options, report); });
  const GamePath member(path);
  std::vector<std::string> holders;
  for (const ArchiveRef& archive : data.archives()) {
    std::string rest = member.text();
    const ArchiveRef innermost = descend(archive, rest, false);
    if (innermost->contains(rest)) holders.push_back(innermost->name());
  }
  if (holders.empty()) {
    fail(ErrorCode::not_found, "{} is in none of the {} archives of the game data{}", member.text(),
         data.archives().size(), options.data.empty() ? "; name some with --data" : "");
  }
  return Value::object(
      {{"path", member.text()}, {"winner", holders[0]}, {"losers", Value::array_of(std::span(holders).subspan(1))}});
}

}  // namespace orogen
