// A zip file as an Archive.
#include "vfs/zip.h"

#include <unordered_map>

#include "vfs/zip_file.h"

namespace orogen {
namespace {

class ZipArchive final : public Archive {
 public:
  template <class... Source>
  explicit ZipArchive(Source&&... source) : file_(std::forward<Source>(source)...) {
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
    return found == index_.end() ? std::nullopt : std::optional(file_.read(found->second));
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
  ZipFile file_;
  std::unordered_map<GamePath, size_t> index_;
  std::vector<const std::pair<const GamePath, size_t>*> order_;
};

}  // namespace

bool is_zip(ByteView head) { return as_text(head).starts_with("PK\3\4") || as_text(head).starts_with("PK\5\6"); }

ArchiveRef open_zip(const Path& path) { return std::make_shared<ZipArchive>(path); }

ArchiveRef open_zip(Bytes bytes, std::string name) {
  return std::make_shared<ZipArchive>(std::move(bytes), std::move(name));
}

}  // namespace orogen
