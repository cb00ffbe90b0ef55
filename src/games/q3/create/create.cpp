#include "games/q3/create/create.h"

#include "core/text.h"
#include "core/typed_text.h"
#include "games/q3/create/brushes.h"
#include "games/q3/create/map_source.h"
#include "games/q3/create/population.h"
#include "games/q3/create/surfaces.h"
#include "games/q3/map.h"
#include "vfs/zip.h"

namespace orogen::q3 {
namespace {

constexpr double world_reach = 60000;  // Units from the origin; the engine's limit is 65536.
constexpr float wall_thickness = 256;

double arena_cell_size(const ShapeOptions& options) {
  const double size = options.cell_size.value_or(default_cell_size);
  if (!(size >= 8 && size <= 1024))
    fail(ErrorCode::bad_argument, "a Quake 3 map's cells are 8 to 1024 units, not {}", size);
  return size;
}

// The console splits at spaces, and a shader's whole path must fit in 63 characters.
std::string arena_name(const Path& path, Report& report) {
  constexpr size_t longest = 32;
  const std::string wanted = to_lower(path.stem().string());
  std::string name;
  for (const char32_t c : code_points(wanted).substr(0, longest)) {
    name += (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' ? static_cast<char>(c) : '_';
  }
  if (name != wanted) {
    warn(report, "renamed",
         "the map inside {} is called {}: the game takes only letters, digits, - and _, up to {} of them",
         path.filename().string(), name, longest);
  }
  return name;
}

// Text for an entity's value and the arena file. Neither has escapes, and the game's menus part text at \ and ;.
std::string arena_text(std::string_view typed, std::string_view what, Report& report) {
  constexpr size_t longest = 120;  // Bytes.
  const std::string whole = as_utf8(typed);
  std::string text = whole;
  while (text.size() > longest || (text.size() < whole.size() && (whole[text.size()] & 0xC0) == 0x80)) text.pop_back();
  for (char& c : text) {
    if (c == '"') c = '\'';
    if (c == '\\' || c == ';' || static_cast<unsigned char>(c) < ' ') c = ' ';
  }
  if (text != typed) warn(report, "renamed", "the game cannot hold the {} as it is, so it became: {}", what, text);
  return text;
}

// Six planes wall the world in. Inside them a k-d tree halves the land down to blocks, each a leaf from floor to sky.
class TreeBuilder {
 public:
  TreeBuilder(Bsp& bsp, const Land& land, const Sunlight& sunlight, Look& look, Report& report)
      : bsp_(bsp), land_(land), sunlight_(sunlight), look_(look), report_(report), brushes_(bsp) {}

  void build(std::span<const Prop> props) {
    const Box& inside = land_.bounds();
    add_sky_surfaces(bsp_, inside, look_);
    sky_surfaces_ = static_cast<int32_t>(bsp_.surfaces.size());
    for (int wall = 0; wall < 6; ++wall) {
      const int axis = wall / 2;
      const bool high = wall % 2 == 1;
      Box box = inside.grown(wall_thickness);
      const float place = high ? inside.max[axis] : inside.min[axis];
      (high ? box.min : box.max)[axis] = place;
      brushes_.add_brush(box, look_.sky());
      Node& node = bsp_.nodes[add_node(axis, place, inside)];
      node.children[high ? 0 : 1] = add_leaf(box, -1, bsp_.surfaces.size(), bsp_.brushes.size() - 1, {});
      node.children[high ? 1 : 0] = wall + 1;
    }
    for (const Prop& prop : props) add_prop(prop);
    const int32_t land = add_land({{0, 0}, land_.cells()});
    bsp_.nodes[5].children[1] = land;
    bsp_.models = {
        {inside, {0, static_cast<int32_t>(bsp_.surfaces.size())}, {0, static_cast<int32_t>(bsp_.brushes.size())}}};
    // Open land hides nothing for certain, so it is one cluster.
    bsp_.cluster_count = 1;
    bsp_.cluster_row_size = 8;
    bsp_.visibility = {1, 0, 0, 0, 0, 0, 0, 0};
  }

 private:
  struct PropLists {
    std::vector<int32_t> surfaces;
    std::vector<int32_t> brushes;
  };

  int32_t add_node(int axis, float place, const Box& box) {
    Vec3 normal(0);
    normal[axis] = 1;
    bsp_.nodes.push_back({brushes_.plane({normal, place}), {}, glm::floor(box.min), glm::ceil(box.max)});
    return static_cast<int32_t>(bsp_.nodes.size()) - 1;
  }

  // Each leaf that it reaches into must list it.
  void add_prop(const Prop& prop) {
    const auto list_in_blocks = [&](const Box& box, size_t number, std::vector<int32_t> PropLists::* list) {
      const auto block_at = [&](Vec2 point) {
        const Vec2 cell = (point - Vec2(land_.bounds().min)) / land_.cell_size();
        return GridPoint(floor_within(cell.x, 0, land_.cells().x - 1), floor_within(cell.y, 0, land_.cells().y - 1)) /
               block_cells;
      };
      for_each_point(block_at(box.min), block_at(box.max) + 1, [&](GridPoint block) {
        (props_[{block.x, block.y}].*list).push_back(static_cast<int32_t>(number));
      });
    };
    list_in_blocks(prop.bounds(), bsp_.surfaces.size(), &PropLists::surfaces);
    add_prop_surface(bsp_, prop, sunlight_, look_);
    if (prop.solid_radius == 0) return;
    list_in_blocks(Box{prop.foot, prop.foot}.grown(prop.solid_radius + 1), bsp_.brushes.size(), &PropLists::brushes);
    brushes_.add_prop(prop, land_, look_);
  }

  // With the surfaces and brushes that were added since the given ones. The sky shows from every open leaf.
  int32_t add_leaf(const Box& box, int32_t cluster, size_t first_surface, size_t first_brush, const PropLists& props) {
    Leaf leaf{cluster,
              cluster,
              glm::floor(box.min),
              glm::ceil(box.max),
              {static_cast<int32_t>(bsp_.leaf_surfaces.size())},
              {static_cast<int32_t>(bsp_.leaf_brushes.size())}};
    for (int32_t i = 0; i < sky_surfaces_ && cluster >= 0; ++i) bsp_.leaf_surfaces.push_back(i);
    for (size_t i = first_surface; i < bsp_.surfaces.size(); ++i) bsp_.leaf_surfaces.push_back(static_cast<int32_t>(i));
    for (size_t i = first_brush; i < bsp_.brushes.size(); ++i) bsp_.leaf_brushes.push_back(static_cast<int32_t>(i));
    bsp_.leaf_surfaces.insert(bsp_.leaf_surfaces.end(), props.surfaces.begin(), props.surfaces.end());
    bsp_.leaf_brushes.insert(bsp_.leaf_brushes.end(), props.brushes.begin(), props.brushes.end());
    leaf.surfaces.count = static_cast<int32_t>(bsp_.leaf_surfaces.size()) - leaf.surfaces.first;
    leaf.brushes.count = static_cast<int32_t>(bsp_.leaf_brushes.size()) - leaf.brushes.first;
    bsp_.leaves.push_back(leaf);
    return -static_cast<int32_t>(bsp_.leaves.size());
  }

  int32_t add_land(const CellBlock& cells) {
    const Box box{{land_.to_world(cells.min), land_.bounds().min.z}, {land_.to_world(cells.max), land_.bounds().max.z}};
    const GridPoint size = cells.max - cells.min;
    const int axis = size.x >= size.y ? 0 : 1;
    if (size[axis] <= block_cells) {
      const size_t first_surface = bsp_.surfaces.size();
      const size_t first_brush = bsp_.brushes.size();
      add_block_surfaces(bsp_, cells, land_, sunlight_, look_);
      brushes_.add_block(cells, land_, look_);
      cells_done_ += size.x * size.y;
      report_.progress("Building the map", cells_done_ / (land_.cells().x * land_.cells().y));
      return add_leaf(box, 0, first_surface, first_brush,
                      props_[{cells.min.x / block_cells, cells.min.y / block_cells}]);
    }
    CellBlock low = cells;
    CellBlock high = cells;
    low.max[axis] = high.min[axis] = cells.min[axis] + (size[axis] + block_cells - 1) / block_cells / 2 * block_cells;
    const int32_t node = add_node(axis, land_.to_world(high.min)[axis], box);
    const std::array children{add_land(high), add_land(low)};
    bsp_.nodes[node].children = children;
    return node;
  }

  Bsp& bsp_;
  const Land& land_;
  const Sunlight& sunlight_;
  Look& look_;
  Report& report_;
  BrushWriter brushes_;
  std::map<std::pair<int, int>, PropLists> props_;  // By block.
  int32_t sky_surfaces_ = 0;
  double cells_done_ = 0;
};

void report_losses(const Terrain& terrain, Report& report) {
  if (const auto holes = std::ranges::count(terrain.holes, 1); holes > 0) {
    warn(report, "lost", "{} vertices of holes are filled with ground, since a player would fall out of a Quake 3 map",
         holes);
  }
}

// The engine holds the whole file beside what it makes of it, which is a little larger.
void report_memory(size_t bsp_size, Report& report) {
  constexpr size_t default_megabytes = 128;
  const size_t megabytes = 32 + (bsp_size >> 20) * 9 / 4;
  if (megabytes > default_megabytes) {
    warn(report, "large_map",
         "the game needs more than its default memory for this map; start it with +set com_hunkMegs {}",
         (megabytes / 64 + 1) * 64);
  }
}

}  // namespace

GameLimits arena_limits(const ShapeOptions& options) {
  const double cell_size = arena_cell_size(options);
  const int most_cells = std::min(512, static_cast<int>(2 * world_reach / cell_size));
  return {.max_cells = most_cells,
          .comfortable_cells = std::min(128, most_cells),
          .min_height = -world_reach / cell_size,
          .max_height = world_reach / cell_size};
}

GridFrame arena_frame(GridSize cells, const ShapeOptions& options) {
  return GridFrame::centred(cells, arena_cell_size(options));
}

std::vector<ObjectType> arena_object_types(std::string_view name, const ShapeOptions& options) {
  return prop_types(name, arena_cell_size(options));
}

void create_arena(const Map& terrain, const Path& path, const ShapeOptions& options, Report& report) {
  const std::string name = arena_name(path, report);
  Terrain heights = terrain.sample_all(report);
  report_losses(heights, report);
  const Land land(std::move(heights), static_cast<float>(arena_cell_size(options)));
  std::vector<Prop> props = props_of(terrain.objects(report), land, report);
  std::vector<Entity> entities = populate(land, props, report);
  const std::string title = options.name.empty() ? name : arena_text(options.name, "name", report);
  const Sunlight sunlight(land, props);
  const Vec3 spacing = sunlight.grid_spacing();
  entities.insert(entities.begin(), {{{"classname", "worldspawn"},
                                      {"message", title},
                                      {"gridsize", fmt::format("{} {} {}", spacing.x, spacing.y, spacing.z)},
                                      {"_orogen_version", "1"},
                                      {std::string(cell_size_key), fmt::format("{}", land.cell_size())}}});
  if (!options.author.empty()) entities[0].fields.emplace_back("author", arena_text(options.author, "author", report));
  if (extension_of(path) == ".map")
    return write_map_source(path, name, land, sunlight, props, std::move(entities), options.max_error, report);

  Bsp bsp{.lightmaps = sunlight.pages(), .light_grid = sunlight.grid()};
  Look look(name, bsp.shaders);
  TreeBuilder(bsp, land, sunlight, look, report).build(props);
  bsp.entities = write_entities(entities);

  std::vector<NewMember> members = look.files(land, sunlight);
  members.push_back(
      {fmt::format("scripts/{}.arena", name),
       to_bytes(fmt::format("{{\nmap \"{0}\"\nlongname \"{1}\"\nfraglimit 20\ntype \"ffa tourney team\"\n}}\n", name,
                            title))});
  members.push_back({fmt::format("maps/{}.bsp", name), write_bsp(bsp)});
  report_memory(members.back().bytes.size(), report);
  write_zip(path, std::nullopt, members);
}

}  // namespace orogen::q3
