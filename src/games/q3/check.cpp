#include "games/q3/check.h"

#include <set>

#include "core/parallel.h"
#include "core/text.h"
#include "games/q3/formats/game_data.h"
#include "games/q3/viewpoint.h"
#include "image/decode.h"
#include "kit/findings.h"

namespace orogen::q3 {
namespace {

bool say_the_same(const Definition& a, const Definition& b) {
  return std::ranges::equal(split_words(a.body), split_words(b.body), equals_ignoring_case);
}

Severity severity_of_losing(const ImageUse& use) {
  const bool seen = use.role == ImageUse::Role::color || use.role == ImageUse::Role::cube_face;
  return seen ? Severity::error : Severity::warning;
}

class LevelChecker {
 public:
  explicit LevelChecker(const Level& level) : level_(level), bsp_file_(fmt::format("maps/{}.bsp", level.name)) {}

  std::vector<Finding> check() {
    for (const auto& [shader, surface] : level_.used_shaders()) {
      position_ = std::nullopt;
      if (surface != nullptr && surface->vertices.count > 0) {
        Box bounds;
        for (const Vertex& vertex : surface->vertices.of(level_.bsp.vertices)) bounds.add(vertex.position);
        position_ = point_of(bounds.centre());
      }
      check_images(*shader);
      note_images(*shader);
      if (shader->definition != nullptr) check_script(*shader);
    }
    decode_images();
    position_ = std::nullopt;
    for (const ScriptProblem& problem : level_.scripts->problems()) {
      add(Severity::warning, problem.fatal ? "script_discarded" : "script_fault", problem.place,
          problem.cause + (problem.fatal ? "; the game discards the whole file" : ""),
          problem.fatal ? "Give each shader a name, then a lone {, and a } for every {." : "Correct the script.");
    }
    check_lightmaps();
    check_entities();
    check_spawns();
    std::ranges::stable_sort(findings_, {}, &Finding::severity);
    return std::move(findings_);
  }

 private:
  void add(Severity severity, std::string code, std::string file, std::string message, std::string fix) {
    findings_.push_back({severity, std::move(code), std::move(message), std::move(fix), std::move(file), position_});
  }

  void check_images(const Shader& shader) {
    if (shader.definition == nullptr) {
      if (shader.images.empty() || shader.images[0].file) return;
      return add(Severity::error, "missing_texture", bsp_file_,
                 fmt::format("{} has neither a shader nor an image", shader.name),
                 fmt::format("Add {}.tga or .jpg to the map's archive, or mount the archive that has it with --data.",
                             shader.name));
    }
    const std::string place = shader.definition->place();
    std::set<std::string> said;
    std::vector<std::string_view> sky_sides;
    for (const ImageUse& use : shader.images) {
      if (use.file || !said.insert(use.name).second) continue;
      const std::string fix = fmt::format("Add {} to the map's archive, or correct its name in the script.", use.name);
      if (use.role == ImageUse::Role::sky_side) {
        sky_sides.push_back(use.name);
      } else if (use.role == ImageUse::Role::film) {
        add(Severity::warning, "missing_film", place,
            fmt::format("{} plays the missing film {}", shader.name, use.name), fix);
      } else {
        add(severity_of_losing(use), "missing_image", place,
            fmt::format("{} needs the missing image {}", shader.name, use.name), fix);
      }
    }
    if (sky_sides.empty()) return;
    const bool hidden = !shader.images[0].file && !shader.script.stages.empty();
    add(hidden ? Severity::note : Severity::warning, "missing_sky_box", place,
        fmt::format("the sky box of {} lacks {}{}", shader.name, fmt::join(sky_sides, ", "),
                    hidden ? "; only its clouds are drawn" : ""),
        "Add the images, or give skyParms a - for no box.");
  }

  void note_images(const Shader& shader) {
    for (const ImageUse& use : shader.images) {
      if (!use.file || use.role == ImageUse::Role::film || !noted_.insert(*use.file).second) continue;
      if_damaged_.push_back({severity_of_losing(use), "bad_image", "", "Export the image again, and pack it anew.",
                             use.file->text(), position_});
    }
  }

