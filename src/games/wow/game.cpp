#include "games/wow/game.h"

#include "core/text.h"
#include "games/wow/check.h"
#include "games/wow/create/create.h"
#include "games/wow/edit/members.h"
#include "games/wow/edit/save.h"
#include "games/wow/formats/client.h"
#include "games/wow/formats/sections.h"
#include "games/wow/inventory.h"
#include "games/wow/scene/scene.h"
#include "games/wow/surfaces.h"
#include "games/wow/terrain.h"

namespace orogen::wow {
namespace {

class WowMap final : public Map {
 public:
  explicit WowMap(Continent continent) : continent_(std::move(continent)), sampler_(continent_) {}

  [[nodiscard]] GridSize cells() const override { return continent_.cells(); }
  [[nodiscard]] std::vector<Path> files() const override { return continent_.files().paths(); }
  [[nodiscard]] GridFrame frame() const override { return continent_.frame(); }
  [[nodiscard]] MapInfo info(Report& report) const override { return describe(continent_, report); }
  [[nodiscard]] Terrain sample(const GridWindow& window, Report& report) const override {
    return sampler_.sample(window, report);
  }
  [[nodiscard]] Probe probe(DVec2 at, std::optional<double> below_z, Report& report) const override {
    return sampler_.probe(at, below_z, report);
  }
  [[nodiscard]] SceneRef scene(Report& report) const override { return continent_scene(continent_, report); }
  [[nodiscard]] MapRef reshaped(HeightRuleRef rule, Report& /*report*/) const override {
    return std::make_shared<WowMap>(continent_.with(std::move(rule)));
  }
  void save(const Path& path, Report& report) const override { save_continent(continent_, path, report); }
  [[nodiscard]] std::vector<Finding> check(Report& report) const override {
    return check_continent(continent_, report);
  }
  [[nodiscard]] std::vector<Object> objects_in(const Extent& /*extent*/, Report& report) const override {
    return placed_objects(continent_, report);
  }
  void find_fine_changes(const Map& before, const FineChangeSink& found, Report& report) const override {
    find_moved_centres(dynamic_cast<const WowMap&>(before).continent_, continent_, found, report);
  }
  [[nodiscard]] ArchiveRef container() const override { return members_of(continent_); }

  [[nodiscard]] std::vector<std::string> beyond_terrain(Report& report) const override {
    std::vector<std::string> lost{"heights at cell centres", "fine blend maps, baked shadows and vertex colours"};
    const Value details = info(report).details;
    for (const char* kind : {"doodads", "buildings"}) {
      if (details[kind].number() > 0) lost.push_back(fmt::format("{} {}", details[kind].number(), kind));
    }
    return lost;
  }

 private:
  Continent continent_;
  mutable Sampler sampler_;
};

// The WDT of a map's folder: the one named like it, or the only one.
std::optional<Path> wdt_in(const Path& folder) {
  const std::string name =
      (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename().string();
  if (std::optional<Path> named = find_ignoring_case(folder, name + ".wdt")) return named;
  std::vector<Path> found;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (extension_of(entry.path()) == ".wdt") found.push_back(entry.path());
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

constexpr size_t second_section = 12;  // After MVER.

Match recognise(const Path& path, ByteView head) {
  if (std::filesystem::is_directory(path)) return wdt_in(path) ? Match::by_content : Match::no;
  const Reader file(head, {});
  if (has_tag(file, 0, "MVER") && (has_tag(file, second_section, "MPHD") || has_tag(file, second_section, "MHDR")))
    return Match::by_content;
  const std::string extension = extension_of(path);
  return extension == ".wdt" || extension == ".adt" || extension == ".wdl" ? Match::by_name : Match::no;
}

MapRef map_of(MapFiles files, Report& report) {
  if (const std::string absent = describe_absent_tiles(files); !absent.empty()) report.warn("missing_tile", absent);
  if (files.wdt().tiles.empty()) {
    const bool building = (files.wdt().flags & Wdt::flag_single_building) != 0;
    warn(report, "no_terrain", "{} lists no tiles{}", files.spelling(".wdt"),
         building ? ": the map is one building, which is not drawn" : "");
  }
  return std::make_shared<WowMap>(Continent(std::move(files)));
}

MapRef open(const Path& given, const Vfs& data, const OpenOptions& /*options*/, Report& report) {
  const Path path = std::filesystem::is_directory(given) ? wdt_in(given).value_or(given) : given;
  if (extension_of(path) == ".wdl") {
    fail(ErrorCode::unsupported, "{}: a WDL holds only a map's horizon; open {}.wdt", path.string(),
         path.stem().string());
  }
  const Bytes head = read_file_head(path, 64);
  const Reader file(head, {});
  const bool whole =
      has_tag(file, second_section, "MPHD") || (extension_of(path) == ".wdt" && !has_tag(file, second_section, "MHDR"));
  return map_of(whole ? MapFiles::of_wdt(path, data, report) : MapFiles::of_tile(path, data, report), report);
}

MapRef open_named(std::string_view name, const Vfs& data, const OpenOptions& /*options*/, Report& report) {
  std::optional<MapFiles> files = MapFiles::named(name, data);
  return files ? map_of(std::move(*files), report) : nullptr;
}

}  // namespace

const Game& game() {
  static const Game row{.name = "wow",
                        .title = "World of Warcraft",
                        .extensions = {".wdt"},
                        .recognise = recognise,
                        .open = open,
                        .open_named = open_named,
                        .mount = mount_client,
                        .limits = limits,
                        .surface_class = surface_class,
                        .create = create,
                        .has_fixed_cell = true};
  return row;
}

}  // namespace orogen::wow
