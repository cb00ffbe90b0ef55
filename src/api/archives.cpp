#include "orogen/archives.h"

#include "core/edit_lock.h"
#include "core/run_guards.h"
#include "core/text.h"
#include "vfs/confined_folder.h"
#include "vfs/mpq.h"
#include "vfs/packing.h"
#include "vfs/zip.h"
#include "world/contract.h"
#include "world/data.h"
#include "world/games.h"

namespace orogen {
namespace {

bool packs_as_zip(const std::optional<Path>& base, const Path& out) {
  const std::string extension = extension_of(out);
  const bool named_zip = extension == ".pk3" || extension == ".dpk" || extension == ".zip";
  const bool named_mpq = extension == ".mpq" || extension == ".w3x" || extension == ".w3m" || extension == ".w3n";
  if (!base) {
    if (named_zip || named_mpq) return named_zip;
    fail(ErrorCode::bad_argument, "{}: an archive ends in .mpq, .w3x, .w3m, .w3n, .pk3, .dpk or .zip", out.string());
  }
  const bool zip = is_zip(read_file_head(*base, 4));
  if (!zip && !is_mpq(*base)) fail(ErrorCode::bad_file, "{}: neither an MPQ nor a PK3 archive", base->string());
  if ((zip ? named_mpq : named_zip) && !same_file(*base, out)) {
    fail(ErrorCode::bad_argument, "{}: it must be {}, as {} is", out.string(), zip ? "a PK3" : "an MPQ",
         base->string());
  }
  return zip;
}

// A game looks for its files under the name of a top folder, so that name stays when such a folder is packed itself.
std::string top_folder_of(const Path& folder, const Path& out, bool zip) {
  using Names = std::vector<std::string_view>;
  const Names tops = zip ? Names{"maps", "scripts", "textures", "levelshots"}
                         : Names{"world", "dbfilesclient", "tileset", "interface"};
  const auto is_inside = [&](std::string_view name) { return find_ignoring_case(folder, name).has_value(); };
  const bool is_map = !zip && (extension_of(out) != ".mpq" || is_inside("war3map.w3e"));
  if (is_map || std::ranges::any_of(tops, is_inside)) return "";
  std::string way;
  for (Path rest = normal_path(fs::absolute(folder) / "").parent_path(); rest.has_relative_path();
       rest = rest.parent_path()) {
    const bool is_top = way.empty() && std::ranges::count(tops, to_lower(rest.filename().string())) > 0;
    way.insert(0, rest.filename().string() + "/");
    if (is_top || (!zip && to_lower(way).starts_with("world/maps/"))) return way;
  }
  return "";
}

std::vector<PendingMember> folder_members(const Path& folder, const std::optional<Path>& base, const Path& out,
                                          const std::string& top, Report& report) {
  std::vector<PendingMember> members;
  std::map<GamePath, std::string> spellings;
  const ArchiveRef files = open_confined_folder(folder, report);
  for (const ArchiveEntry& entry : files->list({})) {
    if (same_file(folder / entry.name, out) || (base && same_file(folder / entry.name, *base))) continue;
    if (const auto [other, is_new] = spellings.emplace(entry.name, entry.name); !is_new) {
      fail(ErrorCode::bad_argument, "{}: {} and {} are one name to the games", folder.string(), other->second,
           entry.name);
    }
    members.push_back({top + entry.name, entry.size, [files, name = entry.name] { return files->read(name).value(); }});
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

Bytes prefix_of(std::span<const PendingMember> all, Report& report) {
  std::vector<NewMember> members;  // Those that say what a map is called.
  for (const PendingMember& member : all) {
    const GamePath name(member.name);
    if (name == "war3map.w3i" || name == "war3map.wts") members.push_back({member.name, member.read()});
  }
  for (const Game* game : games()) {
    if (game->archive_prefix == nullptr) continue;
    if (Bytes prefix = game->archive_prefix(members, report); !prefix.empty()) return prefix;
  }
  return {};
}

Value pack(const Path& folder, const std::optional<Path>& base, const Path& out, const OpenOptions& options,
           Report& report) {
  if (!fs::is_directory(folder)) fail(ErrorCode::not_found, "{}: no such folder", folder.string());
  const bool zip = packs_as_zip(base, out);
  const EditLock lock(out, report);
  const std::vector<NewMember> gathered =
      options.map.empty() ? std::vector<NewMember>() : members_for_map(folder, options, report);
  const std::vector<PendingMember> members =
      options.map.empty() ? folder_members(folder, base, out, top_folder_of(folder, out, zip), report)
                          : pending_members(gathered);
  std::optional<InPlace> in_place;
  if (base && same_file(*base, out)) in_place.emplace();
  if (zip) {
    pack_zip(out, base, members, report);
  } else {
    pack_mpq(out, base, members, base ? Bytes() : prefix_of(members, report), {}, report);
  }
  Value packed = Value::array();
  for (const PendingMember& member : members)
    packed.push(Value::object({{"name", member.name}, {"size", member.size}}));
  return Value::object({{"output", out.string()}, {"members", std::move(packed)}});
}

std::vector<std::string> holders_of(const GamePath& member, const Vfs& data) {
  std::vector<std::string> holders;
  for (const ArchiveRef& archive : data.archives()) {
    std::string rest = member.text();
    const ArchiveRef innermost = descend(archive, rest, false);
    if (innermost->contains(rest)) holders.push_back(innermost->name());
  }
  return holders;
}

// Shaders and maps name an image with no ending, or with one that the games take for any other.
std::vector<GamePath> spellings_of(const GamePath& path) {
  constexpr std::array endings{".tga", ".jpg", ".jpeg", ".png", ".pcx", ".bmp", ".webp", ".ktx", ".dds", ".blp"};
  const bool has_ending = std::ranges::count(endings, path.extension()) > 0;
  const std::string stem = has_ending ? path.with_extension("").text() : path.text();
  std::vector<GamePath> spellings{path};
  for (const char* ending : endings) spellings.emplace_back(stem + ending);
  spellings.emplace_back("dds/" + stem + ".dds");
  return spellings;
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
  for (const GamePath& member : spellings_of(path)) {
    const std::vector<std::string> holders = holders_of(member, data);
    if (holders.empty()) continue;
    return Value::object(
        {{"path", member.text()}, {"winner", holders[0]}, {"losers", Value::array_of(std::span(holders).subspan(1))}});
  }
  fail(ErrorCode::not_found, "{} is in none of the {} archives of the game data{}", GamePath(path).text(),
       data.archives().size(), options.data.empty() ? "; name some with --data" : "");
}

}  // namespace orogen
