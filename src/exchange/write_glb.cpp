#include <tiny_gltf.h>

#include <glm/gtc/quaternion.hpp>
#include <map>
#include <sstream>
#include <utility>

#include "core/output.h"
#include "core/typed_text.h"
#include "exchange/mesh_file.h"
#include "exchange/names.h"

namespace orogen {
namespace {

Vec3 y_up(const Vec3& v) { return Vec3(v.x, v.z, -v.y) + 0.0F; }

// glTF multiplies by vertex colours in linear light, where the games multiply stored values.
glm::u16vec4 linear_color(Rgba color) {
  const Vec4 stored = to_color(color);
  return Vec4(glm::pow(Vec3(stored), Vec3(2.2F)), stored.a) * 65535.0F + 0.5F;
}

// Few digits keep a forest small.
std::vector<double> in_decimals(std::initializer_list<float> values, double per_unit) {
  std::vector<double> numbers;
  numbers.reserve(values.size());
  for (const float value : values)
    numbers.push_back(std::isfinite(value) ? std::round(value * per_unit) / per_unit + 0.0 : 0);
  return numbers;
}

// `axes` are the node's own X, Y and Z in the file. A shear, which glTF does not allow, is dropped.
void place_node(tinygltf::Node& node, const glm::mat3& axes, const Vec3& position) {
  const Vec3 x = normalize_or(axes[0], {1, 0, 0});
  const Vec3 z = normalize_or(glm::cross(x, axes[1]), {0, 0, 1});
  const Vec3 y = glm::cross(z, x);
  const glm::quat turn = glm::normalize(glm::quat_cast(glm::mat3(x, y, z)));
  node.translation = in_decimals({position.x, position.y, position.z}, 1e3);
  node.rotation = in_decimals({turn.x, turn.y, turn.z, turn.w}, 1e5);
  node.scale = in_decimals({glm::dot(axes[0], x), glm::dot(axes[1], y), glm::dot(axes[2], z)}, 1e4);
}

// Cameras and lights look along their own -Z.
void aim_node(tinygltf::Node& node, const Camera& view) {
  place_node(node, {y_up(-view.left()), y_up(view.up()), y_up(-view.forward())}, y_up(view.eye));
}

// The description comes first in the file and is known last, so the binary part waits in a file of its own.
class GlbWriter final : public MeshWriter {
 public:
  GlbWriter(Path path, MeshSurroundings surroundings)
      : path_(std::move(path)), surroundings_(std::move(surroundings)), binary_(path_) {
    model_.asset.version = "2.0";
    model_.asset.generator = "Orogen";
    model_.scenes.resize(1);
    model_.defaultScene = 0;
    for (const int wrap : {TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE, TINYGLTF_TEXTURE_WRAP_REPEAT}) {
      tinygltf::Sampler& sampler = model_.samplers.emplace_back();
      sampler.wrapS = sampler.wrapT = wrap;
      sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
      sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    }
  }

  void add(MeshObject& object) override {
    auto mesh = static_cast<int>(model_.meshes.size());
    if (object.placements.empty()) mesh = fixed_meshes_.try_emplace(object.name, mesh).first->second;
    if (mesh == std::ssize(model_.meshes)) add_mesh(object);
    for (FlatMesh& part : object.meshes)
      model_.meshes[mesh].primitives.push_back(primitive_of(std::exchange(part, {})));
  }

  void finish() override {
    add_surroundings();
    std::string json = description();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto words = [](std::initializer_list<size_t> values) {
      const std::vector<uint32_t> narrow(values.begin(), values.end());
      return std::string(reinterpret_cast<const char*>(narrow.data()), 4 * narrow.size());
    };
    OutputFile file(path_);
    file.write(as_bytes("glTF" + words({2, 28 + json.size() + binary_size_, json.size()}) + "JSON"));
    file.write(as_bytes(json));
    file.write(as_bytes(words({binary_size_}) + std::string("BIN\0", 4)));
    constexpr size_t block = size_t{1} << 20;
    for (size_t done = 0; done < binary_size_; done += block)
      file.write(binary_.read_at(done, std::min(block, binary_size_ - done)));
    file.commit();
  }

 private:
  tinygltf::Node& add_node(std::string name) {
    model_.scenes[0].nodes.push_back(static_cast<int>(model_.nodes.size()));
    tinygltf::Node& node = model_.nodes.emplace_back();
    node.name = std::move(name);
    return node;
  }

