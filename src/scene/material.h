// How a surface looks. Builders turn a game's quirks into these plain descriptions; drawing parses nothing.
// All colour maths is done on stored values in 0..1, with no sRGB decoding, as in the games.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "orogen/terrain.h"
#include "scene/texture.h"

namespace orogen {

// base + amplitude * shape(frac(phase + seconds * frequency))
struct Wave {
  enum class Shape : uint8_t { sine, square, triangle, sawtooth, inverse_sawtooth, noise };
  Shape shape = Shape::sine;
  float base = 0;
  float amplitude = 0;
  float phase = 0;
  float frequency = 0;

  [[nodiscard]] float at(double seconds) const;
};

// Where a stage's texture coordinates come from.
struct CoordSource {
  enum class Kind : uint8_t {
    uv_set,
    planar,       // (position . s_axis, position . t_axis)
    environment,  // (0.5 + r.y / 2, 0.5 - r.z / 2), for the eye's direction mirrored in the normal.
    reflection,   // That mirrored direction itself, for a cube.
    normal,       // The normal, for a cube.
    view,         // From the eye to the surface, for a cube.
  };
  Kind kind = Kind::uv_set;
  int uv_set = 0;
  Vec3 s_axis{0};
  Vec3 t_axis{0};
};

// One change to texture coordinates.
struct CoordMotion {
  enum class Kind : uint8_t {
    transform,   // matrix * uv + offset
    scroll,      // uv + frac(offset * seconds)
    rotate,      // Clockwise about (0.5, 0.5), at degrees_per_second.
    stretch,     // Divides by the wave, about (0.5, 0.5).
    turbulence,  // Adds amplitude * sin(2 pi (p / 1024 + phase + seconds * frequency)), p = (x + z, y).
  };
  Kind kind = Kind::transform;
  glm::mat2 matrix{1};
  Vec2 offset{0};
  float degrees_per_second = 0;
  Wave wave;
};

// Runs from one value to another between two distances, and holds them beyond.
struct Ramp {
  float near = 0;
  float far = 1;
  float near_value = 0;
  float far_value = 1;
};

// A stage's colour or its alpha, worked out for each vertex: `scale`, times the wave clamped to 0..1, times the kind.
template <class T>
struct Channel {
  enum class Kind : uint8_t {
    one,
    vertex,
    one_minus_vertex,
    specular,  // max(0, r . v)^4 for a light at `light_position`.
    distance,  // `ramp`, at the distance to the eye.
  };
  Kind kind = Kind::one;
  T scale{1};
  std::optional<Wave> wave;
  Vec3 light_position{0};
  Ramp ramp;
};
using ColorSource = Channel<Vec3>;
using AlphaSource = Channel<float>;

// The frame has no alpha, so there are no factors for it.
enum class BlendFactor : uint8_t {
  zero,
  one,
  source_color,
  one_minus_source_color,
  source_alpha,
  one_minus_source_alpha,
  target_color,
  one_minus_target_color,
};

struct Blend {
  BlendFactor source = BlendFactor::one;
  BlendFactor target = BlendFactor::zero;

  [[nodiscard]] bool replaces() const { return source == BlendFactor::one && target == BlendFactor::zero; }
  bool operator==(const Blend&) const = default;
};
inline constexpr Blend blend_alpha{BlendFactor::source_alpha, BlendFactor::one_minus_source_alpha};
inline constexpr Blend blend_add{BlendFactor::one, BlendFactor::one};
inline constexpr Blend blend_multiply{BlendFactor::target_color, BlendFactor::zero};

// Keeps a fragment by its alpha.
struct AlphaTest {
  enum class Kind : uint8_t { none, greater, less, at_least };
  Kind kind = Kind::none;
  float threshold = 0.5F;
};

// The baked light of some lamps that shine together.
struct Lightmap {
  TextureRef colors;
  TextureRef directions;      // Where the light comes from, in world axes. Without it, along the normal.
  std::vector<float> levels;  // Its brightness in each tenth of a second, in a loop. None is steady.

