#include "games/q3/formats/bsp.h"

#include <utility>

#include "games/q3/formats/bsp_lumps.h"

namespace orogen::q3 {
namespace {

static_assert(sizeof(BspShader) == 72 && sizeof(Plane) == 16 && sizeof(Node) == 36 && sizeof(Leaf) == 48 &&
              sizeof(BspModel) == 40 && sizeof(Brush) == 12 && sizeof(BspFog) == 72 && sizeof(Rgb) == 3);

constexpr float max_coordinate = 1 << 24;
constexpr int max_patch_side = 257;

bool is_in_space(const Vec3& point) { return glm::all(glm::lessThanEqual(glm::abs(point), Vec3(max_coordinate))); }

class BspReader {
 public:
  BspReader(ByteView bytes, std::string_view name) : file_(bytes, name) {}

  Bsp read() {
    read_header();
    bsp_.entities = std::string(lump(Lump::entities).padded_string(lump(Lump::entities).size()));
    bsp_.shaders = records<BspShader>(Lump::shaders);
    bsp_.planes = records<Plane>(Lump::planes);
    bsp_.nodes = records<Node>(Lump::nodes);
    bsp_.leaves = records<Leaf>(Lump::leaves);
    bsp_.leaf_surfaces = records<int32_t>(Lump::leaf_surfaces);
    bsp_.leaf_brushes = records<int32_t>(Lump::leaf_brushes);
    bsp_.models = records<BspModel>(Lump::models);
    bsp_.brushes = records<Brush>(Lump::brushes);
    bsp_.indices = records<int32_t>(Lump::indices);
    bsp_.fogs = records<BspFog>(Lump::fogs);
    for_each(Lump::brush_sides, layout_.brush_side_size, bsp_.brush_sides,
             [](Reader& in) { return in.read<BrushSide>(); });
    for_each(Lump::vertices, layout_.vertex_size, bsp_.vertices, [&](Reader& in) { return read_vertex(in); });
    for_each(Lump::surfaces, layout_.surface_size, bsp_.surfaces, [&](Reader& in) { return read_surface(in); });
    read_light();
    read_visibility();
    check_tree();
    check_brushes();
    check_surfaces();
    return std::move(bsp_);
  }

 private:
  static std::string_view name_of(Lump which) {
    static constexpr std::array names{"entities",      "shaders",      "planes",     "nodes",    "leaves",
                                      "leaf surfaces", "leaf brushes", "models",     "brushes",  "brush sides",
                                      "vertices",      "indices",      "fogs",       "surfaces", "lightmaps",
                                      "light grid",    "visibility",   "light array"};
    return names.at(static_cast<size_t>(which));
  }

  void read_header() {
    if (!is_bsp(file_.rest())) file_.fail("not a Quake 3 map: it does not start with IBSP, FBSP or RBSP");
    bsp_.magic = file_.tag();
    bsp_.version = file_.i32();
    if (bsp_.magic == "IBSP" ? bsp_.version != 46 && bsp_.version != 47 : bsp_.version != 1) {
      file_.fail("{} version {} is not known; IBSP 46 and 47, FBSP 1 and RBSP 1 are", bsp_.magic, bsp_.version);
    }
    layout_ = layout_of(bsp_.magic);
    for (int i = 0; i < layout_.lumps; ++i) {
      const uint32_t offset = file_.u32();
      const uint32_t size = file_.u32();
      if (size > 0 && uint64_t{offset} + size > file_.size()) {
        file_.fail("the {} lump ({} bytes from {:#x}) runs past the file's end at {:#x}", name_of(static_cast<Lump>(i)),
                   size, offset, file_.size());
      }
      lumps_.push_back(file_.at(size > 0 ? offset : 0, size));
    }
  }

  [[nodiscard]] Reader lump(Lump which) const { return lumps_[static_cast<size_t>(which)]; }

  [[nodiscard]] size_t record_count(Lump which, size_t record_size) const {
    const Reader in = lump(which);
    if (in.size() % record_size != 0)
      in.fail("the {} lump has {} bytes, which is not a multiple of {}", name_of(which), in.size(), record_size);
    return in.size() / record_size;
  }

  template <class T>
  [[nodiscard]] std::vector<T> records(Lump which) const {
    return lump(which).array<T>(record_count(which, sizeof(T)), name_of(which));
  }

  template <class T, class Read>
  void for_each(Lump which, size_t record_size, std::vector<T>& items, const Read& read_one) const {
    Reader in = lump(which);
    items.resize(record_count(which, record_size));
    for (T& item : items) {
      Reader record = in.sub(record_size);
      item = read_one(record);
    }
  }

  // Unlit surfaces often hold NaN where they need no value.
  template <class T>
  static T finite(T value) {
    return glm::all(glm::lessThan(glm::abs(value), T(1e18F))) ? value : T(0);
  }

