#include "games/q3/shader.h"

#include <array>

#include "games/q3/cube.h"
#include "games/q3/formats/bsp.h"
#include "games/q3/formats/script_parser.h"

namespace orogen::q3 {
namespace {

class ImageLinker {
 public:
  using Role = ImageUse::Role;

  ImageLinker(Shader& shader, const Vfs& data, const Rules& rules) : shader_(shader), data_(data), rules_(rules) {}

  void link() {
    if (shader_.script.sky) add_sky(*shader_.script.sky);
    for (const ScriptStage& stage : shader_.script.stages) {
      ++stage_;
      add_stage(stage);
    }
  }

 private:
  void add(const std::string& name, Role role) {
    // The engine's own images need no file, and stand under their names.
    const bool built_in = name.starts_with('$') || name.starts_with('*');
    if (!built_in) shader_.images.push_back({name, role, stage_, find_image(data_, name, rules_)});
  }

  bool add_if_present(const std::string& name, Role role) {
    const bool present = !name.empty() && find_image(data_, name, rules_);
    if (present) add(name, role);
    return present;
  }

  void add_six(const std::string& prefix, Role role) {
    const bool by_axis = rules_.qfusion && find_image(data_, prefix + "px", rules_);
    for (const CubeSide& side : by_axis ? axis_sides : sky_sides) add(prefix + std::string(side.suffix), role);
  }

  void add_sky(const SkyParms& sky) {
    if (!sky.prefix.empty()) add_six(sky.prefix, Role::sky_side);
    if (sky.sides.empty()) return;
    static constexpr std::array<std::string_view, 6> written{"rt", "bk", "lf", "ft", "up", "dn"};
    const auto name_of = [&](std::string_view word) {
      const size_t side = std::ranges::find(written, word) - written.begin();
      return side < written.size() ? sky.sides[side] : std::string(word);
    };
    // A side may repeat another by giving its suffix.
    for (const CubeSide& side : sky_sides) {
      const std::string name = name_of(name_of(side.suffix));
      shader_.images.push_back({name, Role::sky_side, stage_, find_image(data_, name, rules_)});
    }
  }

  void add_material(const std::vector<std::string>& slots) {
    const std::string diffuse = slots.empty() ? shader_.name : slots[0];
    add(diffuse, Role::color);
    for (size_t slot = 1; slot < std::min<size_t>(slots.size(), 5); ++slot) {
      if (slots[slot] != "-") add(slots[slot], slot == 1 ? Role::normal : slot == 2 ? Role::gloss : Role::decal);
    }
    if (slots.size() > 1) return;
    const std::string stem = shader_name(diffuse);
    add_if_present(stem + "_norm", Role::normal);
    add_if_present(stem + "_gloss", Role::gloss);
    if (!add_if_present(stem + "_decal", Role::decal)) add_if_present(stem + "_add", Role::decal);
  }

  void add_film(const std::string& name) {
    const GamePath path = name.find_first_of("/\\") == std::string::npos ? "video/" + name : name;
    const GamePath film = data_.holder(path) != nullptr ? path : path.with_extension(".roq");
    shader_.images.push_back(
        {name, Role::film, stage_, data_.holder(film) != nullptr ? std::optional(film) : std::nullopt});
    if (!add_if_present(shader_.script.editor_image, Role::film_still)) add_if_present(shader_.name, Role::film_still);
  }

  void add_stage(const ScriptStage& stage) {
    switch (stage.source) {
      case ScriptStage::Source::map:
        for (const std::string& name : stage.images) add(name, Role::color);
        break;
      case ScriptStage::Source::material: add_material(stage.images); break;
      case ScriptStage::Source::video: add_film(stage.images[0]); break;
      case ScriptStage::Source::cube: add_six(stage.images[0] + "_", Role::cube_face); break;
      case ScriptStage::Source::celshade:
        if (!stage.images.empty()) add(stage.images[0], Role::color);
        if (stage.images.size() > 1) add_six(stage.images[1] + "_", Role::cube_face);
        break;
      case ScriptStage::Source::distortion:
        for (const std::string& name : stage.images) add(name, Role::normal);
        break;
      default: break;
    }
  }