  void add_mesh(const MeshObject& object) {
    const auto mesh = static_cast<int>(model_.meshes.size());
    const std::string name = object_names_.take(object.name);
    model_.meshes.emplace_back().name = name;
    if (object.placements.empty()) add_node(name).mesh = mesh;
    for (size_t i = 0; i < object.placements.size(); ++i) {
      const Mat4& matrix = object.placements[i];
      tinygltf::Node& node = add_node(fmt::format("{}.{}", name, i + 1));
      node.mesh = mesh;
      place_node(node, {y_up(matrix[0]), y_up(matrix[2]), -y_up(matrix[1])}, y_up(matrix[3]));
    }
  }

  // At this many lux for each unit of the colour, Blender shows a white surface as that colour.
  void add_light(const char* name, const Vec3& to_light, const Vec3& stored_color) {
    constexpr double lux = 683 * std::numbers::pi;
    const Vec3 color = glm::clamp(stored_color, 0.0F, 1.0F);
    tinygltf::Node& node = add_node(name);
    aim_node(node, {.yaw = glm::degrees(std::atan2(-to_light.y, -to_light.x)),
                    .pitch = glm::degrees(std::atan2(to_light.z, glm::length(Vec2(to_light))))});
    node.extensions["KHR_lights_punctual"] =
        tinygltf::Value(tinygltf::Value::Object{{"light", tinygltf::Value(static_cast<int>(model_.lights.size()))}});
    tinygltf::Light& light = model_.lights.emplace_back();
    light.name = name;
    light.type = "directional";
    light.color = {color.r, color.g, color.b};
    light.intensity = lux;
  }

  void add_surroundings() {
    constexpr double aspect = 16.0 / 9;
    tinygltf::Camera& camera = model_.cameras.emplace_back();
    camera.name = "camera";
    camera.type = "perspective";
    camera.perspective.aspectRatio = aspect;
    camera.perspective.yfov = 2 * std::atan(std::tan(glm::radians(surroundings_.camera.fov) / 2) / aspect);
    camera.perspective.znear = surroundings_.near_plane;
    camera.perspective.zfar = surroundings_.far_plane;
    aim_node(add_node("camera"), surroundings_.camera);
    model_.nodes.back().camera = 0;
    if (const std::optional<Daylight>& day = surroundings_.daylight) {
      // The games add their lights as stored values, and a renderer adds them in linear light.
      const Vec3 shade = glm::pow(day->sky_light, Vec3(2.2F));
      const float rise = std::max(day->to_sun.z, 0.2F);
      add_light("sun", day->to_sun, (glm::pow(day->sky_light + day->sun_light * rise, Vec3(2.2F)) - shade) / rise);
      // glTF has no sky, so a light from over the viewer's shoulder keeps shadows from being black.
      add_light("sky", Vec3(0, 0, 1) - surroundings_.camera.forward() * 0.3F, shade);
      model_.extensionsUsed.emplace_back("KHR_lights_punctual");
    } else {
      model_.extensionsUsed.emplace_back("KHR_materials_unlit");
    }
    for (const Place& place : surroundings_.places) {
      const Camera facing{.yaw = place.yaw};
      place_node(add_node(as_utf8(place.name)), {y_up(facing.forward()), Vec3(0, 1, 0), y_up(-facing.left())},
                 y_up(place.position));
    }
  }

  // tinygltf wants to hold a buffer itself, so it is given none.
  std::string description() {
    std::ostringstream stream;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&model_, stream, false, false))
      fail(ErrorCode::io, "{}: the glTF writer failed", path_.string());
    return fmt::format(R"({{"buffers":[{{"byteLength":{}}}],{})", binary_size_, stream.view().substr(1));
  }

  template <class T>
  int view_of(const std::vector<T>& items, int target) {
    constexpr size_t most_bytes = 4000U << 20;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = binary_size_;
    view.byteLength = items.size() * sizeof(T);
    view.target = target;
    if (binary_size_ + view.byteLength > most_bytes) {
      fail(ErrorCode::limit,
           "{}: the mesh is past the limit of 4 GiB for a .glb; --region or --max-error makes it smaller",
           path_.string());
    }
    binary_size_ += (view.byteLength + 3) / 4 * 4;
    binary_.write({reinterpret_cast<const uint8_t*>(items.data()), view.byteLength});
    binary_.write(Bytes(binary_size_ - view.byteOffset - view.byteLength));
    return static_cast<int>(model_.bufferViews.size()) - 1;
  }

