#include <tiny_gltf.h>

#include <map>
#include <ostream>
#include <utility>

#include "core/output.h"
#include "exchange/mesh_file.h"
#include "exchange/names.h"

namespace orogen {
namespace {

// tinygltf writes whole blocks, so this needs no buffer of its own.
class FileStream final : public std::streambuf {
 public:
  explicit FileStream(OutputFile& file) : file_(file) {}

 private:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    file_.write(as_bytes({text, static_cast<size_t>(count)}));
    return count;
  }

  OutputFile& file_;
};

Vec3 y_up(const Vec3& v) { return Vec3(v.x, v.z, -v.y) + 0.0F; }

// glTF multiplies by vertex colours in linear light, where the games multiply stored values.
glm::u16vec4 linear_color(Rgba color) {
  const Vec4 stored = to_color(color);
  return Vec4(glm::pow(Vec3(stored), Vec3(2.2F)), stored.a) * 65535.0F + 0.5F;
}

class GlbWriter {
 public:
  explicit GlbWriter(const Path& path) : path_(path) {
    model_.asset.version = "2.0";
    model_.asset.generator = "Orogen";
    model_.buffers.resize(1);
    model_.scenes.resize(1);
    model_.defaultScene = 0;
    for (const int wrap : {TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE, TINYGLTF_TEXTURE_WRAP_REPEAT}) {
      tinygltf::Sampler& sampler = model_.samplers.emplace_back();
      sampler.wrapS = sampler.wrapT = wrap;
      sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
      sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    }
  }

  void add(MeshObject& object) {
    const std::string name = object_names_.take(object.name);
    if (object.placements.empty()) add_node(name);
    const Mat4 to_y_up(glm::mat3(y_up({1, 0, 0}), y_up({0, 1, 0}), y_up({0, 0, 1})));
    for (size_t i = 0; i < object.placements.size(); ++i) {
      const Mat4 matrix = to_y_up * object.placements[i] * glm::transpose(to_y_up);
      std::vector<double>& values = add_node(fmt::format("{}.{}", name, i + 1)).matrix;
      for (int k = 0; k < 16; ++k) values.push_back(matrix[k / 4][k % 4]);
    }
    model_.meshes.emplace_back().name = name;
    for (FlatMesh& mesh : object.meshes)
      model_.meshes.back().primitives.push_back(primitive_of(std::exchange(mesh, {})));
  }

  void finish() {
    OutputFile file(path_);
    FileStream buffer(file);
    std::ostream stream(&buffer);
    stream.exceptions(std::ios::badbit);  // Lets the file's own errors through.
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&model_, stream, false, true))
      fail(ErrorCode::io, "{}: the glTF writer failed", path_.string());
    file.commit();
  }

 private:
  // For the mesh that is added next.
  tinygltf::Node& add_node(std::string name) {
    model_.scenes[0].nodes.push_back(static_cast<int>(model_.nodes.size()));
    tinygltf::Node& node = model_.nodes.emplace_back();
    node.name = std::move(name);
    node.mesh = static_cast<int>(model_.meshes.size());
    return node;
  }

  template <class T>
  int view_of(const std::vector<T>& items, int target) {
    constexpr size_t most_bytes = 4000U << 20;
    Bytes& data = model_.buffers[0].data;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = items.size() * sizeof(T);
    view.target = target;
    if (data.size() + view.byteLength > most_bytes) {
      fail(ErrorCode::limit,
           "{}: the mesh is past the limit of 4 GiB for a .glb; --region or --max-error makes it smaller",
           path_.string());
    }
    data.resize(view.byteOffset + (view.byteLength + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], items.data(), view.byteLength);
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

  // glTF has no lightmaps; by custom they travel in the occlusion slot, on the second set of coordinates.
  int material_of(const FlatMaterialRef& source) {
    const auto [entry, added] = materials_.try_emplace(source, model_.materials.size());
    if (!added) return entry->second;
    tinygltf::Material& material = model_.materials.emplace_back();
    material.name = material_names_.take(source->name);
    material.pbrMetallicRoughness.baseColorTexture.index = texture_of(source->color);
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.pbrMetallicRoughness.roughnessFactor = source->wet ? 0.15 : 1;
    material.alphaMode = std::array{"OPAQUE", "MASK", "BLEND"}.at(static_cast<size_t>(source->alpha));
    material.doubleSided = source->two_sided;
    if (source->lightmap) {
      material.occlusionTexture.index = texture_of(source->lightmap);
      material.occlusionTexture.texCoord = 1;
    }
    return entry->second;
  }

  const Path& path_;
  tinygltf::Model model_;
  std::map<EncodedImageRef, int> textures_;
  std::map<FlatMaterialRef, int> materials_;
  UniqueNames object_names_;
  UniqueNames material_names_;
  UniqueNames image_names_;
};

}  // namespace

void write_glb(std::vector<MeshObject>& objects, const Path& path) {
  GlbWriter writer(path);
  for (MeshObject& object : objects) writer.add(object);
  writer.finish();
}

}  // namespace orogen
