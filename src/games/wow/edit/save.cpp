#include "games/wow/edit/save.h"

#include <set>

#include "core/output.h"
#include "core/text.h"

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
        folder_(folder_for(path)),
        wdl_(files_.read_wdl(report)) {}

  void run() {
    continent_.for_each_tile("Saving", report_, [&](size_t, TileId id) { save_tile(id); });
    if (wdl_ && total_.changed) write(".wdl", wdl_->bytes());
    for (const std::string& ending : in_place_ ? std::vector<std::string>() : files_.endings()) {
      if (!written_.contains(ending)) write(ending, files_.read(ending).value().bytes);
    }
    if (!in_place_) {
      folder_->commit();
    } else if (total_.changed) {
      continent_.overwrite([&] { folder_->commit(); });
    }
    if (total_.clamped > 0) {
      warn(report_, "clamped", "{} vertices were clamped to {} yards from sea level; --z-scale {:.3g} would fit",
           total_.clamped, height_limit, 0.99 * height_limit / total_.extreme);
    }
  }

 private:
  void write(const std::string& ending, ByteView bytes) {
    const bool is_main = ending == (files_.is_lone_tile() ? ".adt" : ".wdt");
    const std::string name = path_.stem().string();
    folder_->write(is_main                 ? path_.filename().string()
                   : name == files_.name() ? files_.spelling(ending)
                                           : name + ending,
                   bytes);
    const std::lock_guard lock(mutex_);
    written_.insert(ending);
  }

  void save_tile(TileId id) {
    ReshapeResult result;
    const TileFiles edited = continent_.edited_files(id, report_, &result);
    if (result.changed || !in_place_) {
      write(files_.stem(id) + ".adt", edited.root.bytes);
      if (edited.objects) write(files_.stem(id) + "_obj0.adt", edited.objects->bytes);
    }
    if (!result.changed) return;
    const HorizonHeights horizon = horizon_of(read_adt(edited, Detail::heights));
    const std::lock_guard lock(mutex_);
    if (wdl_) wdl_->set_heights(id, horizon);
    total_ = {true, total_.clamped + result.clamped, std::max(total_.extreme, result.extreme)};
  }

  const Continent& continent_;
  const MapFiles& files_;
  const Path& path_;
  Report& report_;
  bool in_place_;
  std::unique_ptr<OutputFolder> folder_;
  std::mutex mutex_;
  std::optional<Wdl> wdl_;
  std::set<std::string> written_;
  ReshapeResult total_;
};

}  // namespace

std::unique_ptr<OutputFolder> folder_for(const Path& path) {
  const Path folder = std::filesystem::absolute(path).lexically_normal().parent_path();
  const bool own = equals_ignoring_case(folder.filename().string(), path.stem().string());
  return std::make_unique<OutputFolder>(folder, own ? OutputFolder::Use::own : OutputFolder::Use::shared);
}

void save_continent(const Continent& continent, const Path& given, Report& report) {
  const Path& opened = continent.files().path();
  const bool is_own_folder = !opened.empty() && same_file(given, std::filesystem::absolute(opened).parent_path());
  const bool lone = continent.files().is_lone_tile();
  Path path = is_own_folder ? opened : given;
  if (!lone && !path.has_extension() && !std::filesystem::is_regular_file(path))
    path /= (std::filesystem::absolute(path) / "").lexically_normal().parent_path().filename().string() + ".wdt";
  if (extension_of(path) != (lone ? ".adt" : ".wdt") && !continent.files().came_from(path)) {
    fail(ErrorCode::bad_argument, "{}: {} is saved as a file such as {}", path.string(),
         lone ? "a tile" : "a whole map",
         lone ? continent.files().name() + ".adt" : fmt::format("World/Maps/{0}/{0}.wdt", continent.files().name()));
  }
  Saver(continent, path, report).run();
}

}  // namespace orogen::wow
