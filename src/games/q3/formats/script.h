// One shader as its script says it. Nothing here knows how it is drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math.h"
#include "orogen/value.h"

namespace orogen::q3 {

// Whose rules apply.
struct Rules {
  bool qfusion = false;
  bool derived_engine = false;  // Wolfenstein, Jedi Knight and Quake Live add keywords of their own, which are skipped.
  bool deluxe = true;           // What `if deluxe` finds.
  bool strict = false;          // Quake 3 itself, to which the words of every other engine are unknown.
};

enum class WaveForm { sin, square, triangle, sawtooth, inverse_sawtooth, noise, distance_ramp };
enum class RgbGen {
  identity,
  constant,
  wave,
  color_wave,
  vertex,
  exact_vertex,
  one_minus_vertex,
  entity,
  one_minus_entity,
  lighting_diffuse,
  identity_lighting,
  team_color,
  team_color_wave
};
enum class AlphaGen {
  identity,
  constant,
  wave,
  vertex,
  one_minus_vertex,
  entity,
  one_minus_entity,
  portal,
  lighting_specular
};
enum class TcGen { base, lightmap, vector, environment, reflection, celshade, surround };
enum class TcMod { scale, scroll, rotate, stretch, transform, turb, entity_translate };
enum class DeformKind { wave, bulge, move, normal, autosprite, autosprite2, for_entities };
enum class GlFactor {
  zero,
  one,
  src_color,
  one_minus_src_color,
  src_alpha,
  one_minus_src_alpha,
  dst_color,
  one_minus_dst_color,
  dst_alpha,
  one_minus_dst_alpha,
  src_alpha_saturate
};
enum class AlphaFunc { none, gt0, lt128, ge128 };
enum class Cull { front, back, none };

// A word with its arguments, such as `wave sin 0 1 0 2` after `rgbGen`.
template <class Kind>
struct Call {
  Kind kind{};
  std::string_view name;       // In its usual spelling.
  std::vector<float> numbers;  // As many as the word takes; a wave's four come last.
  std::optional<WaveForm> wave;

  bool operator==(const Call&) const = default;
};

struct ScriptStage {
  enum class Source { none, map, lightmap, video, material, cube, celshade, distortion, portal_view };
  Source source = Source::none;
  std::vector<std::string> images;  // The frames of a map, or the slots of a material or celshade.
  bool clamp = false;
  float frames_per_second = 0;
  GlFactor source_factor = GlFactor::one;
  GlFactor target_factor = GlFactor::zero;
  AlphaFunc alpha_func = AlphaFunc::none;
  bool depth_equal = false;
  bool depth_write = true;
  bool detail = false;
  bool grayscale = false;
  bool lit = false;     // The engine adds the surface's light to it, as to an image with no script.
  bool unseen = false;  // It holds only what is not drawn, such as a normal map or sprites of grass.
  std::string glow;     // An image that is added on top.
  Call<RgbGen> rgb_gen{.name = "identity"};
  Call<AlphaGen> alpha_gen{.name = "identity"};
  Call<TcGen> tc_gen{.name = "base"};
  std::vector<Call<TcMod>> tc_mods;

  [[nodiscard]] bool blends() const { return source_factor != GlFactor::one || target_factor != GlFactor::zero; }
};

struct SkyParms {
  std::string prefix;              // What the six suffixes are added to; empty for no box.
  std::vector<std::string> sides;  // Or six names, in the order rt bk lf ft up dn.
  float cloud_height = 512;
};

struct FogParms {
  Vec3 color{0};
  float distance = 1;
  float clear_distance = 0;
};

struct ScriptProblem {
  std::string place;  // "file:line"
  std::string cause;
  bool fatal = false;  // The game draws its stand-in instead.
};

struct ShaderScript {
  std::vector<ScriptStage> stages;
  std::vector<Call<DeformKind>> deforms;
  std::vector<std::string> surface_parms;  // In lower case.
  Cull cull = Cull::front;
  std::optional<float> sort;  // On Quake 3's scale.
  bool polygon_offset = false;
  bool mipmaps = true;
  bool portal = false;
  std::optional<SkyParms> sky;
  std::optional<FogParms> fog;
  std::optional<float> clamp_time;
  std::optional<float> gloss_exponent;
  std::optional<float> gloss_intensity;
  std::string editor_image;
  float surface_light = 0;
  std::optional<Vec3> light_color;
  std::vector<ScriptProblem> problems;

  [[nodiscard]] bool has_parm(std::string_view parm) const {
    return std::ranges::find(surface_parms, parm) != surface_parms.end();
  }
  [[nodiscard]] bool is_broken() const { return std::ranges::any_of(problems, &ScriptProblem::fatal); }
};

std::string_view to_string(WaveForm form);
std::string_view to_string(GlFactor factor);

// For `shader info`.
Value describe(const ShaderScript& script);

}  // namespace orogen::q3
