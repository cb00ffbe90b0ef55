#include "games/mb/formats/map_text.h"

#include "core/files.h"
#include "games/mb/formats/words.h"

namespace orogen::mb {
namespace {

// A wrong count shows only much later, as nonsense. In a file with a record on each line, the lines tell.
void fail_on_wrong_count(std::string_view text, std::string_view name) {
  struct Block {
    size_t line;
    int64_t declared;
    int64_t records = 0;
  };
  std::vector<Block> blocks;
  size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty()) continue;
    if (words.size() == 1 && blocks.size() < 2 && parse_integer(words[0])) {
      blocks.push_back({number, *parse_integer(words[0])});
    } else if (blocks.size() == 1 ? words.size() == 3 : blocks.size() == 2 && words.size() >= 6) {
      ++blocks.back().records;
    } else {
      return;
    }
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].declared == blocks[i].records) continue;
    fail(ErrorCode::bad_file, "{}:{}: the count says {} {}, but {} follow, up to line {}", name, blocks[i].line,
         blocks[i].declared, i == 0 ? "vertices" : "faces", blocks[i].records,
         i + 1 < blocks.size() ? blocks[i + 1].line - 1 : number);
  }
}

// Each word takes at least two characters.
size_t read_count(Words& words, std::string_view what, size_t words_each, size_t text_size) {
  const int64_t count = words.integer(fmt::format("the count of {}", what));
  if (count < 0 || static_cast<size_t>(count) > (text_size - words.end_offset()) / (2 * words_each)) {
    words.fail_at(words.offset(),
                  fmt::format("the count says {} {}, which the rest of the file cannot hold", count, what));
  }
  return count;
}

void read_vertices(Words& words, size_t text_size, WorldMesh& mesh) {
  const size_t count = read_count(words, "vertices", 3, text_size);
  mesh.vertices.resize(count);
  for (size_t i = 0; i < count; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      mesh.vertices[i][axis] = words.number("a vertex's coordinate");
      if (std::abs(mesh.vertices[i][axis]) > coordinate_limit)
        words.fail_at(words.offset(), "the coordinate is past the limit of 1e9");
    }
  }
}

void read_faces(Words& words, size_t text_size, WorldMesh& mesh) {
  const size_t faces = read_count(words, "faces", 6, text_size);
  mesh.corners.reserve(3 * faces);
  mesh.faces.resize(faces);
  const size_t vertices = mesh.vertices.size();
  for (Face& face : mesh.faces) {
    const int64_t code = words.integer("a face's terrain code");
    if (code < INT32_MIN || code > INT32_MAX) words.fail_at(words.offset(), "the terrain code does not fit in 32 bits");
    words.integer("a face's second number");
    const int64_t count = words.integer("a face's number of corners");
    if (count < 3) words.fail_at(words.offset(), fmt::format("a face needs at least 3 corners, not {}", count));
    face = {static_cast<int32_t>(code), static_cast<uint32_t>(mesh.corners.size()), static_cast<uint32_t>(count)};
    for (int64_t corner = 0; corner < count; ++corner) {
      const int64_t index = words.integer("a vertex's index");
      if (static_cast<size_t>(index) >= vertices) {
        words.fail_at(words.offset(),
                      fmt::format("index {} is out of range: the {} vertices count from 0", index, vertices));
      }
      mesh.corners.push_back(static_cast<uint32_t>(index));
    }
  }
  if (!words.at_end())
    words.fail_at(words.offset(), fmt::format("more follows the {} faces that the count declares", mesh.faces.size()));
}

}  // namespace

WorldMesh read_map_text(Bytes bytes, std::string_view name, MapText& source) {
  if (bytes.size() > max_member_size) fail(ErrorCode::limit, "{}: the file is past the limit of 1 GiB", name);
  source.encoding = text_encoding(bytes);
  if (source.encoding != TextEncoding::plain) source.decoded = decode_text(bytes);
  source.original = std::move(bytes);
  Words words(source.text(), name);
  WorldMesh mesh;
  try {
    read_vertices(words, source.text().size(), mesh);
    read_faces(words, source.text().size(), mesh);
  } catch (const Error&) {
    fail_on_wrong_count(source.text(), name);
    throw;
  }
  if (mesh.faces.empty()) words.fail_at(words.offset(), "the map has no faces");
  source.unusual_numbers = words.unusual_count;
  source.first_unusual_line = words.line_at(words.first_unusual);
  return mesh;
}

Bytes write_map_text(const WorldMesh& mesh) {
  std::string text = fmt::format("{}\r\n", mesh.vertices.size());
  const auto out = std::back_inserter(text);
  for (const DVec3& vertex : mesh.vertices)
    fmt::format_to(out, "{:.6f} {:.6f} {:.6f}\r\n", vertex.x, vertex.y, vertex.z);
  const std::vector<Triangle> triangles = mesh.triangles();
  fmt::format_to(out, "{}\r\n", triangles.size());
  for (const auto& [corners, code] : triangles)
    fmt::format_to(out, "{} 0 3 {} {} {}\r\n", code, corners[0], corners[1], corners[2]);
  return to_bytes(text);
}

}  // namespace orogen::mb
