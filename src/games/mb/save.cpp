#include "games/mb/save.h"

#include "core/obj.h"
#include "core/output.h"
#include "games/mb/formats/obj.h"
#include "games/mb/formats/party_source.h"

namespace orogen::mb {
namespace {

// Files by their names in one folder.
using FileList = std::vector<std::pair<Path, Bytes>>;

Path folder_of(const Path& file) { return normal_path(fs::absolute(file).parent_path()); }

void write_together(const Path& folder, const FileList& files) {
  OutputFolder output(folder, OutputFolder::Use::shared);
  for (const auto& [name, bytes] : files) output.write(name, bytes);
  output.commit();
}

FileList new_obj(const WorldMesh& mesh, const Path& path, ObjAxes axes) {
  const std::string materials = obj_safe_stem(path) + ".mtl";
  return {{path.filename(), to_bytes(write_obj(mesh, axes, materials))}, {materials, to_bytes(write_materials(mesh))}};
}

// Its texture coordinates, groups and materials stay as they were written.
FileList patched_obj(const Origin& origin, const WorldMesh& mesh, const Path& path, Report& report) {
  const PatchedObj patched = patch_obj(origin.obj_text, mesh, origin.options.obj_axes);
  FileList files{{path.filename(), to_bytes(patched.text)}};
  const Path materials = material_file_of(origin.obj_text);
  const Path beside = folder_of(origin.path) / materials;
  std::error_code absent;
  if (!materials.has_parent_path() && fs::is_regular_file(beside, absent) && !fs::exists(folder_of(path) / materials))
    files.emplace_back(materials, read_file(beside));
  if (patched.moves_vertices && origin.obj_text.find("\nvn ") != std::string::npos)
    warn(report, "stale_normals", "{}: its normals are those of the old ground; recalculate them in a mesh editor",
         path.string());
  return files;
}

// One of the files beside the map.
struct Companion {
  Path name;
  const ModuleFile* opened;  // Null if it came with a merge.
  Bytes bytes;               // As it is to be.
  bool travels;              // Even when it is unchanged.
  std::string_view holds;    // What changed in it, for a message.
};

void add_companion(const Origin& origin, Companion companion, const Path& map, FileList& files, Report& report) {
  const Path folder = folder_of(map);
  const auto is_as_opened = [&](const Bytes& bytes) {
    return companion.opened != nullptr && bytes == companion.opened->bytes;
  };
  const bool changed = !is_as_opened(companion.bytes);
  const std::optional<Path> there = find_ignoring_case(folder, companion.name.string());
  if (!there) {
    if (changed || companion.travels) files.emplace_back(companion.name, std::move(companion.bytes));
    return;
  }
  const auto written = origin.written.find(folder / there->filename());
  if (!changed && written == origin.written.end()) return;
  const Bytes present = read_file(*there);
  if (present == companion.bytes) return;
  const bool in_place = same_file(folder, folder_of(origin.path)) && map.filename() == origin.path.filename();
  const bool is_ours = written != origin.written.end() ? present == written->second : in_place && is_as_opened(present);
  if (is_ours) {
    files.emplace_back(there->filename(), std::move(companion.bytes));
  } else if (changed) {
    const Path aside = map.stem().string() + "." + companion.name.string();
    files.emplace_back(aside, std::move(companion.bytes));
    warn(report, "module_file_kept", "{} {}, so it was left alone; {} in {}, which you can put in its place",
         there->string(), in_place ? "has changed since the map was opened" : "belongs to another map", companion.holds,
         (folder / aside).string());
  }
}

}  // namespace

void save_obj(const WorldMesh& mesh, const Path& path, ObjAxes axes) {
  write_together(folder_of(path), new_obj(mesh, path, axes));
}

void save_map(const Origin& origin, const WorldMesh& mesh, const Module& module, const Path& path, Report& report) {
  const bool as_obj = extension_of(path) == ".obj";
  const bool as_folder = origin.opened_as_folder && !as_obj && extension_of(path) != ".txt";
  const Path map = as_folder ? path / origin.path.filename() : path;
  FileList files;
  if (as_obj) {
    files = origin.text ? new_obj(mesh, map, origin.options.obj_axes) : patched_obj(origin, mesh, map, report);
  } else {
    files.emplace_back(map.filename(), origin.text ? patch_map_text(*origin.text, mesh) : write_map_text(mesh));
  }

  const std::scoped_lock lock(origin.saving);
  const size_t map_files = files.size();
  if (const auto& file = module.parties_file) {
    Bytes bytes = module.parties.empty() ? file->bytes : patch_parties(file->bytes, module.parties);
    const bool travels = !as_obj || !origin.text;
    const ModuleFile* opened = origin.module->parties_file.get();
    add_companion(origin, {file->name, opened, std::move(bytes), travels, "the moved parties are"}, map, files, report);
  }
  if (const auto& file = module.settings_file) {
    Bytes bytes = module.play_area ? patch_play_area(file->bytes, *module.play_area) : file->bytes;
    const ModuleFile* opened = origin.module->settings_file.get();
    add_companion(origin, {file->name, opened, std::move(bytes), as_folder, "the new settings are"}, map, files,
                  report);
  }
  std::optional<OutputFile> source;  // It takes its place only once the map has.
  if (const Path& file = origin.options.parties; !file.empty()) {
    const Bytes old = read_file(file);
    const std::string text =
        patch_party_source(as_text(old), file.string(), origin.module->parties, module.parties, report);
    if (text != as_text(old)) source.emplace(file).write(as_bytes(text));
  }
  if (files.size() == 1) {
    write_file(map, files[0].second);
  } else {
    write_together(folder_of(map), files);
  }
  if (source) source->commit();
  for (auto& [name, bytes] : std::span(files).subspan(map_files))
    origin.written[folder_of(map) / name] = std::move(bytes);
}

}  // namespace orogen::mb
