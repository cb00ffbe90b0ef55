#include "games/wc3/edit/version.h"

#include "games/wc3/edit/objects.h"

namespace orogen::wc3 {
namespace {

std::optional<File> read_member(const Archive& archive, std::string_view name) {
  std::optional<Bytes> bytes = archive.read(name);
  if (!bytes) return std::nullopt;
  return File{std::move(*bytes), fmt::format("{}/{}", archive.name(), name)};
}

// Reads all but the terrain. The followers are yet to be told what they are true of.
class SideFiles {
 public:
  SideFiles(Document& document, Members& members, Report& report)
      : document_(document), members_(members), report_(report) {}

  void read_into(Version& version) {
    follow(member::info,
           [&](const File& file) { version.info = std::make_shared<W3i>(read_w3i(file.bytes, file.name)); });
    if (version.info) {
      members_.title = version.info->name;
      read("war3map.wts", [&](File& file) { members_.title = resolve_string(members_.title, as_text(file.bytes)); });
    }
    DooLayout usual = classic_layout(!version.info || version.info->version > w3i_reign_of_chaos);
    usual.has_skins = version.info && version.info->game_version >= 132;
    Placements doodads{.layout = usual};
    Placements units{.layout = usual};
    follow(member::doodads, [&](const File& file) { doodads = read_doodads(file.bytes, file.name, usual.has_skins); });
    follow(member::units, [&](const File& file) { units = read_units(file.bytes, file.name, usual.has_skins); });
    members_.doodad_layout = doodads.layout;
    members_.unit_layout = units.layout;
    take_placements(version, std::move(doodads), std::move(units), report_);

    for (const std::string_view name : {member::pathing, member::shadows, member::minimap}) follow(name, {});
    for (const std::string_view name : {member::icons, member::regions, member::cameras}) follow_if_sound(name);
    for (const std::string_view name : member::scripts) follow_if_sound(name);
  }

 private:
  void read(std::string_view name, const std::function<void(File&)>& use) {
    try {
      if (std::optional<File> file = read_member(*document_.archive, name)) use(*file);
    } catch (const Error& error) {
      document_.damage[name] = error.what();
      warn(report_, "bad_side_file", "{}; the map opens without it, and an edit leaves it as it is", error.what());
    }
  }

  void follow(std::string_view name, const std::function<void(const File&)>& parse) {
    read(name, [&](File& file) {
      if (parse) parse(file);
      members_.followers[name].file = std::make_shared<File>(std::move(file));
    });
  }

  // For what only a few edits need. Protected maps are full of such members that were damaged on purpose.
  void follow_if_sound(std::string_view name) {
    try {
      if (std::optional<File> file = read_member(*document_.archive, name)) {
        members_.followers[name].file = std::make_shared<File>(std::move(*file));
      }
    } catch (const Error&) {
      members_.followers[name].file = nullptr;
    }
  }

  Document& document_;
  Members& members_;
  Report& report_;
};

}  // namespace

const DoodadTypes& Document::types(Report& report) const {
  return *types_.get(0, [&] { return std::make_shared<const DoodadTypes>(opened->ground.assets(), report); });
}

const Document::Census& Document::census() const {
  return census_.get(0, [&] {
    Census all;
    for (const Object* object : opened->objects.within(Extent::everywhere())) {
      Kin& kin = all[object->name];
      ++kin.count;
      kin.by_variation.try_emplace(record_of(*object).placement.variation, object);
    }
    return all;
  });
}

std::optional<Bytes> Document::original(const GamePath& name) const {
  const std::scoped_lock lock(overwriting);
  if (const auto found = overwritten.find(name); found != overwritten.end()) return found->second;
  return archive ? archive->read(name) : std::nullopt;
}

Version open_version(Form form, const Path& path, const ArchiveRef& archive, const Vfs& data, Report& report) {
  const std::optional<File> file =
      archive ? read_member(*archive, member::terrain) : File{read_file(path), path.string()};
  if (!file) fail(ErrorCode::bad_file, "{}: holds no war3map.w3e, so it has no terrain", archive->name());
  const W3e terrain = read_w3e(file->bytes, file->name);
  const auto document = std::make_shared<Document>();
  document->form = form;
  document->path = path;
  document->archive = archive;
  document->data = data;
  const auto members = std::make_shared<Members>();
  const Ground ground(terrain, std::make_shared<Assets>(archive, terrain.tileset, data, report), report);
  Version version{{ground}, document, members};
  if (archive) SideFiles(*document, *members, report).read_into(version);

  document->opened = std::make_shared<Contents>(version);
  for (auto& [name, follower] : members->followers) {
    follower.true_of = document->opened;
    follower.kept = ground.frame().motion()(Extent::of(terrain.cells));
  }
  return version;
}

Version draft_version(const W3e& terrain, W3i info, Report& report) {
  const auto document = std::make_shared<Document>();
  document->form = Form::draft;
  const Ground ground(terrain, std::make_shared<Assets>(nullptr, terrain.tileset, Vfs(), report), report);
  Version version{{ground}, document, std::make_shared<Members>()};
  version.info = std::make_shared<W3i>(std::move(info));
  document->opened = std::make_shared<Contents>(version);
  return version;
}

}  // namespace orogen::wc3
