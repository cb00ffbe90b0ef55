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

// Other tools disagree about "water", but all read "ocean" as 0.
std::string material_name(int32_t code) { return code == water ? "ocean" : code_name(code); }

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

// Words are parted by white space, or by a backslash that continues the line. The word is a view into the text.
std::string_view next_word(std::string_view text, size_t& at) {
  constexpr std::string_view blank = " \t\r\n\f\v\\";
  const size_t first = std::min(text.find_first_not_of(blank, at), text.size());
  at = std::min(text.find_first_of(" \t\r\n\f\v\\#", first), text.size());
  return text.substr(first, at - first);
}

class ObjReader {
 public:
  ObjReader(std::string_view name, ObjAxes axes) : name_(name), axes_(axes) {}

  // Until resolve_codes, a face's code is the number of its material.
  void read(const std::string& text) {
    std::string continued;
    for (const std::string_view raw : split_lines(text)) {
      ++line_;
      const std::string_view line = trim(raw.substr(0, raw.find('#')));
      continued += line;
      if (line.ends_with('\\')) {
        continued.back() = ' ';
        continue;
      }
      read_statement(continued);
      continued.clear();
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
  [[nodiscard]] WorldMesh welded() const {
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
      if (renumbered.back() == fresh) result.vertices.push_back(vertex);
    }
    for (const auto& [corners, code] : triangles) {
      result.add_face(code, std::array{renumbered[corners[0]], renumbered[corners[1]], renumbered[corners[2]]});
    }
    return result;
  }

 private:
  [[noreturn]] void fail_here(std::string_view reason) const {
    fail(ErrorCode::bad_file, "{}:{}: {}", name_, line_, reason);
  }

  void read_statement(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty()) return;
    if (words[0] == "v") read_vertex(std::span(words).subspan(1));
    if (words[0] == "f") read_face(std::span(words).subspan(1));
    if (words[0] == "usemtl")
      material_ = materials_.try_emplace(bare_name(trim(line.substr(6))), materials_.size()).first->second;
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

WorldMesh read_obj(ByteView bytes, std::string_view name, ObjAxes axes, Report& report) {
  ObjReader reader(name, axes);
  reader.read(decode_text(bytes));
  reader.resolve_codes(report);
  WorldMesh mesh = reader.welded();
  DVec3 facing(0);
  for (const Face& face : mesh.faces) facing += mesh.area_vector(mesh.corners_of(face));
  if (std::abs(facing.y) > std::abs(facing.z)) {
    warn(report, "obj_axes", "{}: read with these axes, the map stands on its edge; --obj-axes chooses others", name);
  }
  return mesh;
}

std::string patch_obj(std::string_view text, const WorldMesh& before, const WorldMesh& after, ObjAxes axes) {
  std::map<std::array<double, 3>, double> heights;
  for (size_t i = 0; i < before.vertices.size(); ++i) {
    if (after.vertices[i].z != before.vertices[i].z) heights[place_of(before.vertices[i])] = after.vertices[i].z;
  }
  std::string patched;
  size_t copied = 0;
  for (const std::string_view line : split_lines(text)) {
    size_t at = 0;
    if (next_word(line, at) != "v") continue;
    at += line.data() - text.data();
    const std::array words{next_word(text, at), next_word(text, at), next_word(text, at)};
    DVec3 stored;
    for (int axis = 0; axis < 3; ++axis) stored[axis] = parse_decimal(words[axis]).value_or(coordinate_limit);
    const auto moved = heights.find(place_of(from_obj_axes(stored, axes)));
    if (moved == heights.end()) continue;
    const std::string_view height = words[axes == ObjAxes::z_up ? 2 : 1];
    const size_t start = height.data() - text.data();
    patched.append(text.substr(copied, start - copied)).append(fmt::format("{:.6f}", moved->second));
    copied = start + height.size();
  }
  return patched.append(text.substr(copied));
}

std::string material_file_of(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    if (size_t at = 0; next_word(line, at) == "mtllib") return std::string(trim(line.substr(at)));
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
