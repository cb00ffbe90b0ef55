// A shader's name looked up in the game data: its script, if it has one, and the files of its images.
#pragma once

#include "games/q3/formats/script_index.h"
#include "orogen/terrain.h"

namespace orogen::q3 {

struct ImageUse {
  enum class Role { color, normal, gloss, decal, cube_face, sky_side, film, film_still };
  static constexpr int no_stage = -1;

  std::string name;  // As the script gives it.
  Role role = Role::color;
  int stage = no_stage;
  std::optional<GamePath> file;  // Empty when it is missing.
};
std::string_view to_string(ImageUse::Role role);

struct Shader {
  std::string name;
  const Definition* definition = nullptr;  // Null for a name that is only an image.
  ShaderScript script;
  std::vector<ImageUse> images;  // A cube or sky box has six in a row, in the order of cube.h.
  bool implicit = false;         // Its first stage is lit in whatever way suits each surface.
  bool stand_in = false;         // The game would draw its stand-in.
};

// The file that the engine would load for an image's name.
std::optional<GamePath> find_image(const Vfs& data, std::string_view name, const Rules& rules);

// `name` is normalised.
Shader find_shader(std::string_view name, const ScriptIndex& scripts, const Vfs& data, const Rules& given);

// Finds `images` for the script as it now stands, and decides `stand_in`.
void link_images(Shader& shader, const Vfs& data, const Rules& rules);

// By compiled contents and `surfaceparm`, and never by name.
LiquidKind liquid_kind(const ShaderScript& script, uint32_t contents);

// Missing images, faults of the script, and what is drawn more simply than in the game.
void report_problems(const Shader& shader, Report& report);

}  // namespace orogen::q3
