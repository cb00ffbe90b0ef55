#include "games/q3/gather.h"

#include <set>

#include "core/text.h"
#include "games/q3/formats/game_data.h"
#include "games/q3/formats/lexer.h"
#include "games/q3/formats/script_expand.h"
#include "games/q3/level.h"

namespace orogen::q3 {
namespace {

// The shaders that the surfaces of an MD3 model name.
std::vector<std::string> md3_shader_names(const File& file) {
  Reader in(file.bytes, file.name);
  if (in.tag() != "IDP3") return {};
  in.seek(84);
  const size_t surfaces = in.checked_count(in.i32(), 108, "surfaces");
  in.seek(100);
  size_t start = in.u32();
  std::vector<std::string> names;
  for (size_t surface = 0; surface < surfaces; ++surface) {
    in.seek(start + 76);
    const int32_t count = in.i32();
    in.seek(start + 92);
    const size_t shaders = start + in.u32();
    in.seek(start + 104);
    start += std::max<size_t>(in.u32(), 108);
    // A mover shows only a surface's first shader.
    if (count > 0) names.push_back(shader_name(in.at(shaders, 64).padded_string(64)));
  }
  return names;
}

class Gatherer {
 public:
  Gatherer(const Level& level, Report& report) : level_(level), report_(report) {}

  std::set<GamePath> gather() {
    for (const auto& [shader, surface] : level_.used_shaders()) add_shader(*shader);
    for (const std::optional<GamePath>& page : level_.external_pages) add(page);
    for (const char* pattern :
         {"maps/{}.bsp", "maps/{}.ent", "maps/{}.aas", "maps/{}.nav", "scripts/{}.arena", "scripts/{}.defi"}) {
      files_.insert(fmt::format(fmt::runtime(pattern), level_.name));
    }
    for (const char* folder : {"levelshots/", "minimaps/"})
      add(find_image(level_.data, folder + level_.name + ".tga", level_.rules));
    for (const Entity& entity : level_.entities) {
      for (const std::string_view sound : entity.sounds()) add_sound(sound);
      add_model(entity.text("model2"));
      const std::string_view remapped = entity.text("targetShaderNewName");
      if (!remapped.empty()) add_shader_named(shader_name(remapped));
    }
    return std::move(files_);
  }

 private:
  void add(const std::optional<GamePath>& file) {
    if (file) files_.insert(*file);
  }

  void add_shader(const Shader& shader) {
    if (shader.definition != nullptr) {
      add(shader.definition->file->path);
      std::vector<ScriptProblem> ignored;
      for (const Token& token : expand(*shader.definition, *level_.scripts, level_.rules, ignored))
        add(token.file->path);
    }
    for (const ImageUse& use : shader.images) {
      if (use.role != ImageUse::Role::film_still) add(use.file);
      if (!use.file && use.role != ImageUse::Role::sky_side)
        warn(report_, "missing_file", "{} needs {}, which is nowhere to be found", shader.name, use.name);
    }
  }

  void add_shader_named(std::string_view name) {
    add_shader(find_shader(name, *level_.scripts, level_.data, level_.rules));
  }

  void add_sound(std::string_view name) {
    const std::optional<GamePath> file = find_sound(level_.data, name);
    add(file);
    if (!file) warn(report_, "missing_file", "the map plays {}, which is nowhere to be found", name);
  }

  void add_model(std::string_view name) {
    if (name.empty() || files_.contains(name)) return;
    const std::optional<File> file = level_.data.find(name);
    if (!file) return warn(report_, "missing_file", "the map shows {}, which is nowhere to be found", name);
    add(GamePath(name));
    try {
      for (const std::string& shader : md3_shader_names(*file)) add_shader_named(shader);
    } catch (const Error& error) {
      warn(report_, "bad_model", "{}; its textures are not gathered", error.what());
    }
  }

  const Level& level_;
  Report& report_;
  std::set<GamePath> files_;
};

// A pack of maps often has one arena file for them all.
void add_arena_lists(const Vfs& work, std::string_view map, std::set<GamePath>& files) {
  for (const ArchiveRef& archive : work.archives()) {
    for (const ArchiveEntry& entry : archive->list("scripts")) {
      const GamePath path(entry.name);
      if (path.extension() != ".arena") continue;
      const std::string text = strip_comments(decode_text(archive->read(path).value_or(Bytes())));
      Lexer lexer(text);
      bool after_key = false;
      while (const std::optional<Word> word = lexer.next()) {
        if (after_key && equals_ignoring_case(word->text, map)) files.insert(path);
        after_key = equals_ignoring_case(word->text, "map");
      }
    }
  }
}

}  // namespace

std::vector<NewMember> gather_map_files(std::string_view map, const Vfs& work, const Vfs& base, ShaderDialect dialect,
                                        Report& report) {
  const GamePath path = choose_map(work, map, work.archives().empty() ? "the folder" : work.archives()[0]->name());
  Vfs data = base;
  data.mount(work);
  const LevelRef level = load_level(map_name(path), *data.find(path), data, dialect, report);
  std::set<GamePath> files = Gatherer(*level, report).gather();
  add_arena_lists(work, level->name, files);
  std::vector<NewMember> members;
  for (const GamePath& needed : files) {
    std::optional<File> own = work.find(needed);
    if (!own) continue;
    const std::optional<File> stock = base.find(needed);
    if (needed == path || !stock || stock->bytes != own->bytes)
      members.push_back({needed.text(), std::move(own->bytes)});
  }
  return members;
}

}  // namespace orogen::q3