  [[nodiscard]] float level_at(double seconds) const;
};

// Per-pixel lighting of a stage from baked light. Any texture may be null. With decals, the stage's colour tints only
// them.
struct BakedLight {
  TextureRef
      normal_map;  // In tangent space with green up the image; on the stage's coordinates, as are gloss and decals.
  TextureRef gloss_map;
  std::vector<TextureRef> decals;   // Laid over the lit result by their alpha, or added when they have none.
  std::vector<Lightmap> lightmaps;  // Summed; on UV sets 1, 2 and so on. With none, the vertex colour is the light.
  float light_scale = 1;
  float gloss_intensity = 1;
  float gloss_exponent = 24;
};

// What a blended stage loses in a volume of fog, which cannot be painted over it.
enum class FogFade : uint8_t { none, color, alpha, both };

// Ground that covers some corners of a square cell, and ends between them in an edge as ragged as its texture. The
// texture's alpha holds thresholds: a pixel shows where the covered corners' share, blended across the cell, passes its
// own. The vertex alpha is the sum of the covered corners. Unless that is all four, the coordinates of a triangle must
// lie strictly inside one cell.
struct Fringe {
  static constexpr uint8_t top_left = 1;
  static constexpr uint8_t top_right = 2;
  static constexpr uint8_t bottom_left = 4;
  static constexpr uint8_t bottom_right = 8;

  int cells = 1;          // That the texture spans, each way.
  float softness = 0.1F;  // A pixel fades in over this much either side of its threshold.
  float shadow = 0;       // How much darker the outermost rim is.
};

// One pass: texture times colour, tested, then blended into the frame and clamped.
struct Stage {
  std::vector<TextureRef> frames;  // None is white. Frame floor(seconds * frames_per_second) mod count is shown.
  float frames_per_second = 0;
  CoordSource coords;
  std::vector<CoordMotion> motions;  // In order.
  ColorSource color;
  AlphaSource alpha;
  Blend blend;
  AlphaTest alpha_test;
  bool depth_write = true;
  bool depth_equal = false;  // Draws only where an earlier stage left this very depth.
  bool sunlit = false;       // Lit by the scene's sun and sky, with their shadows.
  float sparkle = 0;         // Strength of the sun's highlight on a sunlit stage, masked by the texture's brightness.
  std::optional<BakedLight> baked_light;
  FogFade fog_fade = FogFade::none;
  bool greyscale = false;
  std::optional<Fringe> fringe;
  // On steep ground, which its coordinates would smear, a sunlit stage takes its colour from this instead. It is
  // projected along X and Y.
  TextureRef side;
  float side_repeats = 1;  // In one of the world's units.
};

// Moves vertices, before colours and coordinates are worked out.
struct Deform {
  enum class Kind : uint8_t {
    wave,    // Along the normal, with (x + y + z) * spread added to the phase.
    bulge,   // Along the normal by amplitude * sin(u * spread + seconds * frequency), in radians.
    move,    // By `direction` times the wave.
    normal,  // Adds noise of the wave's amplitude and frequency to the normal.
    // Faces the camera: pivot.xyz + pivot.w * (left * (1 - 2u) + up * (1 - 2v)).
    billboard,
    // Turns about the axis stored as the normal: pivot.xyz + pivot.w * normalize(cross(axis, camera forward)).
    axial_billboard,
  };
  Kind kind = Kind::wave;
  Wave wave;
  float spread = 0;
  Vec3 direction{0};
};

// Fog that fills a volume and covers the surfaces whose material names it: opacity = sqrt(min(1, z k / distance)),
// where z is the depth along the view axis and k the share of the ray that lies under `surface`.
struct VolumeFog {
  // Where the fog's colour is painted over the stages.
  enum class Cover : uint8_t {
    at_equal_depth,  // Where they left their depth.
    everywhere,      // With the ordinary depth test.
    under_surface,   // The same, but strictly on what lies in the fog: for a sky that reaches out of it.
    none,            // Nowhere; see FogFade.
  };
  Cover cover = Cover::at_equal_depth;
  Vec3 color{0};
  float distance = 1;
  float clear_distance = 0;     // Taken off both z and `distance`.
  std::optional<Vec4> surface;  // dot(xyz, p) + w is the depth of p under the fog's open side, if it has one.
};

struct Stages {
  std::vector<Stage> stages;
  std::vector<Deform> deforms;
  std::optional<VolumeFog> fog;
  float time_limit = infinity;  // Seconds at which the material's clock stops.
};

// Ground whose layers are mixed before the sun lights them; the mixed alpha is the gloss. Layers use UV set 0 and
// weights UV set 1. The vertex colour multiplies the result, with `neutral` leaving it as it is.
struct Splat {
  struct Layer {
    TextureRef texture;
    float scale = 1;                 // Multiplies the coordinates.
    bool is_seen_from_side = false;  // On steep ground it is projected along X and Y too, and so is not smeared.
    Vec2 scroll{0};                  // Repeats in a second.
    // Its weight is multiplied by the alpha of this times the scale, plus the offset. Then the strongest layer wins.
    TextureRef heights;
    float height_scale = 0;
    float height_offset = 1;
  };
  // Where the weight of a layer above 0 is kept.
  struct Slot {
    int image = 0;  // 0 is `weights`, and 1 `more_weights`.
    int channel = 0;
  };
  static constexpr size_t max_layers = 8;
  static constexpr float neutral = 127;  // Of 255.
  static constexpr Slot slot_of(int layer) { return layer < 4 ? Slot{0, layer - 1} : Slot{1, layer - 4}; }
  static Rgba vertex_color(const Vec3& tint) { return to_rgba({tint * (neutral / 255), 1}); }

