#include "games/q3/scene/build_scene.h"

#include <glm/gtc/matrix_transform.hpp>
#include <numeric>

#include "core/parallel.h"
#include "games/q3/scene/build_material.h"
#include "games/q3/scene/build_mesh.h"
#include "games/q3/scene/build_portals.h"
#include "games/q3/scene/lighting.h"
#include "games/q3/scene/patches.h"
#include "games/q3/scene/substitutes.h"
#include "games/q3/tree.h"
#include "games/q3/viewpoint.h"
#include "scene/pick.h"
#include "scene/water/own_look.h"

namespace orogen::q3 {
namespace {

constexpr float sort_portal = 1;

// Cells are clusters, and groups are the world's surfaces.
class ClusterVisibility final : public Visibility {
 public:
  explicit ClusterVisibility(LevelRef level) : level_(std::move(level)) {}

  [[nodiscard]] int cell_at(const Vec3& eye) const override {
    // The outermost leaves reach on without end, but what they see was worked out only for the inside.
    const Box& world = level_->bsp.models[0].bounds;
    if (glm::clamp(eye, world.min, world.max) != eye) return -1;
    const Leaf* leaf = leaf_at(level_->bsp, eye);
    return leaf != nullptr && leaf->cluster < level_->bsp.cluster_count ? leaf->cluster : -1;
  }

  void mark_visible(int cell, std::vector<uint8_t>& groups) const override {
    const Bsp& bsp = level_->bsp;
    groups.assign(bsp.surfaces.size(), cell < 0 ? 1 : 0);
    if (cell < 0) return;
    const uint8_t* row = &bsp.visibility[static_cast<size_t>(cell) * bsp.cluster_row_size];
    for (const Leaf& leaf : bsp.leaves) {
      if (leaf.cluster < 0 || leaf.cluster >= bsp.cluster_count ||
          (row[leaf.cluster / 8] >> (leaf.cluster % 8) & 1) == 0)
        continue;
      for (const int32_t surface : leaf.surfaces.of(bsp.leaf_surfaces)) groups[surface] = 1;
    }
  }

 private:
  LevelRef level_;
};

class SceneBuilder {
 public:
  SceneBuilder(const Level& level, Report& report)
      : level_(level), bsp_(level.bsp), report_(report), textures_(level.data, level.rules), lighting_(level) {}

  Region build() {
    level_.scripts->report_problems(report_);
    for (const auto& [shader, surface] : level_.used_shaders()) {
      report_problems(*shader, report_);
      // Quake 3 has one table of cloud coordinates, which the last sky to be loaded fills.
      if (shader->script.sky && !level_.rules.qfusion) cloud_height_ = shader->script.sky->cloud_height;
    }
    place_models();
    Region region;
    parallel_for(2, [&](size_t job) {
      if (job == 0) textures_.decode(report_);
      if (job == 1) region.instances = build_instances();
    });
    for (auto& [key, material] : materials_) {
      if (material->liquid) material->liquid->own_look = water::measure_own_look(region, *material);
      color_liquid(*material);
    }
    add_portals(region);
    add_point_lights(region.lights);
    if (region.lights.empty()) add_grid_lights(region);
    add_panel_lights(region.lights);
    return region;
  }

 private:
  using MaterialKey = std::tuple<int, LiquidKind, std::array<int32_t, style_slots>, Styles, int32_t>;

  std::optional<VolumeFog> fog_of(const BspSurface& surface) const {
    if (surface.fog < 0 || !level_.fog_shaders[surface.fog].script.fog) return std::nullopt;
    const FogParms& parms = *level_.fog_shaders[surface.fog].script.fog;
    VolumeFog fog{.color = glm::floor(glm::clamp(parms.color, 0.0F, 1.0F) * 255.0F) / 255.0F,
                  .distance = parms.distance,
                  .clear_distance = parms.clear_distance};
    if (const BspFog& volume = bsp_.fogs[surface.fog]; volume.visible_side >= 0) {
      const Plane& plane =
          bsp_.planes[bsp_.brushes[volume.brush].sides.of(bsp_.brush_sides)[volume.visible_side].plane];
      fog.surface = Vec4(-plane.normal, plane.distance);
    }
    return fog;
  }