  Vertex read_vertex(Reader& in) const {
    Vertex vertex{in.read<Vec3>(), finite(in.read<Vec2>())};
    for (int slot = 0; slot < layout_.slots; ++slot) vertex.lightmap_uv[slot] = finite(in.read<Vec2>());
    vertex.normal = finite(in.read<Vec3>());
    for (int slot = 0; slot < layout_.slots; ++slot) vertex.colors[slot] = in.read<Rgba>();
    return vertex;
  }

  BspSurface read_surface(Reader& in) const {
    BspSurface surface{in.i32(), in.i32(), in.read<SurfaceType>(), in.read<Span>(), in.read<Span>()};
    if (layout_.wide()) {
      surface.lightmap_styles = in.read<Styles>();
      surface.vertex_styles = in.read<Styles>();
    }
    for (int slot = 0; slot < layout_.slots; ++slot) surface.lightmaps[slot] = in.i32();
    in.skip(layout_.slots * 8 + 8 + 3 * sizeof(Vec3));  // Where its lightmaps lie, which the vertices say too.
    surface.normal = finite(in.read<Vec3>());
    surface.patch_width = in.i32();
    surface.patch_height = in.i32();
    // Old compilers wrote fog 0 in maps with no fog.
    if (surface.fog < 0 || surface.fog >= std::ssize(bsp_.fogs)) surface.fog = -1;
    return surface;
  }

  // The engine ignores a partial page, and a grid of the wrong size.
  void read_light() {
    const int64_t page_size = bsp_.page_side() * bsp_.page_side();
    Reader pages = lump(Lump::lightmaps);
    bsp_.lightmaps = pages.array<Rgb>(static_cast<int64_t>(pages.size()) / 3 / page_size * page_size, "texels");
    if (lump(Lump::light_grid).size() % layout_.grid_light_size != 0) return;
    for_each(Lump::light_grid, layout_.grid_light_size, bsp_.light_grid, [&](Reader& in) {
      GridLight light{in.read<Rgb>()};
      in.seek(3 * static_cast<size_t>(layout_.slots));
      light.directed = in.read<Rgb>();
      in.seek(in.size() - 2);
      light.zenith = in.u8();
      light.azimuth = in.u8();
      return light;
    });
    if (!layout_.wide()) return;
    const std::vector<GridLight> distinct = std::exchange(bsp_.light_grid, {});
    for (Reader in = lump(Lump::light_array); in.remaining() >= 2;) {
      const size_t index = in.u16();
      bsp_.light_grid.push_back(index < distinct.size() ? distinct[index] : GridLight());
    }
  }

  void read_visibility() {
    Reader in = lump(Lump::visibility);
    if (in.size() <= 8) return;
    bsp_.cluster_count = in.i32();
    bsp_.cluster_row_size = in.i32();
    if (bsp_.cluster_count < 0 || bsp_.cluster_row_size * int64_t{8} < bsp_.cluster_count) {
      in.fail("visibility rows of {} bytes cannot hold {} clusters", bsp_.cluster_row_size, bsp_.cluster_count);
    }
    bsp_.visibility = in.array<uint8_t>(int64_t{bsp_.cluster_count} * bsp_.cluster_row_size, "visibility bytes");
  }

  // Names the record that is being checked.
  struct Place {
    Lump lump;
    size_t index;
  };

  [[noreturn]] void refuse(Place place, std::string_view reason) const {
    lump(place.lump).fail("record {} of the {} lump {}", place.index, name_of(place.lump), reason);
  }

  void check_index(Place place, int64_t index, size_t count, std::string_view what) const {
    if (index < 0 || index >= static_cast<int64_t>(count))
      refuse(place, fmt::format("names {} {}, but there are {}", what, index, count));
  }

  // Records may share what they list, but not so often that a small file becomes a huge job.
  void check_span(Place place, Span span, size_t count, std::string_view what) {
    if (span.count == 0) return;
    if (span.first < 0 || span.count < 0 || int64_t{span.first} + span.count > static_cast<int64_t>(count)) {
      refuse(place, fmt::format("lists {} {} from {}, but there are {}", span.count, what, span.first, count));
    }
    listed_ += span.count;
    if (listed_ > 2 * file_.size()) refuse(place, fmt::format("lists more {} than a file of this size can use", what));
  }

