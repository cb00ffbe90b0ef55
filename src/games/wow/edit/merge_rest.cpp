#include "games/wow/edit/changes.h"
#include "games/wow/edit/written.h"
#include "games/wow/formats/adt_editor.h"

namespace orogen::wow {
namespace {

using Content = std::optional<Bytes>;

// Whether the layers and objects account for all of a section.
bool is_merged_elsewhere(std::string_view tag) {
  constexpr std::array<std::string_view, 15> tags{"MVER", "MHDR", "MCIN", "MTEX", "MMDX", "MMID", "MWMO", "MWID",
                                                  "MDDF", "MODF", "MH2O", "MTXF", "MTXP", "MDID", "MHID"};
  return std::ranges::find(tags, tag) != tags.end();
}

class RestMerger {
 public:
  RestMerger(const MapFiles& ours, const MapFiles& base, const MapFiles& theirs, std::vector<Conflict>& conflicts)
      : ours_(ours), base_(base), theirs_(theirs), conflicts_(conflicts) {}

  void run() {
    std::set<std::string> endings;
    for (const MapFiles* files : {&base_, &theirs_}) {
      for (const std::string& ending : files->endings()) endings.insert(ending);
      for (const TileId id : files->tiles())
        tile_files_.insert({files->stem(id) + ".adt", files->stem(id) + "_tex0.adt", files->stem(id) + "_obj0.adt"});
    }
    for (const std::string& ending : endings) {
      if (ending != ".wdt" && ending != ".wdl" && !tile_files_.contains(ending)) merge_file(ending);
    }
    for (const TileId id : base_.tiles()) {
      if (ours_.has(id) && theirs_.has(id)) merge_sections(id);
    }
    if (base_.tiles() != theirs_.tiles() && ours_.tiles() != theirs_.tiles())
      conflicts_.push_back({"grid", "theirs added or dropped tiles, which cannot be taken over"});
  }

  std::map<std::string, Content> taken;  // By ending.

 private:
  // Whether theirs is to be taken.
  bool decide(const Content& ours, const Content& base, const Content& theirs, const std::string& what) {
    if (theirs == base || theirs == ours) return false;
    if (ours != base) conflicts_.push_back({"member", what + " was changed on both sides"});
    return ours == base;
  }

  void merge_file(const std::string& ending) {
    const auto content = [&](const MapFiles& files) {
      std::optional<File> file = files.read(ending);
      return file ? Content(std::move(file->bytes)) : std::nullopt;
    };
    if (decide(content(ours_), content(base_), content(theirs_), ours_.spelling(ending)))
      taken[ending] = content(theirs_);
  }

  void merge_sections(TileId id) {
    const File base = base_.read(id, Detail::heights).root;
    const File theirs = theirs_.read(id, Detail::heights).root;
    if (base.bytes == theirs.bytes) return;
    TileFiles ours = ours_.read(id, Detail::heights);
    const std::array sides{AdtFile(ours.root), AdtFile(base), AdtFile(theirs)};
    std::set<std::string> tags;
    for (const AdtFile& side : sides) {
      for (const std::string& tag : side.tags()) tags.insert(tag);
    }
    TileEditor editor(ours);
    bool any = false;
    for (const std::string& tag : tags) {
      const auto content = [&](const AdtFile& file) {
        const std::optional<Reader> section = file.find(tag);
        return section ? Content(records_in<uint8_t>(section->rest())) : std::nullopt;
      };
      if (is_merged_elsewhere(tag) ||
          !decide(content(sides[0]), content(sides[1]), content(sides[2]), tag + " of " + ours_.file_name(id)))
        continue;
      editor.root().set(tag, content(sides[2]));
      any = true;
    }
    editor.finish();
    if (any) taken[ours_.stem(id) + ".adt"] = std::move(ours.root.bytes);
  }

  const MapFiles& ours_;
  const MapFiles& base_;
  const MapFiles& theirs_;
  std::vector<Conflict>& conflicts_;
  std::set<std::string> tile_files_;
};

}  // namespace

Continent merged_rest(const Continent& ours, const Continent& base, const Continent& theirs,
                      std::vector<Conflict>& conflicts, Report& report) {
  const Continent written = baked(ours, report);
  RestMerger merger(written.files(), base.files(), theirs.files(), conflicts);
  merger.run();
  if (merger.taken.empty()) return ours;
  NextEdition next(written.files());
  for (const auto& [ending, content] : merger.taken) {
    if (content) {
      next.put({{ending, *content}});
    } else {
      next.remove(ending);
    }
  }
  return next.finish();
}

}  // namespace orogen::wow