  template <class T>
  int accessor_of(const std::vector<T>& items, int type, int component) {
    const int view = view_of(
        items, type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = view;
    accessor.count = items.size();
    accessor.type = type;
    accessor.componentType = component;
    accessor.normalized = type == TINYGLTF_TYPE_VEC4;
    return static_cast<int>(model_.accessors.size()) - 1;
  }

  tinygltf::Primitive primitive_of(const FlatMesh& mesh) {
    tinygltf::Primitive primitive;
    const auto add_attribute = [&](const char* name, int type, const auto& value_of) {
      std::vector<decltype(value_of(FlatVertex()))> values(mesh.vertices.size());
      std::ranges::transform(mesh.vertices, values.begin(), value_of);
      primitive.attributes[name] = accessor_of(
          values, type,
          type == TINYGLTF_TYPE_VEC4 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_FLOAT);
    };
    Box bounds;
    for (const FlatVertex& vertex : mesh.vertices) bounds.add(y_up(vertex.position));
    add_attribute("POSITION", TINYGLTF_TYPE_VEC3, [](const FlatVertex& vertex) { return y_up(vertex.position); });
    model_.accessors.back().minValues = {bounds.min.x, bounds.min.y, bounds.min.z};
    model_.accessors.back().maxValues = {bounds.max.x, bounds.max.y, bounds.max.z};
    add_attribute("NORMAL", TINYGLTF_TYPE_VEC3, [](const FlatVertex& vertex) { return y_up(vertex.normal); });
    add_attribute("TEXCOORD_0", TINYGLTF_TYPE_VEC2, [](const FlatVertex& vertex) { return vertex.uv; });
    if (mesh.material->lightmap)
      add_attribute("TEXCOORD_1", TINYGLTF_TYPE_VEC2, [](const FlatVertex& vertex) { return vertex.light_uv; });
    if (std::ranges::any_of(mesh.vertices, [](const FlatVertex& vertex) { return vertex.color != Rgba(255); })) {
      add_attribute("COLOR_0", TINYGLTF_TYPE_VEC4, [](const FlatVertex& vertex) { return linear_color(vertex.color); });
    }
    primitive.indices = mesh.vertices.size() < UINT16_MAX
                            ? accessor_of(std::vector<uint16_t>(mesh.indices.begin(), mesh.indices.end()),
                                          TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
                            : accessor_of(mesh.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = material_of(mesh.material);
    return primitive;
  }

  int texture_of(const EncodedImageRef& source) {
    const auto [entry, added] = textures_.try_emplace(source, model_.textures.size());
    if (!added) return entry->second;
    tinygltf::Image& image = model_.images.emplace_back();
    image.name = image_names_.take(source->name);
    image.mimeType = source->is_png ? "image/png" : "image/jpeg";
    image.bufferView = view_of(source->bytes, 0);
    tinygltf::Texture& texture = model_.textures.emplace_back();
    texture.sampler = source->repeats ? 1 : 0;
    return texture.source = entry->second;
  }

  // Baked light is in the vertices. For engines, the lightmap also travels in the occlusion slot, as is the custom.
  int material_of(const FlatMaterialRef& source) {
    const auto [entry, added] = materials_.try_emplace(source, model_.materials.size());
    if (!added) return entry->second;
    tinygltf::Material& material = model_.materials.emplace_back();
    material.name = material_names_.take(source->name);
    material.pbrMetallicRoughness.baseColorTexture.index = texture_of(source->color);
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = source->wet ? 0.15 : 1;
    material.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}.at(static_cast<size_t>(source->alpha));
    if (!surroundings_.daylight)
      material.extensions["KHR_materials_unlit"] = tinygltf::Value(tinygltf::Value::Object());
    material.doubleSided = source->two_sided;
    if (source->lightmap) {
      material.occlusionTexture.index = texture_of(source->lightmap);
      material.occlusionTexture.texCoord = 1;
    }
    return entry->second;
  }

  // Numbers by what they were made from, which is free to go once it is written.
  template <class T>
  using Written = std::map<std::weak_ptr<const T>, int, std::owner_less<>>;

  Path path_;
  MeshSurroundings surroundings_;
  OutputFile binary_;  // Never committed.
  size_t binary_size_ = 0;
  std::map<std::string, int> fixed_meshes_;
  tinygltf::Model model_;
  Written<EncodedImage> textures_;
  Written<FlatMaterial> materials_;
  UniqueNames object_names_;
  UniqueNames material_names_;
  UniqueNames image_names_;
};

}  // namespace

std::unique_ptr<MeshWriter> glb_writer(const Path& path, MeshSurroundings surroundings) {
  return std::make_unique<GlbWriter>(path, std::move(surroundings));
}

}  // namespace orogen
