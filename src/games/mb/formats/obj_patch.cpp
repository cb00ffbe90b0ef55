// Writes a changed mesh into the OBJ text that it was read from.
#include <map>

#include "core/obj.h"
#include "games/mb/codes.h"
#include "games/mb/formats/obj.h"
#include "games/mb/formats/words.h"

namespace orogen::mb {
namespace {

class ObjPatcher {
 public:
  ObjPatcher(std::string_view text, const WorldMesh& mesh, ObjAxes axes)
      : text_(text), mesh_(mesh), axes_(axes), patch_(text), line_ending_(line_ending_of(text)) {
    Report said_on_opening;
    before_ = read_obj(text, "map.obj", axes, said_on_opening, &source_);
    numbers_.resize(std::max(mesh.vertices.size(), before_.vertices.size()));
    for (size_t i = source_.vertices.size(); i-- > 0;) numbers_[source_.vertices[i].welded] = i + 1;
    for (size_t i = before_.vertices.size(); i < mesh.vertices.size(); ++i)
      numbers_[i] = source_.vertices.size() + (i - before_.vertices.size()) + 1;
    // A file that calls the sea `water` must not gain an `ocean`, which would change what the first means.
    size_t triangle = 0;
    for (const ObjSource::Face& face : source_.faces) {
      const int32_t code = before_.faces[triangle].code;
      if (is_sea(code)) materials_.try_emplace(code, face.material);
      triangle += face.triangles;
    }
  }

  PatchedObj run() {
    size_t next_vertex = 0;
    size_t triangle = 0;
    const auto patch_vertices_before = [&](const char* end) {
      for (; next_vertex < source_.vertices.size() && source_.vertices[next_vertex].statement.data() < end;
           ++next_vertex)
        patch_vertex(source_.vertices[next_vertex]);
    };
    for (const ObjSource::Face& face : source_.faces) {
      patch_vertices_before(face.statement.data());
      patch_face(face, triangle);
      triangle += face.triangles;
    }
    patch_vertices_before(text_.data() + text_.size());
    for (; triangle < mesh_.faces.size(); ++triangle) put_last_.push_back(triangle);
    return {patch_.finish() + ending(), moves_vertices_};
  }

 private:
  [[nodiscard]] std::string use_of(int32_t code) const {
    const auto own = materials_.find(code);
    return "usemtl " + (own != materials_.end() ? std::string(own->second) : material_name(code));
  }

  void patch_vertex(const ObjSource::Vertex& vertex) {
    if (vertex.welded >= mesh_.vertices.size()) return;
    const DVec3 was = to_obj_axes(before_.vertices[vertex.welded], axes_);
    const DVec3 now = to_obj_axes(mesh_.vertices[vertex.welded], axes_);
    if (was == now) return;
    const std::vector<std::string_view> words = statement_words(vertex.statement);
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(now[axis] - was[axis]) <= least_change) continue;
      patch_.replace(words[axis + 1], fixed_point(now[axis] + 0.0));
      moves_vertices_ = true;
    }
  }

  // Whether the triangles from `first` on have the corners that they had, with the last two swapped if `flipped`.
  [[nodiscard]] bool keeps_corners(size_t first, size_t count, bool flipped) const {
    for (size_t i = first; i < first + count; ++i) {
      if (i >= mesh_.faces.size() || mesh_.faces[i].code != mesh_.faces[first].code) return false;
      const std::span<const uint32_t> was = before_.corners_of(before_.faces[i]);
      const std::array wanted{was[0], was[flipped ? 2 : 1], was[flipped ? 1 : 2]};
      if (!std::ranges::equal(mesh_.corners_of(mesh_.faces[i]), wanted)) return false;
    }
    return true;
  }

  void patch_face(const ObjSource::Face& face, size_t first) {
    const bool is_same = keeps_corners(first, face.triangles, false);
    if (!is_same && !keeps_corners(first, face.triangles, true)) {
      patch_.replace(face.statement, "");
      for (size_t i = first; i < std::min(first + face.triangles, mesh_.faces.size()); ++i) put_last_.push_back(i);
      return;
    }
    std::string text(face.statement);
    if (!is_same) {
      std::vector<std::string_view> words = statement_words(face.statement);
      std::reverse(words.begin() + 2, words.end());
      text = "f";
      for (const std::string_view word : std::span(words).subspan(1)) text.append(" ").append(word);
    }
    if (const int32_t code = mesh_.faces[first].code; code != before_.faces[first].code) {
      const std::string_view old = face.material.empty() ? "plain" : face.material;
      text = fmt::format("{1}{0}{2}{0}usemtl {3}", line_ending_, use_of(code), text, old);
    }
    patch_.replace(face.statement, text);
  }

  // The new vertices, and the faces that are new or were cut.
  [[nodiscard]] std::string ending() const {
    std::string text;
    const auto out = std::back_inserter(text);
    for (size_t i = before_.vertices.size(); i < mesh_.vertices.size(); ++i) {
      const DVec3 at = to_obj_axes(mesh_.vertices[i], axes_) + 0.0;
      fmt::format_to(out, "v {} {} {}{}", fixed_point(at.x), fixed_point(at.y), fixed_point(at.z), line_ending_);
    }
    std::optional<int32_t> code;
    for (const size_t triangle : put_last_) {
      const Face& face = mesh_.faces[triangle];
      if (code != face.code) text.append(use_of(face.code)).append(line_ending_);
      code = face.code;
      text += 'f';
      for (const uint32_t corner : mesh_.corners_of(face)) fmt::format_to(out, " {}", numbers_[corner]);
      text += line_ending_;
    }
    return text.empty() || text_.ends_with(line_ending_) ? text : std::string(line_ending_) + text;
  }

  std::string_view text_;
  const WorldMesh& mesh_;
  ObjAxes axes_;
  TextPatch patch_;
  std::string_view line_ending_;
  WorldMesh before_;
  ObjSource source_;
  std::vector<size_t> numbers_;  // By vertex of the mesh: what the file calls it.
  std::map<int32_t, std::string_view> materials_;
  std::vector<size_t> put_last_;
  bool moves_vertices_ = false;
};

}  // namespace

PatchedObj patch_obj(std::string_view text, const WorldMesh& mesh, ObjAxes axes) {
  return ObjPatcher(text, mesh, axes).run();
}

}  // namespace orogen::mb