  void check_tree() {
    std::vector<bool> reached(bsp_.nodes.size());
    for (size_t i = 0; i < bsp_.nodes.size(); ++i) {
      const Place place{Lump::nodes, i};
      check_index(place, bsp_.nodes[i].plane, bsp_.planes.size(), "plane");
      for (const int32_t child : bsp_.nodes[i].children) {
        if (child < 0) {
          check_index(place, ~child, bsp_.leaves.size(), "leaf");
          continue;
        }
        check_index(place, child, bsp_.nodes.size(), "node");
        if (child == 0 || reached[child]) refuse(place, fmt::format("leads back to node {}", child));
        reached[child] = true;
      }
    }
    for (size_t i = 0; i < bsp_.leaves.size(); ++i) {
      check_span({Lump::leaves, i}, bsp_.leaves[i].surfaces, bsp_.leaf_surfaces.size(), "leaf surfaces");
      check_span({Lump::leaves, i}, bsp_.leaves[i].brushes, bsp_.leaf_brushes.size(), "leaf brushes");
    }
    for (size_t i = 0; i < bsp_.leaf_surfaces.size(); ++i)
      check_index({Lump::leaf_surfaces, i}, bsp_.leaf_surfaces[i], bsp_.surfaces.size(), "surface");
    for (size_t i = 0; i < bsp_.leaf_brushes.size(); ++i)
      check_index({Lump::leaf_brushes, i}, bsp_.leaf_brushes[i], bsp_.brushes.size(), "brush");
  }

  void check_brushes() {
    for (size_t i = 0; i < bsp_.brushes.size(); ++i) {
      check_span({Lump::brushes, i}, bsp_.brushes[i].sides, bsp_.brush_sides.size(), "sides");
      check_index({Lump::brushes, i}, bsp_.brushes[i].shader, bsp_.shaders.size(), "shader");
    }
    for (size_t i = 0; i < bsp_.brush_sides.size(); ++i)
      check_index({Lump::brush_sides, i}, bsp_.brush_sides[i].plane, bsp_.planes.size(), "plane");
    for (size_t i = 0; i < bsp_.fogs.size(); ++i) {
      BspFog& fog = bsp_.fogs[i];
      if (fog.brush == -1) fog.visible_side = -1;  // Fog over the whole map.
      if (fog.visible_side == -1) continue;
      check_index({Lump::fogs, i}, fog.brush, bsp_.brushes.size(), "brush");
      check_index({Lump::fogs, i}, fog.visible_side, bsp_.brushes[fog.brush].sides.count, "side");
    }
    if (bsp_.models.empty()) lump(Lump::models).fail("the map has no models, so no world");
    for (size_t i = 0; i < bsp_.models.size(); ++i) {
      check_span({Lump::models, i}, bsp_.models[i].surfaces, bsp_.surfaces.size(), "surfaces");
      check_span({Lump::models, i}, bsp_.models[i].brushes, bsp_.brushes.size(), "brushes");
    }
    const Box& world = bsp_.models[0].bounds;
    if (!is_in_space(world.min) || !is_in_space(world.max))
      refuse({Lump::models, 0}, "has bounds that are not sane numbers");
  }

  void check_surfaces() {
    for (size_t i = 0; i < bsp_.surfaces.size(); ++i) {
      BspSurface& surface = bsp_.surfaces[i];
      const Place place{Lump::surfaces, i};
      check_index(place, surface.shader, bsp_.shaders.size(), "shader");
      if (!surface.has_triangles()) surface.vertices = {};
      if (!surface.has_triangles() || surface.type == SurfaceType::patch) surface.indices = {};
      check_span(place, surface.vertices, bsp_.vertices.size(), "vertices");
      check_span(place, surface.indices, bsp_.indices.size(), "indices");
      for (const int32_t index : surface.indices.of(bsp_.indices))
        check_index(place, index, surface.vertices.count, "vertex");
      for (const Vertex& vertex : surface.vertices.of(bsp_.vertices)) {
        if (!is_in_space(vertex.position)) refuse(place, "has a vertex whose position is not a sane number");
      }
      if (surface.type != SurfaceType::patch) continue;
      const auto fits = [](int side) { return side >= 3 && side <= max_patch_side && side % 2 == 1; };
      if (!fits(surface.patch_width) || !fits(surface.patch_height) ||
          surface.patch_width * surface.patch_height > surface.vertices.count) {
        refuse(place, fmt::format("is a patch of {}x{} points with {} vertices", surface.patch_width,
                                  surface.patch_height, surface.vertices.count));
      }
    }
  }

  Reader file_;
  std::vector<Reader> lumps_;
  BspLayout layout_{};
  Bsp bsp_;
  size_t listed_ = 0;
};

}  // namespace

std::string_view name_in(const std::array<char, 64>& field) { return {field.begin(), std::ranges::find(field, '\0')}; }

std::array<char, 64> name_field(std::string_view name) {
  std::array<char, 64> field{};
  name.copy(field.data(), field.size() - 1);
  return field;
}

bool is_bsp(ByteView head) {
  const std::string_view magic = as_text(head).substr(0, 4);
  return magic == "IBSP" || magic == "FBSP" || magic == "RBSP";
}

Bsp read_bsp(ByteView bytes, std::string_view name) { return BspReader(bytes, name).read(); }

}  // namespace orogen::q3
