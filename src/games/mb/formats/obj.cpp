#include "games/mb/formats/obj.h"

#include <map>
#include <numeric>
#include <set>

#include "core/obj.h"
#include "core/text.h"
#include "games/mb/codes.h"
#include "games/mb/formats/words.h"

namespace orogen::mb {
namespace {

// Without the ".001" that Blender adds to a name that is taken.
std::string bare_name(std::string_view name) {
  const size_t dot = name.rfind('.');
  return to_lower(dot != std::string_view::npos && parse_integer(name.substr(dot + 1)) ? name.substr(0, dot) : name);
}

// Vertices in one place are welded.
std::array<double, 3> place_of(const DVec3& vertex) {
  const DVec3 key = glm::round(vertex * 1e6);
  return {key.x, key.y, key.z};
}

class ObjReader {
 public:
  ObjReader(std::string_view name, ObjAxes axes) : name_(name), axes_(axes) {}

  // Until resolve_codes, a face's code is the number of its material.
  void read(std::string_view text) {
    const char* start = nullptr;  // Of a statement that goes on.
    for (const std::string_view raw : split_lines(text)) {
      ++line_;
      const std::string_view line = trim(raw.substr(0, raw.find('#')));
      if (line.empty() && start == nullptr) continue;
      if (start == nullptr) start = line.data();
      if (line.ends_with('\\')) continue;
      read_statement({start, line.empty() ? raw.data() : line.data() + line.size()});
      start = nullptr;
    }
    if (mesh_.faces.empty()) fail_here("the file has no faces");
  }

  void resolve_codes(Report& report) {
    std::vector<int32_t> codes(materials_.size(), plain);
    std::vector<size_t> uses(materials_.size());
    for (const Face& face : mesh_.faces) ++uses[face.code];
    for (const auto& [name, number] : materials_) {
      if (uses[number] == 0) continue;
      const std::optional<int32_t> code = code_named(name);
      codes[number] = code.value_or(plain);
      if (name == "water" && materials_.contains("ocean")) {
        codes[number] = deep_water;
        warn(report, "material_name", "{}: `water` is read as deep_water (15), since `ocean` is there too", name_);
      } else if (name.empty()) {
        warn(report, "unknown_material", "{}: {} faces have no material and become plain", name_, uses[number]);
      } else if (!code) {
        warn(report, "unknown_material", "{}: `{}` is no terrain, so its {} faces become plain{}", name_,
             name.substr(0, 60), uses[number], suggestion(name, code_names()));
      }
    }
    for (Face& face : mesh_.faces) face.code = codes[face.code];
  }

  // Twins within one face stay apart: that is a flaw of the map, and no split.
  [[nodiscard]] WorldMesh welded() {
    const std::vector<Triangle> triangles = mesh_.triangles();
    std::vector<bool> apart(mesh_.vertices.size());
    for (const Triangle& triangle : triangles) {
      for (int i = 0; i < 3; ++i) {
        const auto [a, b] = std::minmax(triangle.corners[i], triangle.corners[(i + 1) % 3]);
        if (mesh_.vertices[a] == mesh_.vertices[b]) apart[b] = true;
      }
    }
    WorldMesh result;
    std::map<std::array<double, 3>, uint32_t> places;
    std::vector<uint32_t> renumbered;
    for (const DVec3& vertex : mesh_.vertices) {
      const auto fresh = static_cast<uint32_t>(result.vertices.size());
      renumbered.push_back(apart[renumbered.size()] ? fresh
                                                    : places.try_emplace(place_of(vertex), fresh).first->second);
      source.vertices[renumbered.size() - 1].welded = renumbered.back();
      if (renumbered.back() == fresh) result.vertices.push_back(vertex);
    }
    for (const auto& [corners, code] : triangles) {
      result.add_face(code, std::array{renumbered[corners[0]], renumbered[corners[1]], renumbered[corners[2]]});
    }
    return result;
  }

  ObjSource source;

 private:
  [[noreturn]] void fail_here(std::string_view reason) const {
    fail(ErrorCode::bad_file, "{}:{}: {}", name_, line_, reason);
  }

  void read_statement(std::string_view statement) {
    const std::vector<std::string_view> words = statement_words(statement);
    if (words.empty()) return;
    if (words[0] == "v") {
      read_vertex(std::span(words).subspan(1));
      source.vertices.push_back({statement});
    } else if (words[0] == "f") {
      read_face(std::span(words).subspan(1));
      source.faces.push_back({statement, material_spelt_, static_cast<uint32_t>(words.size() - 3)});
    } else if (words[0] == "usemtl") {
      const size_t start = words.size() > 1 ? words[1].data() - statement.data() : statement.size();
      material_spelt_ = statement.substr(start);
      material_ = materials_.try_emplace(bare_name(material_spelt_), materials_.size()).first->second;
    }
  }

