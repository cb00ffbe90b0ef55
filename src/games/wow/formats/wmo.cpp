#include "games/wow/formats/wmo.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "games/wow/formats/adt_editor.h"

namespace orogen::wow {
namespace {

struct WmoMaterial {
  uint32_t flags, shader, blending, texture;
  std::array<uint32_t, 12> rest;
};

struct WmoBatch {
  std::array<int16_t, 6> box;
  uint32_t first;
  uint16_t count, first_vertex, last_vertex;
  uint8_t flags, material;
};

struct WmoDoodad {
  uint32_t name_and_flags;
  Vec3 position;
  Vec4 rotation;
  float scale;
  Rgba light;
};

struct WmoDoodadSet {
  std::array<char, 20> name;
  uint32_t first, count, spare;
};

template <class T>
std::vector<T> wmo_records(const Sections& sections, std::string_view tag) {
  const std::optional<Reader> found = sections.find(tag);
  return found ? records_in<T>(found->rest()) : std::vector<T>();
}

// Empty where the offset leads nowhere.
std::string wmo_name(const std::optional<Reader>& names, size_t offset) {
  if (!names || offset >= names->size()) return {};
  const std::string_view rest = as_text(names->rest()).substr(offset, 260);
  return std::string(rest.substr(0, rest.find('\0')));
}

Sections wmo_sections(const Reader& file) {
  if (!has_tag(file, 0, "MVER")) file.fail("not a WMO: it does not start with MVER");
  const uint32_t version = section_at(file, 0).u32();
  if (version != 17) file.fail("WMO version {} is not supported; every released client uses 17", version);
  return Sections(file);
}

// The first twenty rows of LiquidType.dbc go through the kinds in turn, as does the number in a cell.
LiquidKind kind_in_turn(uint32_t number) {
  return std::array{LiquidKind::water, LiquidKind::ocean, LiquidKind::lava, LiquidKind::slime}.at(number % 4);
}

class WmoReader {
 public:
  explicit WmoReader(const File& root) : file_(root.bytes, root.name), root_(wmo_sections(file_)) {
    const Reader header = root_.require("MOHD");
    groups_ = header.at(4, 4).u32();
    if (groups_ > 1000) header.fail("{} groups are more than three digits can number", groups_);
    const auto ambient = header.at(28, 4).read<Rgba>();
    ambient_ = {ambient.b, ambient.g, ambient.r};
    names_liquid_types_ = (header.at(60, 2).u16() & 4) != 0;
    const std::optional<Reader> names = root_.find("MOTX");
    for (const WmoMaterial& material : wmo_records<WmoMaterial>(root_, "MOMT")) {
      constexpr std::array modes{Coating::Blending::opaque,   Coating::Blending::cut_out,
                                 Coating::Blending::alpha,    Coating::Blending::add_by_alpha,
                                 Coating::Blending::multiply, Coating::Blending::multiply_twice};
      coatings_.push_back({wmo_name(names, material.texture),
                           material.blending < modes.size() ? modes.at(material.blending) : Coating::Blending::alpha,
                           (material.flags & 1) != 0 ? Coating::Light::none : Coating::Light::sun,
                           (material.flags & 4) != 0, (material.flags & 0x40) != 0, (material.flags & 0x80) != 0});
    }
  }

  Shape read(const Companions& companions) {
    read_furnishings();
    uint32_t failed = 0;
    for (uint32_t group = 0; group < groups_; ++group) {
      try {
        const std::optional<File> file = companions(fmt::format("_{:03}.wmo", group));
        if (!file) fail(ErrorCode::not_found, "{}: its group {} is not in the game data", file_.name(), group);
        read_group(Reader(file->bytes, file->name));
      } catch (const Error& error) {
        if (++failed == groups_) throw;
        if (shape_.fault.empty()) shape_.fault = error.what();
      }
    }
    return std::move(shape_);
  }

