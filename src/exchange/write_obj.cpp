#include <fmt/compile.h>

#include <map>
#include <utility>

#include "core/obj.h"
#include "core/output.h"
#include "exchange/mesh_file.h"
#include "exchange/names.h"

namespace orogen {
namespace {

class ObjWriter final : public MeshWriter {
 public:
  ObjWriter(const Path& path, ObjAxes axes)
      : axes_(axes),
        stem_(obj_safe_stem(path)),
        folder_(fs::absolute(path).parent_path(), OutputFolder::Use::shared),
        file_(folder_.stage(path.filename())) {
    file_.write(as_bytes(fmt::format("# In metres.\nmtllib {}.mtl\n", stem_)));
  }

  void add(MeshObject& object) override {
    file_.write(as_bytes(fmt::format("o {}\n", object_names_.take(object.name))));
    for (FlatMesh& mesh : object.meshes) add(std::exchange(mesh, {}));
  }

  void finish() override {
    file_.commit();
    folder_.write(stem_ + ".mtl", as_bytes(library_));
    folder_.commit();
  }

 private:
  [[nodiscard]] Vec3 turned(const Vec3& v) const { return to_obj_axes(v, axes_) + 0.0F; }

  void add(const FlatMesh& mesh) {
    fmt::memory_buffer text;
    const auto out = fmt::appender(text);
    for (const FlatVertex& vertex : mesh.vertices) {
      const Vec3 at = turned(vertex.position);
      const Vec3 normal = glm::round(turned(vertex.normal) * 1e3F) / 1e3F;
      fmt::format_to(out, FMT_COMPILE("v {} {} {}\nvt {} {}\nvn {} {} {}\n"), at.x, at.y, at.z, vertex.uv.x,
                     1 - vertex.uv.y, normal.x, normal.y, normal.z);
    }
    fmt::format_to(out, "usemtl {}\n", name_of(*mesh.material));
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
      fmt::format_to(out, FMT_COMPILE("{1} {0}/{0}/{0}{2}"), first_ + mesh.indices[i], i % 3 == 0 ? "f" : "",
                     i % 3 == 2 ? "\n" : "");
    }
    first_ += mesh.vertices.size();
    file_.write(as_bytes({text.data(), text.size()}));
  }

  // Without their lightmaps, materials with one image are the same.
  const std::string& name_of(const FlatMaterial& material) {
    std::string& name = materials_[material.color];
    if (!name.empty()) return name;
    name = material_names_.take(material.name);
    const std::string image = fmt::format("{}_textures/{}.{}", stem_, name, material.color->is_png ? "png" : "jpg");
    folder_.write(image, material.color->bytes);
    library_ += fmt::format("newmtl {}\nKd 1 1 1\n{}map_Kd {}\n", name,
                            material.wet ? "Ks 0.5 0.5 0.5\nNs 700\nillum 2\n" : "Ks 0 0 0\nillum 1\n", image);
    if (material.alpha != FlatMaterial::Alpha::opaque)
      library_ += material.color->is_png && !material.wet ? fmt::format("map_d {}\n", image) : "d 0.8\n";
    library_ += '\n';
    return name;
  }

  ObjAxes axes_;
  std::string stem_;
  OutputFolder folder_;
  OutputFile file_;
  std::string library_;
  std::map<std::weak_ptr<const EncodedImage>, std::string, std::owner_less<>> materials_;  // Frees what is written.
  UniqueNames object_names_;
  UniqueNames material_names_;
  size_t first_ = 1;
};

}  // namespace

std::unique_ptr<MeshWriter> obj_writer(const Path& path, ObjAxes axes) {
  return std::make_unique<ObjWriter>(path, axes);
}

}  // namespace orogen
