#include "games/wc3/formats/mdx.h"

#include <map>

#include "core/text.h"

namespace orogen::wc3 {
namespace {

// Frames of the sequence in which the model is shown.
using Interval = std::array<int, 2>;

bool skip_tag(Reader& reader, std::string_view tag) {
  const bool present = as_text(reader.rest()).starts_with(tag);
  if (present) reader.skip(4);
  return present;
}

// A record whose size counts its own four bytes.
Reader sized_record(Reader& reader) {
  const uint32_t size = reader.u32();
  if (size < 4) reader.fail("a record claims {} bytes", size);
  return reader.sub(size - 4);
}

template <class T>
std::vector<T> tagged_array(Reader& reader, std::string_view tag, std::string_view what) {
  if (!skip_tag(reader, tag)) reader.fail("the {} ({}) are missing", what, tag);
  return reader.array<T>(reader.u32(), what);
}

// Reads the tracks that end a record, and returns the first alpha that they give within the interval.
std::optional<float> read_tracks(Reader& reader, const Interval& stand) {
  std::optional<float> alpha;
  while (reader.remaining() >= 16 && reader.rest()[0] == 'K') {
    const std::string_view tag = reader.tag();
    const uint32_t count = reader.u32();
    const size_t values = reader.u32() > 1 ? 3 : 1;  // Curves have two tangents.
    const bool has_own_clock = reader.i32() >= 0;
    const size_t size = 4 + values * (tag == "KGAC" || tag == "KFC3" ? 12 : 4);
    for (size_t left = reader.checked_count(count, size, "keys"); left > 0; --left) {
      Reader key = reader.sub(size);
      const int frame = key.i32();
      const bool in_stand = has_own_clock || (frame >= stand[0] && frame <= stand[1]);
      if (!alpha && in_stand && (tag == "KMTA" || tag == "KGAO")) alpha = saturate(key.f32());
    }
  }
  return alpha;
}

Interval read_stand(Reader reader) {
  std::optional<Interval> first;
  while (reader.remaining() >= 132) {
    Reader sequence = reader.sub(132);
    const bool stands = to_lower(sequence.padded_string(80)).starts_with("stand");
    const auto interval = sequence.read<Interval>();
    if (stands) return interval;
    first = first.value_or(interval);
  }
  return first.value_or(Interval());
}

Mdx::Layer read_layer(Reader reader, int version, const Interval& stand) {
  Mdx::Layer layer{.filter = Mdx::Filter{reader.u32()}, .shading = reader.u32(), .texture = reader.u32()};
  if (layer.filter > Mdx::Filter::multiply_twice) layer.filter = Mdx::Filter::opaque;
  reader.skip(4);  // Texture animation.
  layer.coord_id = reader.u32();
  layer.alpha = saturate(reader.f32());
  if (version >= 1100) {
    reader.skip(28);  // Emission, rim light and shader.
    for (size_t i = 0, count = reader.checked_count(reader.u32(), 8, "layer textures"); i < count; ++i) {
      const auto [texture, slot] = reader.read<std::array<uint32_t, 2>>();
      if (i == 0) layer.texture = texture;
      layer.alpha = read_tracks(reader, stand).value_or(layer.alpha);
    }
  } else if (version > 800) {
    reader.skip(std::min<size_t>(reader.remaining(), version >= 1000 ? 24 : 4));
  }
  layer.alpha = read_tracks(reader, stand).value_or(layer.alpha);
  return layer;
}

Mdx::Material read_material(Reader reader, int version, const Interval& stand) {
  Mdx::Material material{.priority = reader.i32()};
  reader.skip(4);
  const bool physical = version > 800 && version < 1100 && !reader.padded_string(80).empty();
  if (!skip_tag(reader, "LAYS")) reader.fail("a material's layers (LAYS) are missing");
  for (size_t left = reader.checked_count(reader.u32(), 28, "layers"); left > 0; --left) {
    material.layers.push_back(read_layer(sized_record(reader), version, stand));
    if (physical) break;
  }
  return material;
}

void read_uv_sets(Reader& reader, Mdx::Geoset& geoset) {
  if (!skip_tag(reader, "UVAS")) reader.fail("the UV sets (UVAS) are missing");
  geoset.uv_sets.resize(reader.checked_count(reader.u32(), 8, "UV sets"));
  for (std::vector<Vec2>& set : geoset.uv_sets) {
    set = tagged_array<Vec2>(reader, "UVBS", "coordinates of a UV set");
    if (set.size() != geoset.positions.size()) {
      reader.fail("a UV set has {} coordinates for {} vertices", set.size(), geoset.positions.size());
    }
  }
}

Mdx::Geoset read_geoset(Reader reader, int version) {
  constexpr uint32_t triangles = 4;
  constexpr size_t bounds_size = 28;
  Mdx::Geoset geoset{.positions = tagged_array<Vec3>(reader, "VRTX", "vertices"),
                     .normals = tagged_array<Vec3>(reader, "NRMS", "normals")};
  const size_t count = geoset.positions.size();
  if (geoset.normals.size() != count) reader.fail("{} normals for {} vertices", geoset.normals.size(), count);
  if (!std::ranges::all_of(geoset.positions, [](const Vec3& point) { return glm::length(point) < 1e7F; })) {
    reader.fail("a vertex is not a number, or far outside any map");
  }
  for (const uint32_t type : tagged_array<uint32_t>(reader, "PTYP", "kinds of face")) {
    if (type != triangles) reader.fail("faces of kind {} are not triangles", type);
  }
  tagged_array<uint32_t>(reader, "PCNT", "groups of faces");
  geoset.indices = tagged_array<uint16_t>(reader, "PVTX", "indices");
  geoset.indices.resize(geoset.indices.size() / 3 * 3);
  if (!geoset.indices.empty() && std::ranges::max(geoset.indices) >= count) {
    reader.fail("a face names vertex {} of {}", std::ranges::max(geoset.indices), count);
  }
  tagged_array<uint8_t>(reader, "GNDX", "vertex groups");
  tagged_array<uint32_t>(reader, "MTGC", "bone groups");
  tagged_array<uint32_t>(reader, "MATS", "bones");
  geoset.material = reader.u32();
  reader.skip(8);  // Selection.
  if (version > 800) {
    geoset.lod = reader.i32();
    reader.skip(80);
  }
  reader.skip(bounds_size);
  reader.skip(reader.checked_count(reader.u32(), bounds_size, "bounds") * bounds_size);
  if (skip_tag(reader, "TANG")) reader.skip(reader.checked_count(reader.u32(), 16, "tangents") * 16);
  if (skip_tag(reader, "SKIN")) reader.skip(reader.u32());
  read_uv_sets(reader, geoset);
  return geoset;
}

}  // namespace

Mdx read_mdx(ByteView bytes, std::string_view name) {
  Reader file(bytes, name);
  if (!skip_tag(file, "MDLX")) file.fail("not an MDX model, which starts with MDLX");
  std::map<std::string_view, Reader> chunks;
  while (file.remaining() >= 8) {
    const std::string_view tag = file.tag();
    chunks.emplace(tag, file.sub(file.u32()));
  }
  const auto chunk = [&](std::string_view tag) { return chunks.contains(tag) ? chunks.at(tag) : Reader({}, name); };
  Mdx model{.version = chunks.contains("VERS") ? chunk("VERS").i32() : 0};
  if (model.version < 800) fail(ErrorCode::bad_file, "{}: MDX version {} is older than 800", name, model.version);
  const Interval stand = read_stand(chunk("SEQS"));
  for (Reader reader = chunk("TEXS"); !reader.at_end();) {
    model.textures.push_back({reader.u32(), std::string(reader.padded_string(260)), reader.u32()});
  }
  for (Reader reader = chunk("MTLS"); !reader.at_end();) {
    model.materials.push_back(read_material(sized_record(reader), model.version, stand));
  }
  for (Reader reader = chunk("GEOS"); !reader.at_end();) {
    model.geosets.push_back(read_geoset(sized_record(reader), model.version));
  }
  for (Reader reader = chunk("GEOA"); !reader.at_end();) {
    Reader animation = sized_record(reader);
    const float still = saturate(animation.f32());
    animation.skip(16);  // Flags and colour.
    const uint32_t geoset = animation.u32();
    if (geoset < model.geosets.size()) model.geosets[geoset].alpha = read_tracks(animation, stand).value_or(still);
  }
  return model;
}

}  // namespace orogen::wc3
