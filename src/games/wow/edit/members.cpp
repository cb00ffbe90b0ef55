#include "games/wow/edit/members.h"

#include "games/wow/edit/written.h"

namespace orogen::wow {
namespace {

class MapMembers final : public Archive {
 public:
  explicit MapMembers(Continent continent) : continent_(std::move(continent)), endings_(continent_.files().endings()) {}

  [[nodiscard]] const std::string& name() const override { return continent_.files().name(); }
  [[nodiscard]] bool contains(const GamePath& path) const override {
    return path.text().starts_with(prefix) && std::ranges::binary_search(endings_, path.text().substr(prefix.size()));
  }

  [[nodiscard]] std::optional<Bytes> read(const GamePath& path) const override {
    if (!contains(path)) return std::nullopt;
    const std::string ending = path.text().substr(prefix.size());
    Report quiet;
    FileContents changed;
    if (ending == ".wdt" || ending == ".wdl") changed = changed_map_files(continent_, quiet);
    for (const TileId id : continent_.files().tiles()) {
      const std::string stem = continent_.files().stem(id);
      if (ending == stem + ".adt" || ending.starts_with(stem + "_")) changed = changed_tile_files(continent_, id);
    }
    if (changed.contains(ending)) return std::move(changed[ending]);
    return continent_.files().read(ending).value().bytes;
  }

  // Sizes are left out, since learning them would mean reading the whole map.
  [[nodiscard]] std::vector<ArchiveEntry> list(const GamePath& folder) const override {
    std::vector<ArchiveEntry> entries;
    for (const std::string& ending : endings_) {
      if (folder.text().empty()) entries.push_back({std::string(prefix) + ending});
    }
    return entries;
  }

 private:
  static constexpr std::string_view prefix = "*";
  Continent continent_;
  std::vector<std::string> endings_;
};

}  // namespace

ArchiveRef members_of(const Continent& continent) { return std::make_shared<MapMembers>(continent); }

}  // namespace orogen::wow
