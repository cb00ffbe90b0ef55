// Compares the members of two archives, holding one at a time.
#include "compare/diff_parts.h"

namespace orogen {

void list_members(const Archive& before, const Archive& after, std::vector<Change>& changes, Report& report) {
  const auto content = [&](const Archive& archive, const GamePath& name) -> std::optional<size_t> {
    try {
      const std::optional<Bytes> bytes = archive.read(name);
      return bytes ? std::optional(std::hash<std::string_view>()(as_text(*bytes))) : std::nullopt;
    } catch (const Error& error) {
      warn(report, "bad_member", "{}; it is not compared", error.what());
      return 0;
    }
  };
  std::map<GamePath, std::string> names;
  std::vector<GamePath> bookkeeping;  // A folder that was unpacked from an archive may hold these too.
  std::map<size_t, int> unnamed;      // By content, as their numbers mean nothing: how many more the second has.
  for (const auto& [archive, sign] : {std::pair{&before, -1}, {&after, 1}}) {
    for (const ArchiveEntry& entry : archive->list({})) {
      if (entry.kind == ArchiveEntry::Kind::unnamed) {
        unnamed[content(*archive, entry.name).value_or(0)] += sign;
      } else if (entry.kind == ArchiveEntry::Kind::bookkeeping) {
        bookkeeping.emplace_back(entry.name);
      } else if (!entry.name.starts_with('.')) {  // Such as .git.
        names[entry.name] = entry.name;
      }
    }
  }
  for (const GamePath& name : bookkeeping) names.erase(name);
  std::vector<Change> found;
  for (const auto& [name, spelling] : names) {
    const std::optional<size_t> was = content(before, name);
    const std::optional<size_t> now = content(after, name);
    // A name that one archive does not list may be one of its unnamed members.
    if (was && unnamed.contains(*was) && was == now) unnamed[*was] = 0;
    if (was != now)
      found.push_back({"member", fmt::format("{} {}", spelling, !was ? "added" : !now ? "removed" : "changed")});
  }
  size_t others = 0;
  for (const auto& [bytes, more] : unnamed) others += std::abs(more);
  if (others > 0)
    found.push_back({"member", counted(others, "member", "members") + " of unknown name added or removed", others});
  list_some(std::move(found), "members", changes);
}

}  // namespace orogen
