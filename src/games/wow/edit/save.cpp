#include "games/wow/edit/save.h"

#include <set>

#include "core/output.h"
#include "core/text.h"
#include "games/wow/edit/written.h"

namespace orogen::wow {
namespace {

class Saver {
 public:
  Saver(const Continent& continent, const Path& path, Report& report)
      : continent_(continent),
        files_(continent.files()),
        path_(path),
        report_(report),
        in_place_(files_.came_from(path)),
        folder_(folder_for(path)) {}

  void run() {
    for_each_tile(files_.tiles(), "Saving", report_,
                  [&](size_t, TileId id) { write(changed_tile_files(continent_, id)); });
    if (!written_.empty() && has_distant_copies(files_))
      report_.warn("stale", "the low-detail files of split tiles (_tex1, _obj1, _lod) do not follow an edit");
    write(changed_map_files(continent_, report_));
    if (in_place_) return commit_in_place();
    for (const std::string& ending : files_.endings()) {
      if (!written_.contains(ending)) write(ending, files_.read(ending).value().bytes);
    }
    folder_->commit();
  }

 private:
  [[nodiscard]] std::string name_of(const std::string& ending) const {
    if (ending == (files_.is_lone_tile() ? ".adt" : ".wdt")) return path_.filename().string();
    const std::string name = path_.stem().string();
    return name == files_.name() ? files_.spelling(ending) : name + ending;
  }

  void write(const std::string& ending, ByteView bytes) {
    folder_->write(name_of(ending), bytes);
    const std::lock_guard lock(mutex_);
    written_.insert(ending);
  }

  void write(const FileContents& contents) {
    for (const auto& [ending, bytes] : contents) write(ending, bytes);
  }

  // The disk may hold another version, which an earlier save left there.
  void commit_in_place() {
    std::set<std::string> touched = files_.out_of_step();
    for (const std::string& ending : touched) {
      if (written_.contains(ending)) continue;
      if (const std::optional<File> file = files_.read(ending)) {
        write(ending, file->bytes);
      } else {
        folder_->remove(name_of(ending));
      }
    }
    touched.merge(written_);
    if (!touched.empty()) files_.overwrite(touched, [&] { folder_->commit(); });
  }

  const Continent& continent_;
  const MapFiles& files_;
  const Path& path_;
  Report& report_;
  bool in_place_;
  std::unique_ptr<OutputFolder> folder_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

}  // namespace

std::unique_ptr<OutputFolder> folder_for(const Path& path) {
  const Path folder = normal_path(fs::absolute(path)).parent_path();
  const bool own = equals_ignoring_case(folder.filename().string(), path.stem().string());
  return std::make_unique<OutputFolder>(folder, own ? OutputFolder::Use::own : OutputFolder::Use::shared);
}

void save_continent(const Continent& continent, const Path& given, Report& report) {
  const Path& opened = continent.files().path();
  const bool is_own_folder = !opened.empty() && same_file(given, fs::absolute(opened).parent_path());
  const bool lone = continent.files().is_lone_tile();
  Path path = is_own_folder ? opened : given;
  if (!lone && !path.has_extension() && !fs::is_regular_file(path))
    path /= normal_path(fs::absolute(path) / "").parent_path().filename().string() + ".wdt";
  if (extension_of(path) != (lone ? ".adt" : ".wdt") && !continent.files().came_from(path)) {
    fail(ErrorCode::bad_argument, "{}: {} is saved as a file such as {}", path.string(),
         lone ? "a tile" : "a whole map",
         lone ? continent.files().name() + ".adt" : fmt::format("World/Maps/{0}/{0}.wdt", continent.files().name()));
  }
  Saver(continent, path, report).run();
}

}  // namespace orogen::wow