  // The engine draws shaders of one sort in the order in which they were first asked for, with each lightmap page. One
  // that is given a page and has no use for it is never found again, and so is made anew for each surface.
  int order_of(const Shader& shader, const BspSurface& surface, bool uses_page) {
    const bool has_page =
        surface.type != SurfaceType::triangles && surface.lightmaps[0] < static_cast<int64_t>(level_.page_count());
    const int32_t page = has_page && !shader.script.sky ? surface.lightmaps[0] : lit_by_vertex;
    const bool may_overlap = !shader.stand_in && !shader.script.stages.empty() && shader.script.stages[0].blends();
    const bool made_anew = page >= 0 && !uses_page && may_overlap && !level_.rules.qfusion;
    const auto [known, is_new] = orders_.try_emplace({shader.name, uses_page || page < 0 ? page : -1});
    const bool continues_run = known->second == last_order_ && surface.fog == last_fog_;
    if (is_new || (made_anew && !continues_run)) known->second = ++last_order_;
    last_fog_ = surface.fog;
    return known->second;
  }

  void choose_material(size_t number, size_t model) {
    const BspSurface& surface = bsp_.surfaces[number];
    if (!level_.is_drawn(surface)) return;
    const Shader& shader = shaders_[surface.shader];
    const auto shows_light = [](const ScriptStage& stage) {
      return stage.source == ScriptStage::Source::lightmap || stage.source == ScriptStage::Source::material;
    };
    const bool uses_page = !shader.stand_in && !shader.script.sky &&
                           (shader.implicit || std::ranges::any_of(shader.script.stages, shows_light));
    const bool lit = uses_page && (surface.type != SurfaceType::triangles || level_.rules.qfusion);
    const BspSurface& lit_like = lit ? surface : BspSurface();
    const int order = order_of(shader, surface, uses_page) * 4 + (model > 0 ? 0 : 2) + (surface.fog >= 0 ? 1 : 0);
    std::shared_ptr<Material>& material = materials_[{order, level_.liquid_of(surface.shader), lit_like.lightmaps,
                                                      lit_like.lightmap_styles, surface.fog}];
    if (!material) {
      const Setting setting{lighting_.lightmaps_of(lit_like, report_),
                            lighting_.draw_scale(),
                            fog_of(surface),
                            bsp_.shaders[surface.shader].contents,
                            model > 0,
                            cloud_height_};
      lightmap_slots_ = std::max(lightmap_slots_, setting.lightmaps.size());
      material = std::make_shared<Material>(build_material(shader, setting, level_.rules, textures_));
      material->order = order;
    }
    surface_materials_[number] = material;
  }

  void place_models() {
    origins_[0] = {Vec3(0)};
    for (const Entity& entity : level_.entities) {
      const size_t model = entity.brush_model();
      if (model > 0 && model < bsp_.models.size() && !entity.class_name().starts_with("trigger_"))
        origins_[model].push_back(entity.origin());
    }
    surface_materials_.resize(bsp_.surfaces.size());
    for (const Shader& fog : level_.fog_shaders) orders_.try_emplace({fog.name, -1}, ++last_order_);
    for (const auto& [model, origins] : origins_) {
      const Span surfaces = bsp_.models[model].surfaces;
      for (int i = 0; i < surfaces.count; ++i) choose_material(surfaces.first + i, model);
    }
  }

  [[nodiscard]] SurfaceShape shape_of(size_t number) const {
    const BspSurface& surface = bsp_.surfaces[number];
    if (surface.type == SurfaceType::patch) return {patches_.at(number).vertices, patches_.at(number).indices};
    const bool flat = surface.type == SurfaceType::planar && !level_.rules.qfusion;
    return {surface.vertices.of(vertices_), surface.indices.of(bsp_.indices),
            flat ? std::optional(surface.normal) : std::nullopt};
  }

