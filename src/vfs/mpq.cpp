// An MPQ as an Archive: from names to blocks and back.
#include "vfs/mpq.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "core/text.h"
#include "vfs/mpq_member.h"

namespace orogen {
namespace {

// An MPQ stores only hashes of names. These are tried, so that an archive without a list still shows its usual members.
constexpr std::string_view usual_mpq_members =
    "(listfile) (attributes) (signature) war3map.w3e war3map.w3i war3map.doo war3mapUnits.doo war3map.wpm war3map.shd "
    "war3map.j scripts\\war3map.j war3map.lua war3map.wts war3map.wtg war3map.wct war3map.w3r war3map.w3c war3map.w3s "
    "war3map.mmp war3map.imp war3map.w3u war3map.w3t war3map.w3a war3map.w3b war3map.w3d war3map.w3h war3map.w3q "
    "war3mapMap.blp war3mapPreview.tga war3mapMisc.txt war3mapSkin.txt war3mapExtra.txt";

// The block that a made-up name stands for.
std::optional<uint32_t> number_in_name(const GamePath& name) {
  const std::string_view text = name.text();
  if (!text.starts_with("file") || text.find_first_not_of("0123456789", 4) != 12 || text[12] != '.')
    return std::nullopt;
  return static_cast<uint32_t>(parse_integer(text.substr(4, 8)).value_or(0));
}

class MpqArchive final : public Archive {
 public:
  explicit MpqArchive(ByteSource source) : source_(std::move(source)), tables_(source_) {}

  [[nodiscard]] const std::string& name() const override { return source_.name(); }
  [[nodiscard]] bool contains(const GamePath& path) const override { return find(path).has_value(); }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    const std::optional<Member> member = find(path);
    if (!member) return std::nullopt;
    return mpq::read_member(source_, tables_.layout(), tables_.block(member->block), member->name, member->is_named);
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::call_once(listing_, [&] { read_listing(); });
    std::vector<ArchiveEntry> entries;
    for (const Member& member : members_) {
      if (is_under(member.name, folder))
        entries.push_back({member.name, tables_.block(member.block).size, kind_of_mpq_member(member.name)});
    }
    return entries;
  }

 private:
  struct Member {
    uint32_t block = 0;
    std::string name;
    bool is_named = true;
  };

  [[nodiscard]] std::optional<Member> find(const GamePath& path) const {
    if (path.text().empty()) return std::nullopt;
    std::string name = path.with_backslashes();
    if (const auto block = tables_.find(name)) return Member{*block, std::move(name)};
    // Some tools store forward slashes, which hash differently.
    if (const auto block = name == path.text() ? std::nullopt : tables_.find(path.text()))
      return Member{*block, path.text()};
    if (const auto block = number_in_name(path); block && tables_.holds_member(*block))
      return Member{*block, std::move(name), false};
    if (!is_listed_) return std::nullopt;
    const auto odd = oddly_spelled_.find(path);
    return odd == oddly_spelled_.end() ? std::nullopt : std::optional(odd->second);
  }

  [[nodiscard]] std::string listed_names() const {
    try {
      return std::string(as_text(read("(listfile)").value_or(Bytes())));
    } catch (const Error&) {
      return {};  // Protected maps damage the list on purpose.
    }
  }

  void read_listing() const {
    std::unordered_set<uint64_t> tried;
    std::unordered_set<uint32_t> listed;
    const auto add = [&](std::string_view name) {
      if (name.empty() || !tried.insert(mpq::Tables::name_check(name)).second) return;
      const std::optional<uint32_t> block = tables_.find(name);
      if (!block) return;
      members_.push_back({*block, std::string(name)});
      listed.insert(*block);
      if (!find(name)) oddly_spelled_[name] = members_.back();
    };
    const std::string names = listed_names();
    for (size_t start = 0, end = 0; start < names.size(); start = end + 1) {
      end = std::min(names.find_first_of("\r\n", start), names.size());
      const std::string_view line = std::string_view(names).substr(start, end - start);
      add(line);
      if (line.find(';') != std::string_view::npos) std::ranges::for_each(split(line, ';'), add);
    }
    std::ranges::for_each(split(usual_mpq_members, ' '), add);
    for (const mpq::Tables::Slot& slot : tables_.slots()) {
      if (!tried.contains(slot.name) && listed.insert(slot.block).second)
        members_.push_back({slot.block, fmt::format("File{:08}.xxx", slot.block), false});
    }
    std::ranges::stable_sort(members_, {}, &Member::block);
    is_listed_ = true;
  }

  ByteSource source_;
  mpq::Tables tables_;
  mutable std::once_flag listing_;
  mutable std::atomic<bool> is_listed_ = false;
  mutable std::vector<Member> members_;
  mutable std::unordered_map<GamePath, Member> oddly_spelled_;  // Listed with mixed slashes or with "..".
};

}  // namespace

bool is_mpq(const Path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  for (const size_t reach : {size_t{4096}, size_t{1} << 20}) {
    const Bytes head = read_file_head(path, reach);
    for (size_t offset = 0; offset < head.size(); offset += 512) {
      const std::string_view tag = as_text(head).substr(offset, 4);
      if (tag == "MPQ\x1a" || tag == "MPQ\x1b") return true;
    }
  }
  return false;
}

ArchiveRef open_mpq(const Path& path) { return std::make_shared<MpqArchive>(ByteSource(path)); }

ArchiveRef open_mpq(Bytes bytes, std::string name) {
  return std::make_shared<MpqArchive>(ByteSource(std::move(bytes), std::move(name)));
}

ArchiveEntry::Kind kind_of_mpq_member(const GamePath& name) {
  if (name == "(listfile)" || name == "(attributes)" || name == "(signature)") return ArchiveEntry::Kind::bookkeeping;
  return number_in_name(name) ? ArchiveEntry::Kind::unnamed : ArchiveEntry::Kind::named;
}

void mount_mpq_or_folder(const Path& path, Vfs& data, Report& report) {
  try {
    data.mount(fs::is_directory(path) ? open_folder(path) : open_mpq(path));
  } catch (const Error& error) {
    warn(report, "bad_archive", "{}; it is left out", error.what());
  }
}

}  // namespace orogen