 private:
  void read_furnishings() {
    const std::optional<Reader> names = root_.find("MODN");
    for (const WmoDoodad& doodad : wmo_records<WmoDoodad>(root_, "MODD")) {
      const Vec4& turn = doodad.rotation;
      const bool is_sound =
          !is_absurd(doodad.position) && glm::length(turn) < 2 && doodad.scale > 0 && doodad.scale < 1e3F;
      Shape::Furnishing& furnishing = shape_.furnishings.emplace_back();
      if (!is_sound) continue;
      furnishing.model = wmo_name(names, doodad.name_and_flags & 0xFFFFFF);
      const Mat4 rotation = glm::mat4_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)));
      furnishing.transform = glm::scale(glm::translate(Mat4(1), doodad.position) * rotation, Vec3(doodad.scale));
    }
    const auto total = static_cast<uint32_t>(shape_.furnishings.size());
    for (const WmoDoodadSet& set : wmo_records<WmoDoodadSet>(root_, "MODS")) {
      const uint32_t first = std::min(set.first, total);
      shape_.furnishing_sets.push_back({first, std::min(set.count, total - first)});
    }
  }

  void read_group(const Reader& file) {
    constexpr size_t header_size = 68;
    const std::vector<size_t> starts = wmo_sections(file).offsets_of("MOGP");
    if (starts.empty()) file.fail("there is no MOGP section");
    const Reader header = file.at(starts[0] + section_head, header_size);
    // The size of MOGP is often wrong, so its parts are taken to run to the end of the file.
    const size_t body = starts[0] + section_head + header_size;
    const Sections parts(file.at(body, file.size() - body));
    Mesh source{wmo_records<Vec3>(parts, "MOVT"), wmo_records<Vec3>(parts, "MONR"), {wmo_records<Vec2>(parts, "MOTV")}};
    source.normals.resize(source.positions.size(), Vec3(0));
    source.uv_sets[0].resize(source.positions.size(), Vec2(0));
    for (const uint16_t index : wmo_records<uint16_t>(parts, "MOVI")) source.indices.push_back(index);
    const Coating::Light light = read_colors(parts, header.at(8, 4).u32(), source);

    BatchCopier copier(source, file, shape_);
    for (const WmoBatch& batch : wmo_records<WmoBatch>(parts, "MOBA")) {
      Coating coating = batch.material < coatings_.size() ? coatings_[batch.material] : Coating();
      if (coating.light == Coating::Light::sun) coating.light = light;
      copier.copy(batch.first, batch.count, std::move(coating));
    }
    if (const std::optional<Reader> liquid = parts.find("MLIQ")) read_pool(*liquid, header.at(52, 4).u32());
  }

  // The colours are light that is added: outdoors to the sun's, and indoors to the building's ambient.
  Coating::Light read_colors(const Sections& parts, uint32_t flags, Mesh& source) const {
    constexpr int faintest = 24;  // Of 255. Less is not worth a second pass.
    if ((flags & 4) != 0) source.colors = wmo_records<Rgba>(parts, "MOCV");
    const bool is_indoors = (flags & 0x2000) != 0 && (flags & 8) == 0 && !source.colors.empty();
    source.colors.resize(source.positions.size(), Rgba(0));
    int brightest = 0;
    for (Rgba& color : source.colors) {
      const glm::ivec3 light = glm::ivec3(color.b, color.g, color.r) + (is_indoors ? ambient_ : glm::ivec3(0));
      color = Rgba(glm::min(light, 255), 255);
      brightest = std::max({brightest, light.r, light.g, light.b});
    }
    if (is_indoors) return Coating::Light::vertex;
    return brightest >= faintest ? Coating::Light::sun_and_vertex : Coating::Light::sun;
  }

  void read_pool(Reader liquid, uint32_t type) {
    constexpr uint32_t by_cell = 15;
    const auto vertices = liquid.read<glm::uvec2>();
    const auto cells = liquid.read<glm::uvec2>();
    const auto corner = liquid.read<Vec3>();
    liquid.skip(2);
    if (std::max(cells.x, cells.y) > 4096 || vertices != cells + 1U) liquid.fail("the liquid's sizes do not agree");
    const std::vector<Vec2> levels = liquid.array<Vec2>(int64_t{vertices.x} * vertices.y, "liquid vertices");
    const ByteView kinds = liquid.bytes(size_t{cells.x} * cells.y);
    Shape::Pool pool;
    for (uint32_t cell = 0; cell < kinds.size(); ++cell) {
      const uint32_t kind = kinds[cell] & 0xFU;
      if (kind == 0xF) continue;
      pool.kind = kind_in_turn(names_liquid_types_ ? (type >= 1 && type <= 20 ? type - 1 : 0)
                               : type < by_cell    ? type
                                                   : kind);
      for (const glm::uvec2 step : {glm::uvec2(0, 0), glm::uvec2(1, 0), glm::uvec2(1, 1), glm::uvec2(0, 1)}) {
        const glm::uvec2 at = glm::uvec2(cell % cells.x, cell / cells.x) + step;
        pool.corners.emplace_back(Vec2(corner) + Vec2(at) * static_cast<float>(cell_size),
                                  levels[at.y * vertices.x + at.x].y);
      }
    }
    if (std::ranges::any_of(pool.corners, is_absurd)) liquid.fail("the liquid has no usable position");
    if (names_liquid_types_) pool.variety = static_cast<uint16_t>(type);
    if (!pool.corners.empty()) shape_.pools.push_back(std::move(pool));
  }

  Reader file_;
  Sections root_;
  uint32_t groups_ = 0;
  glm::ivec3 ambient_{0};
  bool names_liquid_types_ = false;
  std::vector<Coating> coatings_;
  Shape shape_;
};

}  // namespace

Shape read_wmo(const File& root, const Companions& companions) { return WmoReader(root).read(companions); }

}  // namespace orogen::wow