  std::vector<Layer> layers;
  // RGB: the weights of layers 1 to 3; layer 0 takes what all others leave. A: 255 in the sun, 0 in baked shadow.
  TextureRef weights;
  TextureRef more_weights;  // RGBA: layers 4 to 7, laid out as `weights`.
  float shininess = 20;
  float gloss = 1;        // Multiplies the layers' own.
  float uv_per_unit = 1;  // How UV set 0 grows with the world's X and Y.
};

struct Model;

// A window on the sky. While any surface with this is in view, the model is drawn around the eye, behind everything.
struct Backdrop {
  std::shared_ptr<const Model> model;
};

// Marks a material as the surface of a liquid. The engine's water may stand in for it; its shading is the fallback.
struct Liquid {
  // On the whole, the material's own stages turn what lies behind them into light + gain * behind.
  struct OwnLook {
    Vec3 light{0};
    Vec3 gain{1};
  };

  LiquidKind kind = LiquidKind::water;
  bool keeps_own_look = false;      // For water that is not meant to look like water. Lava always does.
  Vec3 color{0.05F, 0.22F, 0.28F};  // Of a deep body of it, in full light.
  TextureRef environment;           // An authored cube to reflect, if any.
  std::optional<OwnLook> own_look;  // The engine's water keeps its colour and its brightness.
};

// Which side is seen. The front is the one from which the vertices run counter-clockwise.
enum class Sides : uint8_t { front, back, both };

inline constexpr float sort_opaque = 3;
inline constexpr float sort_decal = 4;
inline constexpr float sort_see_through = 5;  // Grates and leaves, which have holes but write depth.
inline constexpr float sort_blended = 9;

struct Material {
  std::string name;  // The game's own name, for reports and overrides.
  std::variant<Stages, Splat, Backdrop> shading;
  // Drawing goes by rising sort, then by rising order. Up to sort_opaque, order is only a hint. Whatever sorts up to
  // sort_see_through belongs to the solid world, which water refracts.
  float sort = sort_opaque;
  int order = 0;
  Sides sides = Sides::front;
  bool depth_offset = false;  // Pulled slightly towards the eye.
  std::optional<Liquid> liquid;
};
using MaterialRef = std::shared_ptr<const Material>;

// The affine map that a motion amounts to at this time; turbulence, which depends on position, gives the identity.
glm::mat3x2 motion_matrix(const CoordMotion& motion, double seconds);
// The frame that a stage shows at this time, or null for white.
const TextureRef& frame_at(const Stage& stage, double seconds);

}  // namespace orogen
