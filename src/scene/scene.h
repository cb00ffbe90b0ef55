// What a world looks like, in its own axes and units. It knows no game and needs no GPU.
// A small map is a few regions that all stay loaded; a continent has thousands, which are streamed.
#pragma once

#include "orogen/report.h"
#include "scene/camera.h"
#include "scene/prop_tree.h"

namespace orogen {

enum class Role : uint8_t {
  ground,  // Terrain and architecture, with their liquids: what a mesh export holds.
  prop,    // Trees and doodads. Instances of one model are drawn together.
  entity,  // Doors and lifts, which r_drawentities hides.
};

struct Instance {
  ModelRef model;
  Mat4 transform{1};  // Stages see positions in the model's own frame.
  Role role = Role::ground;
  Vec3 tint{1};  // Multiplies sunlit colour.
  // A prop that r_drawentities hides and a .glb holds. Where regions repeat it, with the same model and transform, it
  // is drawn once.
  bool is_object = false;
};

// An authored light. It is already baked into the scene, and serves for highlights on water.
struct Light {
  Vec3 position{0};
  Vec3 color{1};
  float range = 300;
  Vec3 normal{0};  // Of an emitting panel; zero for a point.
};

// A flat surface through which another place is seen, or the same one mirrored.
struct Portal {
  MaterialRef material;  // Of its surface, which is drawn over the view.
  Box bounds;
  Vec4 plane{0};           // dot(xyz, p) + w is positive on the side from which it is seen.
  float range = infinity;  // From farther away it shows nothing.
  Mat4 motion{1};          // Takes what lies behind it to what is seen there.
  Vec3 seen_from{0};       // Where visibility is judged from.
  // The view rolls about the normal through this point, by roll + spin * seconds + sway * sin(3 * seconds) degrees.
  Vec3 hub{0};
  float roll = 0;
  float spin = 0;
  float sway = 0;

  [[nodiscard]] Mat4 remote_from_world(double seconds) const;
};

struct Region {
  std::vector<Instance> instances;
  std::vector<Light> lights;
  std::vector<Portal> portals;
  std::optional<PropTree> prop_tree;  // Set by finished_region. Without it, a frame tries every prop.
};
using RegionRef = std::shared_ptr<const Region>;
RegionRef finished_region(Region region);
using RegionId = size_t;

// A spawn, start location or town.
struct Place {
  std::string name;
  Vec3 position{0};  // On the ground.
  float yaw = 0;
  int label_rank = 0;  // 0 has no label in pictures; 1 to 3 are ever larger and win overlaps.
};

// The open air. A sunlit colour is multiplied by mix(ground_light, sky_light, up) + sun_light * max(N . L, 0).
struct Daylight {
  Vec3 to_sun = glm::normalize(Vec3(-0.62F, -0.42F, 0.66F));
  Vec3 sun_light{0.74F, 0.66F, 0.52F};
  Vec3 sky_light{0.50F, 0.56F, 0.66F};
  Vec3 ground_light{0.34F, 0.32F, 0.29F};
  Vec3 zenith_color{0.24F, 0.45F, 0.80F};
  Vec3 fog_color{0.74F, 0.82F, 0.90F};  // Also the sky at the horizon.
  float fog_start = 0;                  // Distance from the eye.
  float fog_end = infinity;             // Where nothing but fog is left.
  float cloud_cover = 0.45F;            // 0..1
  bool casts_shadows = true;            // Off where the shadows are baked.
  bool shades_hollows = true;           // Off with a game's own art, which is drawn as the game draws it.
  // Above 0, the fog is made for a game's camera this far over the ground, and recedes as the eye rises past that.
  float fog_eye_height = 0;
};

// By a part's distance from the eye: fine indices, then coarse ones, then coarse ones in the plain fog colour.
// It applies to parts that have coarse indices.
struct DetailPolicy {
  float fine_distance = infinity;
  float shaded_distance = infinity;
};

// Which parts can be seen from where, as worked out by a map's compiler.
class Visibility {
 public:
  virtual ~Visibility() = default;
  // The cell that holds the eye; negative where everything may be visible.
  [[nodiscard]] virtual int cell_at(const Vec3& eye) const = 0;
  // Sets one flag for each visibility group.
  virtual void mark_visible(int cell, std::vector<uint8_t>& groups) const = 0;
};

struct SceneInfo {
  std::string name;
  Box bounds;
  std::vector<Box> regions;  // Indexed by RegionId. Only X and Y need be exact.
  // Above 0, the regions are squares of this side on one grid, and only those around the camera are kept loaded.
  float streaming_tile_size = 0;

  float units_per_metre = 32;  // Scales walking, flying and water.
  bool is_miniature = false;   // A model of a land, with no true scale: an export leaves its units as they are.
  float north_yaw = 90;        // The yaw that looks north.
  float near_plane = 4;
  Camera default_camera;
  std::vector<Place> places;

  std::optional<Daylight> daylight;  // Empty indoors, where all light is baked and the map brings its own sky.
  std::optional<float> sea_level;    // Of a sea that goes on past the bounds.
  DetailPolicy detail;
  std::shared_ptr<const Visibility> visibility;
};

// Immutable; every method is safe on any thread.
class Scene {
 public:
  virtual ~Scene() = default;

  [[nodiscard]] virtual const SceneInfo& info() const = 0;
  // A region that cannot be read is a warning and comes back empty.
  [[nodiscard]] virtual Region load(RegionId id, Report& report) const = 0;
  // The regions that differ from those of `older`, which shows another version of the same world. Empty if the two
  // have nothing to share, so that all must be loaded anew. It costs what changed, and not the size of the world.
  [[nodiscard]] virtual std::optional<std::vector<RegionId>> changed_regions(const Scene& /*older*/) const {
    return std::nullopt;
  }
  // The same as load(), but it may keep models of `before`, which is that region of `older`. A model that is kept also
  // keeps its buffers on the GPU.
  [[nodiscard]] virtual Region reload(RegionId id, const Scene& /*older*/, const Region& /*before*/,
                                      Report& report) const {
    return load(id, report);
  }
  // The far land around a point of a streamed scene, drawn first and in the fog colour; its materials are not used.
  [[nodiscard]] virtual ModelRef horizon(const Vec3& /*around*/, Report& /*report*/) const { return nullptr; }
};
using SceneRef = std::shared_ptr<const Scene>;

// A scene of one region that is already built. Empty `info.bounds` are taken from the ground.
SceneRef make_scene(SceneInfo info, Region region);

}  // namespace orogen
