// The changes between two maps, in colour over a grey view from above.
#include "compare/diff.h"
#include "render/context.h"
#include "render/labels.h"
#include "terrain/grid_walk.h"
#include "view/map_view.h"

namespace orogen {
namespace {

struct Key {
  const char* name;
  Vec3 color;
};
constexpr Key raised_key{"raised", {1, 0.5F, 0.05F}};
constexpr Key lowered_key{"lowered", {0.15F, 0.3F, 1}};
// By GroundChange, from surfaces on.
constexpr std::array<Key, 3> stripe_keys{
    {{"painted", {1, 0.88F, 0.15F}}, {"water", {0.1F, 0.9F, 0.9F}}, {"holes", {0.85F, 0.2F, 0.9F}}}};
// By ObjectChange::Kind.
constexpr std::array<Key, 4> dot_keys{{{"added", {0.2F, 0.95F, 0.3F}},
                                       {"removed", {0.85F, 0, 0.15F}},
                                       {"moved", {1, 1, 1}},
                                       {"changed", {0.7F, 0.55F, 1}}}};

void draw_dot(Image& picture, Vec2 centre, float radius, const Vec3& color) {
  const auto within = [](float value, int size) { return floor_within(value, 0, size - 1); };
  for (int y = within(centre.y - radius - 2, picture.height); y <= within(centre.y + radius + 2, picture.height); ++y) {
    for (int x = within(centre.x - radius - 2, picture.width); x <= within(centre.x + radius + 2, picture.width); ++x) {
      const float inside = radius - glm::distance(Vec2(x, y) + 0.5F, centre);
      const Vec3 outlined = Vec3(to_color(picture.at(x, y))) * (1 - 0.7F * saturate(inside + 1.5F));
      picture.at(x, y) = to_rgba({glm::mix(outlined, color, saturate(inside + 0.5F)), 1});
    }
  }
}

// Around a change that would else be a speck.
void draw_ring(Image& picture, Vec2 centre) {
  constexpr float radius = 13;
  const glm::ivec2 size(picture.width, picture.height);
  const auto within = [&](Vec2 at) { return glm::ivec2(floor_within(at.x, 0, size.x), floor_within(at.y, 0, size.y)); };
  for_each_point(within(centre - (radius + 3)), within(centre + (radius + 4)), [&](glm::ivec2 at) {
    const float off = std::abs(glm::distance(Vec2(at) + 0.5F, centre) - radius);
    const Vec3 outlined = Vec3(to_color(picture.at(at.x, at.y))) * (1 - 0.6F * saturate(2.5F - off));
    picture.at(at.x, at.y) = to_rgba({glm::mix(outlined, Vec3(1), saturate(1.3F - off)), 1});
  });
}

void color_ground(Image& picture, const ChangeGrid& grid, const Camera& camera, std::set<const Key*>& used) {
  float largest = 0;
  for (const ChangeGrid::Square& square : grid.squares) largest = std::max({largest, square.risen, -square.sunk});
  const Vec2 size(picture.width, picture.height);
  const Vec2 right = -camera.left() * (camera.ortho_width / size.x);
  const Vec2 down = -camera.up() * (camera.ortho_width / size.x);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Vec3 seen = to_color(picture.at(x, y));
      const float grey = 0.12F + 0.8F * glm::dot(seen, Vec3(0.3F, 0.55F, 0.15F));
      Vec3 color = glm::mix(Vec3(grey), seen, 0.1F);
      const Vec2 world = Vec2(camera.eye) + right * (x + 0.5F - size.x / 2) + down * (y + 0.5F - size.y / 2);
      const DVec2 at = (grid.frame.to_cell(world) + 0.5) / static_cast<double>(grid.side);
      if (at.x >= 0 && at.y >= 0 && at.x < grid.size.x && at.y < grid.size.y) {
        const ChangeGrid::Square& square =
            grid.squares[static_cast<size_t>(at.y) * grid.size.x + static_cast<size_t>(at.x)];
        const auto tint = [&](const Key& key, float strength) {
          color = glm::mix(color, key.color * (0.65F + 0.7F * grey), strength);
          used.insert(&key);
        };
        const float move = std::max(square.risen, -square.sunk);
        if (move > 0) tint(move == square.risen ? raised_key : lowered_key, 0.3F + 0.6F * move / largest);
        // Each of the others has its own stripes, so that all can show at once.
        const size_t stripe = (x + y) / 2 % 4;
        for (size_t kind = 0; kind < stripe_keys.size(); ++kind) {
          if (square.vertices[kind + 1] > 0 && (stripe == kind || move == 0))
            tint(stripe_keys[kind], stripe == kind ? 0.9F : 0.35F);
        }
      }
      picture.at(x, y) = to_rgba({color, 1});
    }
  }
}

void draw_legend(Image& picture, const std::set<const Key*>& used) {
  constexpr float line = 20;  // Pixels.
  std::vector<const Key*> keys{&raised_key, &lowered_key};
  for (const Key& key : stripe_keys) keys.push_back(&key);
  for (const Key& key : dot_keys) keys.push_back(&key);
  Vec2 corner(30, 10);
  for (const Key* key : keys) {
    if (!used.contains(key)) continue;
    const Place name{key->name};
    draw_dot(picture, corner + Vec2(-12, line / 2), 6, key->color);
    draw_labels(picture, std::array{Label{&name, corner, line}});
    corner.y += line + 2;
  }
}

}  // namespace

Image draw_difference(const Difference& difference, const OpenMap& after, const RenderOptions& options,
                      Report& report) {
  const HeadlessContext context;
  MapView view(report);
  view.settings.render.water.enabled = false;
  for (const std::string& setting : options.settings) apply_setting(view.settings, setting, report);
  view.size = {options.width, options.height};
  view.show(after, after.map->scene(report));
  view.aim({.top = true});
  Image picture = view.picture();
  std::set<const Key*> used;
  const Camera& camera = view.camera;
  color_ground(picture, difference.ground, camera, used);
  const auto pixel_of = [&](const DVec3& position) {
    const Vec3 offset = (Vec3(position) - camera.eye) * (static_cast<float>(picture.width) / camera.ortho_width);
    return Vec2(view.size) / 2.0F - Vec2(glm::dot(offset, camera.left()), glm::dot(offset, camera.up()));
  };
  for (const Change& change : difference.changes) {
    if (!change.where || change.kind == "object") continue;
    const Vec2 low = pixel_of({change.where->min[0], change.where->min[1], 0});
    const Vec2 high = pixel_of({change.where->max[0], change.where->max[1], 0});
    if (glm::distance(low, high) < 12) draw_ring(picture, (low + high) / 2.0F);
  }
  for (const ObjectChange& object : difference.objects) {
    const Key& key = dot_keys[static_cast<size_t>(object.kind)];
    draw_dot(picture, pixel_of(object.position), object.kind == ObjectChange::Kind::moved ? 1.5F : 3.5F, key.color);
    used.insert(&key);
  }
  draw_legend(picture, used);
  return picture;
}

}  // namespace orogen
