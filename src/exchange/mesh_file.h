// What a mesh file holds, in the few terms that every 3D program shares. Positions are in metres, with Z up.
#pragma once

#include <memory>

#include "core/files.h"
#include "core/math.h"
#include "orogen/options.h"
#include "scene/scene.h"

namespace orogen {

struct EncodedImage {
  std::string name;
  Bytes bytes;
  bool is_png = false;  // Else JPEG.
  bool repeats = true;
};
using EncodedImageRef = std::shared_ptr<const EncodedImage>;

struct FlatMaterial {
  enum class Alpha { opaque, cut_out, blended };

  std::string name;
  EncodedImageRef color;
  EncodedImageRef lightmap;  // On the second UV set; may be null.
  Alpha alpha = Alpha::opaque;
  bool two_sided = false;
  bool wet = false;
};
using FlatMaterialRef = std::shared_ptr<const FlatMaterial>;

struct FlatVertex {
  Vec3 position{0};
  Vec3 normal{0, 0, 1};
  Vec2 uv{0};
  Vec2 light_uv{0};
  Rgba color{255};

  bool operator==(const FlatVertex&) const = default;
};

struct FlatMesh {
  FlatMaterialRef material;
  std::vector<FlatVertex> vertices;
  std::vector<uint32_t> indices;
};

struct MeshObject {
  std::string name;
  std::vector<FlatMesh> meshes;
  std::vector<Mat4> placements;  // If there are any, it stands at each of them and not at the origin. Only in a .glb.
};

// What a .glb holds besides meshes, in metres.
struct MeshSurroundings {
  Camera camera;
  float near_plane = 0.1F;
  float far_plane = 1000;
  std::optional<Daylight> daylight;  // Without it, all light is in the meshes' colours.
  std::vector<Place> places;
};

// Writes each object as it comes, and the file appears at finish(), whole or not at all.
class MeshWriter {
 public:
  virtual ~MeshWriter() = default;

  // Empties its meshes. In a .glb, objects of one name that have no placements become one.
  virtual void add(MeshObject& object) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<MeshWriter> glb_writer(const Path& path, MeshSurroundings surroundings);
// It comes with an .mtl and a folder of textures.
std::unique_ptr<MeshWriter> obj_writer(const Path& path, ObjAxes axes);

}  // namespace orogen