  void decode_images() {
    parallel_for(if_damaged_.size(), [&](size_t i) {
      try {
        if (const std::optional<File> file = level_.data.find(if_damaged_[i].file))
          decode_image(file->bytes, file->name);
      } catch (const Error& error) {
        if_damaged_[i].message = error.what();
      }
    });
    std::ranges::copy_if(if_damaged_, std::back_inserter(findings_),
                         [](const Finding& finding) { return !finding.message.empty(); });
  }

  void check_entities() {
    const auto fatal = [&](const std::string& fault) {
      add(Severity::error, "bad_entities", bsp_file_, fault + "; the game does not load such a map",
          "Compile the map again.");
    };
    if (!level_.entity_damage.empty()) fatal(level_.entity_damage);
    if (level_.worldspawn().class_name() != "worldspawn") fatal("the first entity is not the worldspawn");
    std::set<std::string_view> sounds;
    for (const Entity& entity : level_.entities) {
      position_ = point_of(entity.origin());
      if (entity.brush_model() >= level_.bsp.models.size())
        fatal(fmt::format("a {} uses model *{}, which the map lacks", entity.class_name(), entity.brush_model()));
      for (const std::string_view sound : entity.sounds()) {
        if (!sounds.insert(sound).second || find_sound(level_.data, sound)) continue;
        add(Severity::warning, "missing_sound", bsp_file_,
            fmt::format("a {} plays the missing sound {}", entity.class_name(), sound),
            "Add it to the map's archive, or mount the archive that has it with --data.");
      }
    }
    position_ = std::nullopt;
  }

  void check_script(const Shader& shader) {
    for (const ScriptProblem& problem : shader.script.problems) {
      add(problem.fatal ? Severity::warning : Severity::note, problem.fatal ? "shader_discarded" : "script_fault",
          problem.place,
          fmt::format("{}: {}{}", shader.name, problem.cause, problem.fatal ? "; the game draws its stand-in" : ""),
          "Correct the script.");
    }
    for (const Definition& loser : level_.scripts->find(shader.name).subspan(1)) {
      if (say_the_same(loser, *shader.definition)) continue;
      add(Severity::note, "hidden_definition", loser.place(),
          fmt::format("this definition of {} is hidden by a different one at {}", shader.name,
                      shader.definition->place()),
          "Rename one of the two, or remove the one that is not wanted.");
    }
  }

  void check_lightmaps() {
    const auto lost = std::ranges::find_if(level_.bsp.surfaces, [&](const BspSurface& surface) {
      const int32_t page = surface.lightmaps[0];
      if (page < 0 || !level_.is_drawn(surface) || !level_.bsp.lightmaps.empty()) return false;
      return page >= std::ssize(level_.external_pages) || !level_.external_pages[page];
    });
    if (lost == level_.bsp.surfaces.end()) return;
    add(Severity::warning, "missing_lightmap", bsp_file_,
        fmt::format("the lightmap maps/{}/lm_{:04} is missing, so vertex light is used", level_.name,
                    lost->lightmaps[0]),
        "Compile the map's light, and pack the images that it writes.");
  }

  void check_spawns() {
    if (std::ranges::none_of(level_.entities, &Entity::is_spawn)) {
      add(Severity::warning, "no_spawn", bsp_file_, "the map has no place for a player to start",
          "Add an info_player_deathmatch.");
    }
    for (const Entity& entity : level_.entities) {
      if (!entity.is_spawn()) continue;
      position_ = point_of(entity.origin());
      const Box& world = level_.bsp.models[0].bounds;
      if (world.distance_to(entity.origin()) > 0 && entity.origin().z <= world.max.z) {
        add(Severity::warning, "spawn_outside", bsp_file_,
            fmt::format("this {} lies outside the world", entity.class_name()), "Move it onto a floor.");
      }
      if (!spawns_in_solid(level_.bsp, entity)) continue;
      add(Severity::warning, "spawn_in_solid", bsp_file_,
          fmt::format("a player at this {} starts inside a solid brush", entity.class_name()),
          "Move it so that a box of 30 x 30 x 56 units stands free.");
    }
  }

  const Level& level_;
  std::string bsp_file_;
  std::optional<Point> position_;
  std::set<GamePath> noted_;
  std::vector<Finding> if_damaged_;  // One for each image in use.
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_level(const Level& level) { return LevelChecker(level).check(); }

}  // namespace orogen::q3