  [[nodiscard]] ModelRef build_model(size_t model, const Vec3& origin) const {
    std::vector<size_t> numbers(bsp_.models[model].surfaces.count);
    std::iota(numbers.begin(), numbers.end(), bsp_.models[model].surfaces.first);
    std::erase_if(numbers, [&](size_t number) { return !surface_materials_[number]; });
    std::ranges::stable_sort(numbers, {}, [&](size_t number) { return surface_materials_[number]->order; });
    Mesh mesh;
    mesh.uv_sets.resize(1 + lightmap_slots_);
    std::vector<Part> parts;
    for (const size_t number : numbers) {
      const size_t first_vertex = mesh.positions.size();
      const MaterialRef& material = surface_materials_[number];
      parts.push_back({material,
                       append_surface(mesh, shape_of(number), *material),
                       {},
                       model == 0 ? static_cast<int>(number) : -1});
      const auto wants_grid = [](const ScriptStage& stage) { return stage.rgb_gen.kind == RgbGen::lighting_diffuse; };
      if (model == 0 || std::ranges::none_of(level_.shaders[bsp_.surfaces[number].shader].script.stages, wants_grid))
        continue;
      for (size_t i = first_vertex; i < mesh.positions.size(); ++i) {
        mesh.colors[i] = lighting_.grid_light(origin + mesh.positions[i] + mesh.normals[i] * 32.0F, mesh.normals[i]);
      }
    }
    return make_model(model == 0 ? level_.name : fmt::format("*{}", model), std::move(mesh), std::move(parts));
  }

  std::vector<Instance> build_instances() {
    vertices_ = lighting_.lit_vertices();
    patches_ = tessellate_patches(bsp_, vertices_);
    std::vector<Instance> instances;
    for (const auto& [number, origins] : origins_) {
      const ModelRef model = build_model(number, origins[0]);
      if (model->parts.empty()) continue;
      for (const Vec3& origin : origins)
        instances.push_back({model, glm::translate(Mat4(1), origin), number == 0 ? Role::ground : Role::entity});
    }
    return instances;
  }

  void add_portals(Region& region) const {
    for (const Instance& instance : region.instances) {
      for (const Part& part : instance.model->parts) {
        if (instance.role == Role::ground && part.material->sort == sort_portal && !part.material->liquid)
          add_portal(instance.model->mesh, part, region.portals);
      }
    }
  }

  void add_portal(const Mesh& mesh, const Part& part, std::vector<Portal>& portals) const {
    const auto corner = [&](uint32_t which) { return mesh.positions[mesh.indices[part.indices.first + which]]; };
    const Vec3 normal = normalize_or(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 0, 1});
    const Vec4 plane(normal, -glm::dot(normal, corner(0)));
    // The compiler cuts one mirror into several surfaces, which need only one view.
    for (Portal& known : portals) {
      const bool is_same = known.material == part.material && glm::distance(known.plane, plane) < 0.01F;
      if (is_same && known.bounds.distance_to(part.bounds.centre()) < glm::length(part.bounds.size()))
        return known.bounds.add(part.bounds);
    }
    std::optional<Portal> portal = portal_for(level_.entities, part.bounds, plane);
    if (!portal) {
      warn(report_, "portal_view",
           "{}: it shows no view, which needs a misc_portal_surface within 64 units, and its camera",
           part.material->name);
      return;
    }
    portal->material = part.material;
    // The engine gives up a portal's view, but not a mirror's, where a stage has faded it out.
    const bool is_mirror = glm::determinant(portal->motion) < 0;
    for (const Stage& stage : std::get<Stages>(part.material->shading).stages) {
      if (!is_mirror && stage.alpha.kind == AlphaSource::Kind::distance) portal->range = stage.alpha.ramp.far;
    }
    portals.push_back(std::move(*portal));
  }

  static Vec3 full_hue(const Vec3& color) {
    const float peak = std::max({color.r, color.g, color.b});
    return peak > 0 ? glm::max(color, 0.0F) / peak : Vec3(1);
  }

  void add_point_lights(std::vector<Light>& lights) const {
    for (const Entity& entity : level_.entities) {
      if (entity.class_name() != "light") continue;
      const float strength = entity.text("light").empty() ? entity.number("_light") : entity.number("light");
      if (strength >= 0)
        lights.push_back({entity.origin(), full_hue(entity.vector("_color")), strength > 0 ? strength : 300});
    }
  }

