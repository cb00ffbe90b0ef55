// The archives that need no file format: folders, and members held in memory.
#include "vfs/archive.h"

#include <algorithm>
#include <mutex>

#include "core/text.h"

namespace orogen {
namespace {

class FolderArchive final : public Archive {
 public:
  explicit FolderArchive(Path root) : root_(std::move(root)), name_(root_.string()) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] bool contains(const GamePath& path) const override { return locate_file(path).has_value(); }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    const std::optional<Path> file = locate_file(path);
    return file ? std::optional(read_file(*file)) : std::nullopt;
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::vector<ArchiveEntry> entries;
    std::error_code ignored;
    for (const Path& start : locate(folder)) {
      for (const auto& entry :
           fs::recursive_directory_iterator(start, fs::directory_options::skip_permission_denied, ignored)) {
        if (!entry.is_regular_file(ignored)) continue;
        entries.push_back({entry.path().lexically_relative(root_).generic_string(), entry.file_size(ignored)});
      }
    }
    std::ranges::sort(entries, {}, &ArchiveEntry::name);
    return entries;
  }

  [[nodiscard]] std::optional<Path> file_holding(const GamePath& path) const override { return locate_file(path); }

 private:
  using Listing = std::multimap<std::string, Path, std::less<>>;

  const Listing& listing_of(const Path& folder) const {
    const auto [listing, is_new] = listings_.try_emplace(folder.string());
    if (is_new) {
      std::error_code not_a_folder;
      for (const auto& entry : fs::directory_iterator(folder, not_a_folder)) {
        listing->second.emplace(to_lower(entry.path().filename().string()), entry.path());
      }
    }
    return listing->second;
  }

  // Several, because files unpacked on Linux often end up in both `Textures` and `textures`.
  std::vector<Path> locate(const GamePath& path) const {
    std::vector<Path> found{root_};
    if (path.text().empty()) return found;
    const std::lock_guard lock(mutex_);
    for (const std::string_view part : split(path.text(), '/')) {
      std::vector<Path> inside;
      for (const Path& folder : found) {
        const auto [first, last] = listing_of(folder).equal_range(part);
        for (auto entry = first; entry != last; ++entry) inside.push_back(entry->second);
      }
      found = std::move(inside);
    }
    std::ranges::sort(found);
    return found;
  }

  std::optional<Path> locate_file(const GamePath& path) const {
    std::error_code ignored;
    for (const Path& found : locate(path)) {
      if (fs::is_regular_file(found, ignored)) return found;
    }
    return std::nullopt;
  }

  Path root_;
  std::string name_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Listing> listings_;
};

class MemoryArchive final : public Archive {
 public:
  MemoryArchive(std::string name, std::map<GamePath, Bytes> members)
      : name_(std::move(name)), members_(std::move(members)) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] bool contains(const GamePath& path) const override { return members_.contains(path); }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    const auto found = members_.find(path);
    return found == members_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::vector<ArchiveEntry> entries;
    for (const auto& [path, bytes] : members_) {
      if (is_under(path, folder)) entries.push_back({path.text(), bytes.size()});
    }
    return entries;
  }

 private:
  std::string name_;
  std::map<GamePath, Bytes> members_;
};

}  // namespace

std::optional<Path> Archive::file_holding(const GamePath& /*path*/) const {
  std::error_code ignored;
  return fs::is_regular_file(name(), ignored) ? std::optional<Path>(name()) : std::nullopt;
}

ArchiveRef open_folder(const Path& folder) { return std::make_shared<FolderArchive>(folder.empty() ? "." : folder); }

ArchiveRef memory_archive(std::string name, std::map<GamePath, Bytes> members) {
  return std::make_shared<MemoryArchive>(std::move(name), std::move(members));
}

bool is_under(const GamePath& path, const GamePath& folder) {
  const std::string& prefix = folder.text();
  return prefix.empty() || (path.text().starts_with(prefix) && path.text()[prefix.size()] == '/');
}

}  // namespace orogen
