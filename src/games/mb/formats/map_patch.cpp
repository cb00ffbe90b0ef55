// Writes a changed mesh into the text that it was read from.
#include "games/mb/formats/map_text.h"
#include "games/mb/formats/words.h"

namespace orogen::mb {
namespace {

class MapPatcher {
 public:
  MapPatcher(std::string_view text, const WorldMesh& mesh)
      : text_(text), mesh_(mesh), words_(text, "map.txt"), patch_(text), line_ending_(line_ending_of(text)) {}

  TextPatch run() {
    patch_list(mesh_.vertices, &MapPatcher::patch_vertex);
    patch_list(mesh_.faces, &MapPatcher::patch_face);
    return std::move(patch_);
  }

 private:
  // A count and its records. `patch_record` reads one, and changes it unless it is given null.
  template <class Record>
  void patch_list(const std::vector<Record>& records, void (MapPatcher::*patch_record)(const Record*)) {
    const auto stored = static_cast<size_t>(words_.integer("a count"));
    if (stored != records.size()) patch_.replace(words_.last(), std::to_string(records.size()));
    for (size_t i = 0; i < std::min(stored, records.size()); ++i) (this->*patch_record)(&records[i]);
    const size_t kept_end = end_of_record();
    for (size_t i = records.size(); i < stored; ++i) (this->*patch_record)(nullptr);
    std::string added;
    for (size_t i = stored; i < records.size(); ++i) added.append(line_ending_).append(spelt(records[i]));
    patch_.replace(text_.substr(kept_end, end_of_record() - kept_end), added);
  }

  // Spaces that end its line belong to it.
  [[nodiscard]] size_t end_of_record() const {
    const size_t next = text_.find_first_not_of(" \t", words_.end_offset());
    const bool ends_line = next != std::string_view::npos && (text_[next] == '\r' || text_[next] == '\n');
    return ends_line ? next : words_.end_offset();
  }

  static std::string spelt(const DVec3& vertex) {
    return fmt::format("{} {} {}", fixed_point(vertex.x), fixed_point(vertex.y), fixed_point(vertex.z));
  }

  [[nodiscard]] std::string spelt_corners(const Face& face) const {
    std::string text = std::to_string(face.count);
    for (const uint32_t corner : mesh_.corners_of(face)) fmt::format_to(std::back_inserter(text), " {}", corner);
    return text;
  }

  [[nodiscard]] std::string spelt(const Face& face) const {
    return fmt::format("{} 0 {}", face.code, spelt_corners(face));
  }

  void patch_vertex(const DVec3* vertex) {
    for (int axis = 0; axis < 3; ++axis) {
      const double stored = words_.number("a coordinate");
      if (vertex != nullptr && std::abs(stored - (*vertex)[axis]) > least_change)
        patch_.replace(words_.last(), fixed_point((*vertex)[axis]));
    }
  }

  void patch_integer(int64_t wanted) {
    if (words_.integer("a number") != wanted) patch_.replace(words_.last(), std::to_string(wanted));
  }

  void patch_face(const Face* face) {
    if (face != nullptr) {
      patch_integer(face->code);
    } else {
      words_.word();
    }
    words_.word();
    const int64_t count = words_.integer("a count of corners");
    if (face != nullptr && count == face->count) {
      for (const uint32_t corner : mesh_.corners_of(*face)) patch_integer(corner);
      return;
    }
    const size_t start = words_.offset();
    for (int64_t i = 0; i < count; ++i) words_.word();
    if (face != nullptr) patch_.replace(text_.substr(start, words_.end_offset() - start), spelt_corners(*face));
  }

  std::string_view text_;
  const WorldMesh& mesh_;
  Words words_;
  TextPatch patch_;
  std::string_view line_ending_;
};

}  // namespace

Bytes patch_map_text(const MapText& source, const WorldMesh& mesh) {
  TextPatch patch = MapPatcher(source.text(), mesh).run();
  return patch.changes() ? encode_text(patch.finish(), source.encoding) : source.original;
}

}  // namespace orogen::mb