  // The compiler strips most maps of their light entities, but its grid remembers where their light comes from. One is
  // put back where that way ends, from each stretch of water.
  void add_grid_lights(Region& region) const {
    constexpr size_t most_lights = 64;
    constexpr float farthest = 2500;
    const RegionRef walls = std::make_shared<const Region>(Region{region.instances});
    for (const Part& part : region.instances.empty() ? std::span<const Part>() : region.instances[0].model->parts) {
      if (!part.material->liquid || part.bounds.size().z > 1 || region.lights.size() == most_lights) continue;
      const Vec3 above = part.bounds.centre() + Vec3(0, 0, 48);
      const auto light = lighting_.main_light(above);
      if (!light || light->first.z < 0.05F) continue;
      const auto wall =
          pick({&walls, 1}, {above, light->first}, {.range = farthest, .entities = false, .solid_only = true});
      const float distance = std::max(wall ? wall->distance - 8 : farthest, 0.0F);
      const Vec3 position = above + light->first * distance;
      const auto is_near = [&](const Light& other) {
        return glm::distance(other.position, position) < 96 + distance / 4;
      };
      if (std::ranges::none_of(region.lights, is_near))
        region.lights.push_back({position, light->second, 200 + 2 * distance});
    }
  }

  void add_panel_lights(std::vector<Light>& lights) const {
    std::map<const Material*, Vec3> hues;
    for (int i = 0; i < bsp_.models[0].surfaces.count; ++i) {
      const size_t number = bsp_.models[0].surfaces.first + i;
      const Material* material = surface_materials_[number].get();
      const ShaderScript& script = level_.shaders[bsp_.surfaces[number].shader].script;
      const Stages* stages = material != nullptr ? std::get_if<Stages>(&material->shading) : nullptr;
      if (stages == nullptr || stages->stages.empty() || script.surface_light <= 0 || material->liquid ||
          script.has_parm("sky"))
        continue;
      const SurfaceShape shape = shape_of(number);
      Box bounds;
      Vec3 area(0);
      for (size_t k = 0; k + 2 < shape.indices.size(); k += 3) {
        const auto corner = [&](size_t which) { return shape.vertices[shape.indices[k + which]].position; };
        area += glm::cross(corner(2) - corner(0), corner(1) - corner(0)) / 2.0F;
        for (size_t which = 0; which < 3; ++which) bounds.add(corner(which));
      }
      if (glm::length(area) < 1) continue;
      const auto [hue, is_new] = hues.try_emplace(material, script.light_color.value_or(Vec3(0)));
      for (const Stage& stage : stages->stages) {
        if (is_new && !script.light_color && !stage.frames.empty() && stage.coords.uv_set == 0)
          hue->second += Vec3(mean_color(stage.frames[0]->image));
      }
      // The compiler's light falls with the square of distance; this is where a panel's has become faint.
      const float range = std::min(std::sqrt(script.surface_light * glm::length(area) / 16), 2048.0F);
      lights.push_back(
          {bounds.centre() + glm::normalize(area) * 2.0F, full_hue(hue->second), range, glm::normalize(area)});
    }
  }

  const Level& level_;
  const Bsp& bsp_;
  Report& report_;
  Textures textures_;
  Lighting lighting_;
  std::vector<Shader> shaders_ = shaders_to_draw(level_);
  std::optional<float> cloud_height_;
  std::map<size_t, std::vector<Vec3>> origins_;  // Of each model that is drawn.
  std::map<MaterialKey, std::shared_ptr<Material>> materials_;
  std::map<std::pair<std::string_view, int32_t>, int> orders_;
  int last_order_ = 0;
  int32_t last_fog_ = -1;
  std::vector<MaterialRef> surface_materials_;
  size_t lightmap_slots_ = 1;
  std::vector<Vertex> vertices_;
  std::map<size_t, Triangles> patches_;
};

}  // namespace

SceneRef build_scene(const LevelRef& level, Report& report) {
  SceneInfo info{
      .name = level->name, .bounds = level->bsp.models[0].bounds, .default_camera = choose_viewpoint(*level)};
  for (const Entity& entity : level->entities) {
    if (entity.is_spawn())
      info.places.push_back(
          {entity.class_name(), standing_origin(level->bsp, entity) - Vec3(0, 0, origin_height), entity.yaw()});
  }
  if (level->bsp.cluster_count > 0) info.visibility = std::make_shared<ClusterVisibility>(level);
  return make_scene(std::move(info), SceneBuilder(*level, report).build());
}

}  // namespace orogen::q3
