#include "games/wow/formats/m2.h"

namespace orogen::wow {
namespace {

// Where the header keeps each array.
struct M2Layout {
  size_t vertices, views, colors, textures, weights, materials, texture_lookup, coordinate_lookup, weight_lookup;
  size_t track_size;
};
constexpr M2Layout m2_before_wrath{68, 76, 84, 92, 100, 132, 148, 156, 164, 28};
constexpr M2Layout m2_of_wrath{60, 68, 72, 80, 88, 112, 128, 136, 144, 20};

struct M2Vertex {
  Vec3 position;
  std::array<uint8_t, 8> bones;
  Vec3 normal;
  Vec2 uv;
  Vec2 second_uv;
};

struct M2Batch {
  uint16_t flags, shader, section, geoset, color, material, layer, texture_count, texture, coordinates, weight, motion;
};

// The records of the array whose count and offset lie at `field` of `holder`. The offset counts within `file`.
Reader m2_records(const Reader& holder, size_t field, const Reader& file, size_t record_size) {
  Reader array = holder.at(field, 8);
  const size_t count = array.u32();
  return count == 0 ? file.at(0, 0) : file.at(array.u32(), count * record_size);
}

template <class T>
std::vector<T> m2_array(const Reader& holder, size_t field, const Reader& file) {
  Reader records = m2_records(holder, field, file, sizeof(T));
  return records.array<T>(static_cast<int64_t>(records.size() / sizeof(T)), "records");
}

class M2Reader {
 public:
  explicit M2Reader(const File& file) : file_(file.bytes, file.name) {
    Reader header = file_;
    const std::string_view magic = header.tag();
    if (magic == "MD21") file_.fail("this M2 is of a client later than 3.3.5a");
    if (magic != "MD20") file_.fail("not an M2: it does not start with MD20");
    version_ = header.u32();
    if (version_ < 256 || version_ > 264) file_.fail("M2 version {} is not one of 1.12 to 3.3.5a", version_);
    layout_ = has_skin_files() ? m2_of_wrath : m2_before_wrath;
  }

  [[nodiscard]] Shape read(const Companions& companions) const {
    if (file_.at(layout_.views, 4).u32() == 0 || file_.at(layout_.vertices, 4).u32() == 0) return {};
    if (!has_skin_files()) return read_view(m2_records(file_, layout_.views, file_, 44), file_);
    const std::optional<File> skin = companions("00.skin");
    if (!skin) fail(ErrorCode::not_found, "{}: its 00.skin is not in the game data", file_.name());
    const Reader whole(skin->bytes, skin->name);
    if (Reader(whole).tag() != "SKIN") whole.fail("not a skin: it does not start with SKIN");
    return read_view(whole.at(4, 40), whole);
  }

 private:
  [[nodiscard]] bool has_skin_files() const { return version_ >= 264; }

  [[nodiscard]] Shape read_view(const Reader& view, const Reader& view_file) const {
    Mesh source{.uv_sets = {{}}};
    for (const M2Vertex& vertex : m2_array<M2Vertex>(file_, layout_.vertices, file_)) {
      source.positions.push_back(vertex.position);
      source.normals.push_back(vertex.normal);
      source.uv_sets[0].push_back(vertex.uv);
    }
    const std::vector<uint16_t> lookup = m2_array<uint16_t>(view, 0, view_file);
    for (const uint16_t index : m2_array<uint16_t>(view, 8, view_file))
      source.indices.push_back(index < lookup.size() ? lookup[index] : UINT32_MAX);

    const size_t section_size = version_ >= 260 ? 48 : 32;
    const Reader sections = m2_records(view, 24, view_file, section_size);
    Shape shape;
    BatchCopier copier(source, view_file, shape);
    for (const M2Batch& batch : m2_array<M2Batch>(view, 32, view_file)) {
      const auto section = sections.at(batch.section * section_size, 12).read<std::array<uint16_t, 6>>();
      // Some exporters leave another number in the field that holds the high bits.
      const size_t far = section[4] + (size_t{section[1]} << 16);
      const size_t first = far + section[5] <= source.indices.size() ? far : section[4];
      copier.copy(first, section[5], coating_of(batch));
    }
    return shape;
  }

  // Nothing for an index past the end, which real files use to say "none".
  [[nodiscard]] std::optional<Reader> record(size_t field, size_t size, size_t index) const {
    const Reader records = m2_records(file_, field, file_, size);
    return index < records.size() / size ? std::optional(records.at(index * size, size)) : std::nullopt;
  }

  [[nodiscard]] uint16_t looked_up(size_t field, size_t index, uint16_t otherwise) const {
    std::optional<Reader> entry = record(field, 2, index);
    return entry ? entry->u16() : otherwise;
  }

  template <class T>
  [[nodiscard]] T first_value(const Reader& track, T otherwise) const {
    const Reader holder = has_skin_files() ? m2_records(track, 12, file_, 8) : track.at(20, 8);
    if (holder.size() == 0) return otherwise;
    const auto [count, offset] = Reader(holder).read<std::array<uint32_t, 2>>();
    // The keys of some animations lie in other files.
    return count > 0 && offset + sizeof(T) <= file_.size() ? file_.at(offset, sizeof(T)).template read<T>() : otherwise;
  }

  [[nodiscard]] Vec4 color_of(const M2Batch& batch) const {
    const size_t size = layout_.track_size;
    const auto opacity = [&](const Reader& track) { return first_value<int16_t>(track, INT16_MAX) / 32767.0F; };
    Vec4 color(1);
    if (const std::optional<Reader> tracks = record(layout_.colors, 2 * size, batch.color))
      color = {first_value(tracks->at(0, size), Vec3(1)), opacity(tracks->at(size, size))};
    const uint16_t weight = looked_up(layout_.weight_lookup, batch.weight, UINT16_MAX);
    if (const std::optional<Reader> track = record(layout_.weights, size, weight)) color.a *= opacity(*track);
    return to_color(to_rgba(color));
  }

  [[nodiscard]] Coating coating_of(const M2Batch& batch) const {
    Coating coating{.layer = batch.layer, .color = color_of(batch)};
    coating.is_sphere_mapped = looked_up(layout_.coordinate_lookup, batch.coordinates, 0) == UINT16_MAX;
    if (std::optional<Reader> material = record(layout_.materials, 4, batch.material)) {
      const uint16_t flags = material->u16();
      const uint16_t mode = material->u16();
      coating.blending = mode <= 6 ? static_cast<Coating::Blending>(mode) : Coating::Blending::alpha;
      coating.light = (flags & 1) != 0 ? Coating::Light::none : Coating::Light::sun;
      coating.two_sided = (flags & 4) != 0;
    }
    const uint16_t number = looked_up(layout_.texture_lookup, batch.texture, UINT16_MAX);
    if (std::optional<Reader> texture = record(layout_.textures, 16, number)) {
      const bool is_file = texture->u32() == 0;
      const uint32_t flags = texture->u32();
      coating.clamps_u = (flags & 1) == 0;
      coating.clamps_v = (flags & 2) == 0;
      Reader name = m2_records(*texture, 8, file_, 1);
      if (is_file) coating.texture = name.padded_string(std::min<size_t>(name.size(), 260));
    }
    return coating;
  }

  Reader file_;
  uint32_t version_ = 0;
  M2Layout layout_{};
};

}  // namespace

Shape read_m2(const File& file, const Companions& companions) { return M2Reader(file).read(companions); }

}  // namespace orogen::wow
