#include "games/wow/patch/patch.h"

#include "core/text.h"
#include "games/wow/edit/written.h"
#include "games/wow/formats/adt_file.h"
#include "games/wow/formats/adt_update.h"
#include "games/wow/formats/client.h"
#include "games/wow/patch/dressing.h"
#include "games/wow/patch/minimap.h"
#include "games/wow/patch/registration.h"
#include "vfs/packing.h"

namespace orogen::wow {
namespace {

// The members wait on disk, so that memory stays flat. Safe on any thread.
class PatchFile {
 public:
  void add(const std::string& name, ByteView bytes) {
    const ScratchFile::Piece piece = scratch_.append(bytes);
    const std::lock_guard lock(mutex_);
    pieces_[name] = piece;
  }

  // `name` is what the endings follow.
  void add(const std::string& folder, const std::string& name, const FileContents& contents) {
    for (const auto& [ending, bytes] : contents) add(fmt::format("World/Maps/{}/{}{}", folder, name, ending), bytes);
  }

  [[nodiscard]] bool empty() const { return pieces_.empty(); }

  void write(const Path& path, Report& report) const {
    std::vector<PendingMember> members;
    members.reserve(pieces_.size());
    for (const auto& [name, piece] : pieces_)
      members.push_back({name, piece.size, [this, place = piece] { return scratch_.read(place); }});
    pack_mpq(path, std::nullopt, members, {}, {}, report);
    if (!is_loaded_as_patch(path.filename().string())) {
      warn(report, "patch_name", "a client loads {} only under a name such as patch-X.MPQ, with one letter or digit",
           path.filename().string());
    }
  }

 private:
  ScratchFile scratch_;
  std::mutex mutex_;
  std::map<std::string, ScratchFile::Piece> pieces_;
};

// A tile that was opened alone has its numbers in its name.
std::string folder_of_files(const MapFiles& files) {
  if (!files.is_lone_tile()) return files.name();
  const std::vector<std::string_view> words = split(files.name(), '_');
  if (words.size() < 3 || !parse_integer(words.back()) || !parse_integer(words[words.size() - 2])) {
    fail(ErrorCode::bad_argument, "{}.adt does not say which map it belongs to; name it like Azeroth_32_48.adt",
         files.name());
  }
  return fmt::format("{}", fmt::join(words.begin(), words.end() - 2, "_"));
}

Bytes wdt_for_patch(const Continent& continent, const FileContents& changed) {
  const MapFiles& files = continent.files();
  if (files.is_lone_tile())
    fail(ErrorCode::bad_argument, "{}.adt is one tile; a patch is made of a map's .wdt", files.name());
  Bytes bytes = changed.contains(".wdt") ? changed.at(".wdt") : files.read(".wdt").value().bytes;
  // A client stops at a tile that is listed and absent.
  update_wdt(bytes, {read_wdt(bytes, files.name()).flags, files.tiles()});
  return bytes;
}

}  // namespace

bool names_a_patch(const Path& path) { return extension_of(path) == ".mpq"; }

Value write_patch(const std::function<Continent()>& make, const Path& path, const ShapeOptions& options,
                  const Vfs& data, Report& report) {
  const Registration entry = register_map(options.name, options.replace, data, report);
  const Continent continent = make();
  const MapFiles& files = continent.files();
  PatchFile patch;
  FileContents whole = changed_map_files(continent, report);
  whole[".wdt"] = wdt_for_patch(continent, whole);
  if (std::optional<File> wdl = files.read(".wdl")) whole.try_emplace(".wdl", std::move(wdl->bytes));
  patch.add(entry.folder, entry.folder, whole);

  MinimapPainter painter(files);
  std::vector<Landing> landings(files.tiles().size());
  for_each_tile(files.tiles(), "Making the patch", report, [&](size_t index, TileId id) {
    TileFiles written = written_tile(continent, id);
    if (AdtFile(written.root).is_split())
      fail(ErrorCode::unsupported, "{}: a 3.3.5a client cannot read a split tile", written.root.name);
    const Tile before = read_adt(written, Detail::all, files.deep_alpha());
    Tile after = before;
    dress_tile(continent, id, entry.area_id, after);
    update_ground(written, before, after);
    patch.add(entry.folder, entry.folder, contents_of(std::move(written), fmt::format("_{}_{}", id.column, id.row)));
    patch.add(minimap_path(entry.folder, id), painter.encoded(after));
    landings[index] = landing_in(continent, id, after);
  });
  for (const NewMember& table : entry.tables) patch.add(table.name, table.bytes);
  if (const std::optional<NewMember> list = minimap_list(data, entry.folder, files.tiles(), report))
    patch.add(list->name, list->bytes);
  patch.write(path, report);

  const Landing best = landings.empty() ? Landing() : std::ranges::min(landings, {}, &Landing::cost);
  if (!best.is_dry) report.warn("no_dry_ground", "the map has no dry ground that a player can stand on");
  return Value::object({{"map_id", entry.map_id},
                        {"area_id", entry.area_id},
                        {"teleport", fmt::format(".go xyz {:.1f} {:.1f} {:.1f} {}", best.position.x, best.position.y,
                                                 best.position.z, entry.map_id)}});
}

void write_changes(const Continent& continent, const Path& path, Report& report) {
  const MapFiles& files = continent.files();
  const std::string folder = folder_of_files(files);
  PatchFile patch;
  // A step over the whole map, such as a turn, has already put its result into the files.
  for (const std::string& ending : files.out_of_step()) {
    if (std::optional<File> file = files.read(ending))
      patch.add(folder, files.name(), {{ending, std::move(file->bytes)}});
  }
  for_each_tile(files.tiles(), "Saving", report,
                [&](size_t, TileId id) { patch.add(folder, files.name(), changed_tile_files(continent, id)); });
  patch.add(folder, files.name(), changed_map_files(continent, report));
  if (patch.empty()) warn(report, "no_effect", "no file of {} has changed, so the patch is empty", files.name());
  patch.write(path, report);
}

}  // namespace orogen::wow
