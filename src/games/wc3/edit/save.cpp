#include "games/wc3/edit/save.h"

#include "core/output.h"
#include "core/parallel.h"
#include "core/text.h"
#include "games/wc3/edit/carry.h"
#include "games/wc3/edit/leavers.h"
#include "games/wc3/edit/minimap.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/edit/script_update.h"
#include "games/wc3/faults.h"
#include "games/wc3/formats/regions.h"
#include "image/blp.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

std::optional<Bytes> placements_member(const Version& version, std::string_view name) {
  const bool of_units = name == member::units;
  Placements placements = placements_of(version, of_units ? List::units : List::doodads);
  placements.layout = of_units ? version.members->unit_layout : version.members->doodad_layout;
  if (version.follower(name) == nullptr && placements.placed.empty() && placements.special.empty()) return std::nullopt;
  return of_units ? write_units(placements) : write_doodads(placements);
}

Bytes followed_bake(std::string_view name, const Follower& follower, const Contents& now, Report& report) {
  const Bytes& old = follower.file->bytes;
  const Carry carry(follower, now.ground);
  if (carry.is_still && now.ground.changed_since(carry.before).empty() && fates_since(follower, now).empty())
    return old;
  if (name == member::shadows) return followed_shadows(follower, now, report).bytes;
  if (name == member::minimap) {
    const std::optional<Image> minimap = followed_minimap(follower, now);
    // Each edit adds its JPEG's rounding to that of the last. A finer one would be much of a small map's size.
    const bool is_small = now.ground.land.cells().vertex_count() < 65 * 65;
    return minimap ? encode_blp1(*minimap, is_small ? 90 : 95) : old;
  }
  const Samples pathing = followed_pathing(follower, now);
  Bytes bytes = write_pathing(pathing);
  std::copy_n(old.begin(), 8, bytes.begin());  // Its version.
  if (carry.is_still) bytes.insert(bytes.end(), old.begin() + std::ssize(bytes), old.end());
  return bytes;
}

Bytes followed_member(std::string_view name, const Follower& follower, const Version& now, Report& report) {
  const File& file = *follower.file;
  if (name == member::info)
    return w3i_without(patched_w3i(file.bytes, file.name, *now.info), file.name, leavers_of(now));
  if (name == member::icons) return followed_icons(follower, now, leavers_of(now).empty());
  if (name == member::regions || name == member::cameras) {
    if (follower.motion == Motion()) return file.bytes;
    return (name == member::regions ? moved_regions : moved_cameras)(file.bytes, file.name, follower.motion);
  }
  if (std::ranges::count(member::scripts, name) > 0) {
    const std::string script = followed_script(name, follower, now, report);
    return to_bytes(now.info ? script_without(name, script, now.info->players, leavers_of(now)) : script);
  }
  return followed_bake(name, follower, now, report);
}

struct MemberChanges {
  std::vector<NewMember> written;
  std::vector<std::string> removed;
};

// What `source` needs to become the version. An earlier save may have made it another version of the map.
MemberChanges changes_to(const Archive& source, const Version& version, Report& report) {
  const Document& document = *version.document;
  std::vector<std::pair<std::string, std::optional<Bytes>>> wanted;
  for (const std::string_view name : worked_out_names()) {
    const Follower* follower = version.follower(name);
    const bool is_damaged = follower != nullptr ? !follower->file : document.damage.contains(name);
    if (!is_damaged) wanted.emplace_back(name, std::nullopt);
  }
  parallel_for(wanted.size(), [&](size_t i) { wanted[i].second = member_of(version, wanted[i].first, report); });
  for (const auto& [path, taken] : version.members->taken) wanted.emplace_back(taken.name, taken.bytes);
  for (const GamePath& path : version.members->dropped) wanted.emplace_back(path.text(), std::nullopt);
  for (const auto& [path, bytes] : document.overwritten) {
    const auto is_it = [&](const auto& member) { return GamePath(member.first) == path; };
    if (std::ranges::none_of(wanted, is_it)) wanted.emplace_back(path.text(), bytes);
  }
  MemberChanges changes;
  for (auto& [name, bytes] : wanted) {
    if (!bytes && source.contains(name)) changes.removed.push_back(name);
    if (bytes && source.read(name) != bytes) changes.written.push_back({name, std::move(*bytes)});
  }
  return changes;
}

