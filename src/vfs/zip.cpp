// A zip file as an Archive.
#include "vfs/zip.h"

#include <unordered_map>

#include "vfs/zip_file.h"

namespace orogen {
namespace {

class ZipArchive final : public Archive {
 public:
  explicit ZipArchive(ByteSource source) : file_(std::move(source)) {
    index_.reserve(file_.members().size());
    for (size_t i = 0; i < file_.members().size(); ++i) {
      const std::string& stored = file_.members()[i].name;
      if (stored.empty() || stored.back() == '/' || stored.back() == '\\') continue;
      // Of two entries with one name, the engines read the later.
      order_.push_back(&*index_.insert_or_assign(GamePath(stored), i).first);
    }
  }

  [[nodiscard]] const std::string& name() const override { return file_.name(); }
  [[nodiscard]] bool contains(const GamePath& path) const override { return index_.contains(path); }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    const auto found = index_.find(path);
    return found == index_.end() ? std::nullopt : std::optional(file_.read(followed(found->second)));
  }

  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::vector<ArchiveEntry> entries;
    std::vector<bool> listed(file_.members().size());
    for (const auto* entry : order_) {
      if (!is_under(entry->first, folder) || listed[entry->second]) continue;
      listed[entry->second] = true;
      entries.push_back({file_.members()[entry->second].name, file_.members()[entry->second].size});
    }
    return entries;
  }

 private:
  // DarkPlaces and Dæmon keep one copy of equal files, and symbolic links to it.
  [[nodiscard]] size_t followed(size_t index) const {
    constexpr int most_links = 16;
    for (int links = 0; file_.members()[index].is_link; ++links) {
      const std::string& link = file_.members()[index].name;
      if (links == most_links) fail(ErrorCode::bad_file, "{}/{}: the links lead in a circle", name(), link);
      const GamePath target(fmt::format("{}/../{}", link, as_text(file_.read(index))));
      const auto found = index_.find(target);
      if (found == index_.end())
        fail(ErrorCode::bad_file, "{}/{}: it links to {:.260}, which the archive lacks", name(), link, target.text());
      index = found->second;
    }
    return index;
  }

  ZipFile file_;
  std::unordered_map<GamePath, size_t> index_;
  std::vector<const std::pair<const GamePath, size_t>*> order_;
};

}  // namespace

bool is_zip(ByteView head) { return as_text(head).starts_with("PK\3\4") || as_text(head).starts_with("PK\5\6"); }

ArchiveRef open_zip(const Path& path) { return std::make_shared<ZipArchive>(ByteSource(path)); }

ArchiveRef open_zip(Bytes bytes, std::string name) {
  return std::make_shared<ZipArchive>(ByteSource(std::move(bytes), std::move(name)));
}

}  // namespace orogen
