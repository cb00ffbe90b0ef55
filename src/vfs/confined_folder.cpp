#include "vfs/confined_folder.h"

namespace orogen {
namespace {

class ConfinedFolder final : public Archive {
 public:
  ConfinedFolder(const Path& folder, Report& report)
      : folder_(folder), root_(fs::canonical(folder)), name_(folder.string()) {
    std::vector<Path> entered{root_};
    add_files({}, entered, report);
    std::ranges::sort(entries_, {}, &ArchiveEntry::name);
    for (size_t i = 0; i < entries_.size(); ++i) numbers_.emplace(entries_[i].name, i);
  }

  [[nodiscard]] const std::string& name() const override { return name_; }
  [[nodiscard]] bool contains(const GamePath& path) const override { return numbers_.contains(path); }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    if (!contains(path)) return std::nullopt;
    const ArchiveEntry& entry = entries_[numbers_.at(path)];
    if (entry.size > max_member_size) {
      fail(ErrorCode::limit, "{}: {} bytes is past the limit of 1 GiB for an archive member",
           (folder_ / entry.name).string(), entry.size);
    }
    return read_file(folder_ / entry.name);
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::vector<ArchiveEntry> found;
    std::ranges::copy_if(entries_, std::back_inserter(found),
                         [&](const ArchiveEntry& entry) { return is_under(entry.name, folder); });
    return found;
  }

 private:
  // `entered` holds the real folders on the way here, to which a link must not lead back.
  void add_files(const Path& inner, std::vector<Path>& entered, Report& report) {
    check_readable_folder(folder_ / inner);
    for (const auto& entry : fs::directory_iterator(folder_ / inner)) {
      const Path name = inner / entry.path().filename();
      if (name.filename().string().starts_with('.')) continue;
      std::error_code broken;
      const Path real = fs::canonical(entry.path(), broken);
      if (broken || *real.lexically_relative(root_).begin() == "..") {
        warn(report, "outside_link", "{}: links to {}, and is left out", entry.path().string(),
             broken ? "nothing" : "something outside the folder");
      } else if (entry.is_regular_file()) {
        entries_.push_back({name.generic_string(), entry.file_size()});
      } else if (entry.is_directory() && std::ranges::find(entered, real) == entered.end()) {
        entered.push_back(real);
        add_files(name, entered, report);
        entered.pop_back();
      }
    }
  }

  Path folder_;
  Path root_;
  std::string name_;
  std::vector<ArchiveEntry> entries_;
  std::map<GamePath, size_t> numbers_;
};

}  // namespace

ArchiveRef open_confined_folder(const Path& folder, Report& report) {
  return std::make_shared<ConfinedFolder>(folder, report);
}

}  // namespace orogen