  Shader& shader_;
  const Vfs& data_;
  const Rules& rules_;
  int stage_ = ImageUse::no_stage;
};

}  // namespace

std::string_view to_string(ImageUse::Role role) {
  static constexpr std::array names{"color", "normal", "gloss", "decal", "cube_face", "sky_side", "film", "film_still"};
  return names.at(static_cast<size_t>(role));
}

std::optional<GamePath> find_image(const Vfs& data, std::string_view name, const Rules& rules) {
  static constexpr std::array<std::string_view, 7> extensions{".ktx", ".tga", ".jpg", ".jpeg", ".png", ".pcx", ".bmp"};
  const auto tried = std::span(extensions).subspan(rules.qfusion ? 0 : 1);
  GamePath given(name);
  if (!rules.qfusion && std::ranges::find(tried, given.extension()) != tried.end() && data.holder(given) != nullptr)
    return given;
  for (const std::string_view extension : tried) {
    if (GamePath path = given.with_extension(extension); data.holder(path) != nullptr) return path;
  }
  if (rules.strict) return std::nullopt;
  // Those of Dæmon and DarkPlaces.
  const GamePath dds = given.with_extension(".dds");
  for (const GamePath& path : {given.with_extension(".webp"), dds, GamePath("dds/" + dds.text())}) {
    if (data.holder(path) != nullptr) return path;
  }
  return std::nullopt;
}

Shader find_shader(std::string_view name, const ScriptIndex& scripts, const Vfs& data, const Rules& given) {
  const Rules rules = scripts.refined(given);
  Shader shader{.name = std::string(name)};
  ShaderScript& script = shader.script;
  if (const std::span found = scripts.find(name); !found.empty()) {
    shader.definition = found.data();
    script = parse_shader(found[0], scripts, rules);
  }
  const bool empty = script.stages.empty() && !script.sky && !script.has_parm("fog");
  shader.implicit = shader.definition == nullptr || (empty && rules.derived_engine);
  if (shader.implicit) {
    script.stages = {
        {.source = rules.qfusion ? ScriptStage::Source::material : ScriptStage::Source::map, .images = {shader.name}}};
  } else if (empty && !rules.qfusion && !script.is_broken()) {
    script.problems.push_back({shader.definition->place(), "the shader has no stages", true});
  }
  if (!script.stages.empty() && script.stages[0].lit) {
    for (std::string& image : script.stages[0].images) image = image.empty() || image == "-" ? shader.name : image;
    shader.implicit = std::ranges::count(script.stages, ScriptStage::Source::lightmap, &ScriptStage::source) == 0;
  }
  link_images(shader, data, rules);
  return shader;
}

void link_images(Shader& shader, const Vfs& data, const Rules& rules) {
  shader.images.clear();
  ImageLinker(shader, data, rules).link();
  const bool lacks_image = std::ranges::any_of(
      shader.images, [](const ImageUse& use) { return use.role == ImageUse::Role::color && !use.file; });
  shader.stand_in = shader.script.is_broken() || (lacks_image && !rules.qfusion);
}

LiquidKind liquid_kind(const ShaderScript& script, uint32_t contents) {
  if ((contents & contents_lava) != 0 || script.has_parm("lava")) return LiquidKind::lava;
  if ((contents & contents_slime) != 0 || script.has_parm("slime")) return LiquidKind::slime;
  return (contents & contents_water) != 0 || script.has_parm("water") ? LiquidKind::water : LiquidKind::none;
}

void report_problems(const Shader& shader, Report& report) {
  for (const ScriptProblem& problem : shader.script.problems) {
    warn(report, "bad_script", "{}: {}: {}{}", problem.place, shader.name, problem.cause,
         problem.fatal ? "; the stand-in is drawn" : "");
  }
  // Many cloud skies name a box that never existed, and the game does not mind.
  const bool hides_box = !shader.images.empty() && !shader.images[0].file && !shader.script.stages.empty();
  std::vector<std::string_view> missing;
  for (const ImageUse& use : shader.images) {
    if (use.role == ImageUse::Role::film) {
      warn(report, "video_still", "{}: the film {} is drawn as a still picture", shader.name, use.name);
    } else if (!use.file && !(use.role == ImageUse::Role::sky_side && hides_box) &&
               std::ranges::find(missing, use.name) == missing.end()) {
      missing.push_back(use.name);
    }
  }
  if (!missing.empty() && shader.definition == nullptr) {
    warn(report, "missing_texture", "{}: there is no such shader or image; a stand-in is drawn", shader.name);
  } else if (!missing.empty()) {
    warn(report, "missing_texture", "{}: {}: the image{} {} {} missing", shader.definition->place(), shader.name,
         missing.size() > 1 ? "s" : "", fmt::join(missing, ", "), missing.size() > 1 ? "are" : "is");
  }
}

}  // namespace orogen::q3