// So that the other versions can still be saved whole.
void remember_overwritten(const Document& document, const Archive& source, const MemberChanges& changes) {
  const auto remember = [&](const GamePath& name) {
    if (!is_worked_out(name) && !document.overwritten.contains(name)) document.overwritten[name] = source.read(name);
  };
  for (const NewMember& member : changes.written) remember(member.name);
  for (const std::string& name : changes.removed) remember(name);
}

void save_folder(const Archive& source, const Path& from, const Path& path, const MemberChanges& changes) {
  std::map<GamePath, std::string> spelled;
  for (const ArchiveEntry& entry : source.list({})) spelled.emplace(entry.name, entry.name);
  const auto is_removed = [&](const GamePath& name) {
    return std::ranges::any_of(changes.removed, [&](const std::string& removed) { return GamePath(removed) == name; });
  };
  OutputFolder folder(path, OutputFolder::Use::own);
  if (!same_file(from, path)) {
    for (const auto& [name, file] : spelled) {
      if (!is_removed(name)) folder.write(file, read_file(from / file));
    }
  }
  for (const NewMember& change : changes.written) {
    std::string name = change.name;
    std::ranges::replace(name, '\\', '/');
    // A name from another archive may try to lead out of the folder; its folded form cannot.
    const bool is_tidy = equals_ignoring_case(name, GamePath(name).text());
    folder.write(spelled.contains(name) ? spelled[name] : is_tidy ? name : GamePath(name).text(), change.bytes);
  }
  folder.commit();
  for (const std::string& name : changes.removed) fs::remove(path / spelled.at(name));
}

void check_target(const Document& document, const Path& path) {
  if (document.form == Form::draft) {
    fail(ErrorCode::unsupported, "{}: a new map has no form of its own to be saved in yet; convert it", path.string());
  }
  if (document.form == Form::nested) {
    fail(ErrorCode::unsupported, "{}: a map inside another archive cannot be saved; take it out with `archive cat`",
         document.archive->name());
  }
  const std::string ending = extension_of(path);
  const bool alone = document.form == Form::terrain_file;
  if (!same_file(path, document.path) && (alone ? ending == ".w3x" || ending == ".w3m" : ending == ".w3e")) {
    fail(ErrorCode::bad_argument, "{}: {} is {}, and is saved as one; `orogen convert` makes a {} of it", path.string(),
         document.path.string(), alone ? "a terrain file" : "a whole map", ending);
  }
}

}  // namespace

std::vector<std::string_view> worked_out_names() {
  std::vector<std::string_view> names{member::doodads, member::shadows, member::terrain, member::pathing,
                                      member::minimap, member::units,   member::info,    member::icons,
                                      member::regions, member::cameras};
  names.insert(names.end(), member::scripts.begin(), member::scripts.end());
  return names;
}

bool is_worked_out(const GamePath& name) {
  return std::ranges::any_of(worked_out_names(), [&](std::string_view own) { return GamePath(own) == name; });
}

std::optional<Bytes> member_of(const Version& version, std::string_view name, Report& report) {
  if (name == member::terrain) return write_w3e(version.ground.land.to_w3e());
  if (name == member::doodads || name == member::units) return placements_member(version, name);
  const Follower* follower = version.follower(name);
  if (follower != nullptr && follower->file) {
    try {
      return followed_member(name, *follower, version, report);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) throw;
      warn(report, "bad_side_file", "{}; it is left as it is", error.what());
      return follower->file->bytes;
    }
  }
  if (is_worked_out(name) || version.members->dropped.contains(name)) return std::nullopt;
  const auto taken = version.members->taken.find(name);
  return taken != version.members->taken.end() ? taken->second.bytes : version.document->original(name);
}

void save_version(const Version& version, const Path& path, Report& report) {
  const Document& document = *version.document;
  check_target(document, path);
  warn_of_new_faults(version, *document.opened, report);
  for (const size_t leaver : leavers_of(version)) {
    warn(report, "player_removed", "player {} has no start location any more, and so left the map",
         int64_t{version.info->players[leaver].number} + 1);
  }
  if (document.form == Form::terrain_file) {
    write_file(path, write_w3e(version.ground.land.to_w3e()));
    return;
  }
  const std::scoped_lock lock(document.overwriting);
  const ArchiveRef source = document.form == Form::folder ? open_folder(document.path) : open_mpq(document.path);
  const MemberChanges changes = changes_to(*source, version, report);
  if (same_file(path, document.path)) remember_overwritten(document, *source, changes);
  if (document.form == Form::folder) {
    save_folder(*source, document.path, path, changes);
  } else {
    write_mpq(path, document.path, changes.written, {}, changes.removed);
  }
}

}  // namespace orogen::wc3
