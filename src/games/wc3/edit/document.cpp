#include "games/wc3/edit/document.h"

#include "core/output.h"
#include "core/parallel.h"
#include "games/wc3/edit/minimap.h"
#include "games/wc3/edit/pathing.h"
#include "image/blp.h"
#include "image/decode.h"
#include "vfs/mpq.h"

namespace orogen::wc3 {
namespace {

std::optional<File> read_member(const Archive& archive, std::string_view name) {
  std::optional<Bytes> bytes = archive.read(name);
  if (!bytes) return std::nullopt;
  return File{std::move(*bytes), fmt::format("{}/{}", archive.name(), name)};
}

void read_side_files(Document& document, Report& report) {
  const auto read = [&](std::string_view name, const std::function<void(File&)>& use) {
    try {
      if (std::optional<File> file = read_member(*document.archive, name)) use(*file);
    } catch (const Error& error) {
      document.damage[name] = error.what();
      warn(report, "bad_side_file", "{}; the map opens without it, and an edit leaves it as it is", error.what());
    }
  };
  read(member::info, [&](File& file) { document.info = read_w3i(file.bytes, file.name); });
  if (document.info) {
    document.title = document.info->name;
    read("war3map.wts", [&](File& file) { document.title = resolve_string(document.title, as_text(file.bytes)); });
  }
  const bool has_skins = document.info && document.info->game_version >= 132;
  for (const std::string_view name :
       {member::doodads, member::units, member::pathing, member::shadows, member::minimap}) {
    read(name, [&](File& file) {
      if (name == member::doodads) document.doodads = read_doodads(file.bytes, file.name, has_skins);
      if (name == member::units) document.units = read_units(file.bytes, file.name, has_skins);
      document.originals[name] = std::move(file);
    });
  }
}

Bytes moved_placements(const Document& document, const Ground& ground, const Placements& placements, Bytes bytes) {
  for (const Placement& placement : placements.placed) {
    const float z = position_on(ground, document, placement).z;
    std::memcpy(&bytes[placement.z_offset], &z, sizeof z);
  }
  return bytes;
}

Bytes refreshed_bake(const Document& document, const Ground& after, std::string_view name) {
  const File& file = document.originals.at(name);
  const Ground& before = *document.ground;
  if (name == member::minimap) {
    Image minimap = decode_image(file.bytes, file.name);
    const Margins margins = document.info ? document.info->margins : Margins();
    return refresh_minimap(minimap, before, after, margins) ? encode_blp1(minimap, 90) : file.bytes;
  }
  if (name == member::pathing) {
    Samples pathing = read_pathing(file.bytes, file.name, after.land.cells());
    refresh_pathing(pathing, before, after);
    Bytes bytes = file.bytes;
    std::ranges::copy(pathing.bytes, bytes.begin() + 16);
    return bytes;
  }
  const size_t needed = Samples(after.land.cells()).bytes.size();
  if (file.bytes.size() != needed) {
    fail(ErrorCode::bad_file, "{}: {} samples, but the terrain needs {}", file.name, file.bytes.size(), needed);
  }
  Bytes shadows = file.bytes;
  refresh_shadows(shadows, before.land, after.land);
  return shadows;
}

void save_folder(const Path& source, const Path& path, std::span<const NewMember> changes) {
  OutputFolder folder(path, OutputFolder::Use::own);
  if (!same_file(source, path)) {
    const ArchiveRef files = open_folder(source);
    for (const ArchiveEntry& entry : files->list({})) folder.write(entry.name, read_file(source / entry.name));
  }
  for (const NewMember& change : changes) {
    folder.write(find_ignoring_case(source, change.name).value_or(change.name).filename(), change.bytes);
  }
  folder.commit();
}

}  // namespace

DocumentRef open_document(Form form, const Path& path, const ArchiveRef& archive, const Vfs& data, Report& report) {
  auto document = std::make_shared<Document>(Document{.form = form, .path = path, .archive = archive});
  std::optional<File> file = archive ? read_member(*archive, member::terrain) : File{read_file(path), path.string()};
  if (!file) fail(ErrorCode::bad_file, "{}: holds no war3map.w3e, so it has no terrain", archive->name());
  W3e terrain = read_w3e(file->bytes, file->name);
  document->originals[member::terrain] = std::move(*file);
  document->assets = std::make_shared<Assets>(archive, terrain.tileset, data, report);
  document->ground = std::make_shared<Ground>(std::move(terrain), *document->assets, report);
  if (archive) read_side_files(*document, report);
  return document;
}

Vec3 position_on(const Ground& ground, const Document& document, const Placement& placement) {
  const Vec2 point = ground.land.terrain().to_cell(placement.position);
  const float rise = ground.land.relief_at(point) - document.ground->land.relief_at(point);
  return rise == 0 ? placement.position : placement.position + Vec3(0, 0, rise);
}

Bytes refreshed_member(const Document& document, const Ground& ground, std::string_view name, Report& report) {
  const Bytes& original = document.originals.at(name).bytes;
  if (ground.land.terrain().corners == document.ground->land.terrain().corners) return original;
  if (name == member::terrain) return write_w3e(ground.land.terrain());
  if (name == member::doodads) return moved_placements(document, ground, document.doodads, original);
  if (name == member::units) return moved_placements(document, ground, document.units, original);
  try {
    return refreshed_bake(document, ground, name);
  } catch (const Error& error) {
    warn(report, "bad_side_file", "{}; it is left as it is", error.what());
    return original;
  }
}

void save_document(const Document& document, const Ground& ground, const Path& path, Report& report) {
  if (document.form == Form::nested) {
    fail(ErrorCode::unsupported, "{}: a map inside another archive cannot be saved; take it out with `archive cat`",
         document.archive->name());
  }
  const std::string ending = extension_of(path);
  const bool alone = document.form == Form::terrain_file;
  if (!same_file(path, document.path) && (alone ? ending == ".w3x" || ending == ".w3m" : ending == ".w3e")) {
    fail(ErrorCode::bad_argument, "{}: {} is {}, and is saved as one; `orogen convert` makes a {} of it", path.string(),
         document.path.string(), alone ? "a terrain file" : "a whole map", ending);
  }
  if (alone) {
    write_file(path, refreshed_member(document, ground, member::terrain, report));
    return;
  }
  std::vector<NewMember> changes;
  changes.reserve(document.originals.size());
  for (const auto& [name, file] : document.originals) changes.push_back({std::string(name)});
  parallel_for(changes.size(),
               [&](size_t i) { changes[i].bytes = refreshed_member(document, ground, changes[i].name, report); });
  // An earlier save may have changed the source since it was opened.
  const ArchiveRef source = document.form == Form::folder ? open_folder(document.path) : open_mpq(document.path);
  std::erase_if(changes, [&](const NewMember& change) { return source->read(change.name) == change.bytes; });
  if (document.form == Form::folder) {
    save_folder(document.path, path, changes);
    return;
  }
  write_mpq(path, document.path, changes);
}

}  // namespace orogen::wc3