  void read_vertex(std::span<const std::string_view> words) {
    DVec3 vertex;
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<double> value = words.size() >= 3 ? parse_decimal(words[axis]) : std::nullopt;
      if (!value || std::abs(*value) > coordinate_limit) fail_here("a vertex needs three numbers, each within 1e9");
      vertex[axis] = *value;
    }
    mesh_.vertices.push_back(from_obj_axes(vertex, axes_));
  }

  void read_face(std::span<const std::string_view> words) {
    if (words.size() < 3) fail_here("a face needs at least 3 corners");
    const auto count = static_cast<int64_t>(mesh_.vertices.size());
    std::vector<uint32_t> corners;
    for (const std::string_view word : words) {
      const int64_t index = parse_integer(word.substr(0, word.find('/'))).value_or(0);
      if (index == 0 || index > count || index < -count) {
        fail_here(fmt::format("`{}` names none of the {} vertices before it", printable(word.substr(0, 24)), count));
      }
      corners.push_back(static_cast<uint32_t>(index < 0 ? count + index : index - 1));
    }
    mesh_.add_face(material_, corners);
  }

  std::string_view name_;
  ObjAxes axes_;
  size_t line_ = 0;
  WorldMesh mesh_;
  std::map<std::string, int32_t> materials_{{"", 0}};
  int32_t material_ = 0;
  std::string_view material_spelt_;
};

Vec3 material_color(int32_t code) {
  if (has_trees(code)) return glm::mix(material_color(code - 8), Vec3(0.05F, 0.22F, 0.06F), 0.6F);
  switch (code) {
    case water: return {0.10F, 0.28F, 0.55F};
    case deep_water: return {0.04F, 0.13F, 0.36F};
    case river: return {0.20F, 0.50F, 0.70F};
    case bridge: return {0.50F, 0.30F, 0.14F};
    case mountain: return {0.42F, 0.40F, 0.38F};
    case steppe: return {0.62F, 0.58F, 0.28F};
    case plain: return {0.30F, 0.52F, 0.18F};
    case snow: return {0.92F, 0.94F, 0.97F};
    case desert: return {0.86F, 0.74F, 0.48F};
    default: return {0.90F, 0.10F, 0.80F};
  }
}

}  // namespace

std::string material_name(int32_t code) { return code == water ? "ocean" : code_name(code); }

std::vector<std::string_view> statement_words(std::string_view statement) {
  std::vector<std::string_view> words;
  for (const std::string_view raw : split_lines(statement)) {
    std::string_view line = trim(raw.substr(0, raw.find('#')));
    if (line.ends_with('\\')) line.remove_suffix(1);
    std::ranges::copy(split_words(line), std::back_inserter(words));
  }
  return words;
}

WorldMesh read_obj(std::string_view text, std::string_view name, ObjAxes axes, Report& report, ObjSource* source) {
  ObjReader reader(name, axes);
  reader.read(text);
  reader.resolve_codes(report);
  WorldMesh mesh = reader.welded();
  if (source != nullptr) *source = std::move(reader.source);
  DVec3 facing(0);
  for (const Face& face : mesh.faces) facing += mesh.area_vector(mesh.corners_of(face));
  if (std::abs(facing.y) > std::abs(facing.z)) {
    warn(report, "obj_axes", "{}: read with these axes, the map stands on its edge; choose other OBJ axes", name);
  }
  return mesh;
}

std::string material_file_of(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    const std::string_view statement = trim(line);
    if (statement.starts_with("mtllib") && split_words(statement)[0] == "mtllib")
      return std::string(trim(statement.substr(6)));
  }
  return {};
}

std::string write_obj(const WorldMesh& mesh, ObjAxes axes, std::string_view material_file) {
  const char* order = axes == ObjAxes::y_up ? "x, z, -y" : axes == ObjAxes::z_up ? "x, y, z" : "-x, z, y";
  std::string text =
      fmt::format("# Mount&Blade world map; vertices are the game's ({})\nmtllib {}\no map\n", order, material_file);
  const auto out = std::back_inserter(text);
  for (const DVec3& vertex : mesh.vertices) {
    const DVec3 turned = to_obj_axes(vertex, axes);
    fmt::format_to(out, "v {:.6f} {:.6f} {:.6f}\n", turned.x, turned.y, turned.z);
  }
  std::optional<int32_t> code;
  for (const Face& face : mesh.faces) {
    if (code != face.code) fmt::format_to(out, "usemtl {}\n", material_name(face.code));
    code = face.code;
    text += 'f';
    for (const uint32_t corner : mesh.corners_of(face)) fmt::format_to(out, " {}", corner + 1);
    text += '\n';
  }
  return text;
}

std::string write_materials(const WorldMesh& mesh) {
  std::set<int32_t> codes;
  for (const std::string& name : code_names()) codes.insert(*code_named(name));
  for (const Face& face : mesh.faces) codes.insert(face.code);
  std::string text;
  for (const int32_t code : codes) {
    const Vec3 color = material_color(code);
    text += fmt::format("newmtl {}\nKd {:.2f} {:.2f} {:.2f}\nKs 0 0 0\nillum 1\n\n", material_name(code), color.r,
                        color.g, color.b);
  }
  return text;
}

}  // namespace orogen::mb
