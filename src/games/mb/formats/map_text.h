// map.txt: a count of vertices and their x y z, then a count of faces and their code, 0, corner count and corners.
#pragma once

#include "core/bytes.h"
#include "core/text.h"
#include "games/mb/mesh.h"

namespace orogen::mb {

// The file as it was written, since no way of printing numbers would give real files back.
struct MapText {
  [[nodiscard]] std::string_view text() const { return encoding == TextEncoding::plain ? as_text(original) : decoded; }

  Bytes original;
  std::string decoded;  // Unless the encoding is plain.
  TextEncoding encoding = TextEncoding::plain;
  size_t unusual_numbers = 0;  // With an exponent or a decimal comma.
  size_t first_unusual_line = 0;
};

WorldMesh read_map_text(Bytes bytes, std::string_view name, MapText& source);
// The same file, with only the numbers that differ written anew. Vertices and faces are matched by their order, and
// further ones get lines of their own after the last.
Bytes patch_map_text(const MapText& source, const WorldMesh& mesh);
// In the stock layout, as triangles.
Bytes write_map_text(const WorldMesh& mesh);

}  // namespace orogen::mb
