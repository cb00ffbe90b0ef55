#include "games/q3/create/look.h"

#include "art/art.h"
#include "core/parallel.h"
#include "games/q3/create/sky_box.h"
#include "image/jpeg.h"
#include "image/tga.h"

namespace orogen::q3 {
namespace {

constexpr std::string_view lightmap_stage = "\t{\n\t\tmap $lightmap\n\t\tblendFunc filter\n\t\trgbGen identity\n\t}\n";

Image brightened(Image image) {
  for (Rgba& pixel : image.pixels) pixel = to_rgba(to_color(pixel) * texture_gain);
  return image;
}

// From above, north up.
Image level_shot(const Land& land, const Sunlight& sunlight) {
  constexpr int side = 256;
  std::map<SurfaceClass, Vec3> grounds;
  std::map<LiquidKind, Vec3> liquids;
  const auto ground_color = [&](GridPoint point) {
    const auto [entry, is_new] = grounds.try_emplace(land.surface(point));
    if (is_new) entry->second = Vec3(mean_color(art::ground_texture(entry->first)->image)) * texture_gain;
    return entry->second;
  };
  Image shot(side, side);
  for_each_cell({{0, 0}, {side, side}}, [&](GridPoint pixel) {
    const Vec2 place = (Vec2(pixel) + 0.5F) / Vec2(side) * Vec2(land.cells());
    Vec3 color = interpolate(place, ground_color) * sunlight.at(place);
    if (const Pool pool = land.pool(GridPoint(place)); pool.kind != LiquidKind::none) {
      const auto [entry, is_new] = liquids.try_emplace(pool.kind);
      if (is_new) entry->second = mean_color(art::liquid_frames(pool.kind, 1)[0]->image);
      color = glm::mix(color, entry->second, 0.8F * smoothstep(0, 32, pool.level - land.height_at(place)));
    }
    shot.at(pixel.x, side - 1 - pixel.y) = to_rgba({color, 1});
  });
  return shot;
}

}  // namespace

template <class Body>
int32_t Look::shader(std::string_view name, uint32_t surface_flags, uint32_t contents, const Body& body) {
  if (const auto found = known_.find(name); found != known_.end()) return found->second;
  const std::string path = fmt::format("textures/{}/{}", map_name_, name);
  script_ += fmt::format("{}\n{{\n{}}}\n\n", path, body());
  shaders_.push_back({name_field(path), surface_flags, contents});
  return known_.emplace(name, shaders_.size() - 1).first->second;
}

std::string Look::ground_image(SurfaceClass kind) {
  const std::string path = fmt::format("textures/{}/{}.jpg", map_name_, to_string(kind));
  return images_.try_emplace(path, [kind] { return brightened(art::ground_texture(kind)->image); }).first->first;
}

std::string Look::for_tools(std::string_view image, std::string_view directives) const {
  return use_ == Use::source ? fmt::format("\tqer_editorimage {}\n{}", image, directives) : "";
}

std::string Look::see_through_tool() {
  if (use_ != Use::source) return "";
  const std::string image = fmt::format("textures/{}/tool.tga", map_name_);
  images_[image] = [] { return Image(16, 16, Rgba(230, 60, 200, 255)); };
  return for_tools(image, "\tqer_trans 0.3\n\tsurfaceparm trans\n");
}

std::string Look::short_name(int32_t shader) const {
  const auto entry = std::ranges::find_if(known_, [&](const auto& known) { return known.second == shader; });
  return fmt::format("{}/{}", map_name_, entry->first);
}

int32_t Look::liquid_body(LiquidKind kind) {
  return shader(fmt::format("{}_body", to_string(kind)), surface_no_draw, contents_translucent, [&] {
    return see_through_tool() +
           fmt::format("\tsurfaceparm {}\n\tsurfaceparm nodraw\n\tsurfaceparm nonsolid\n", to_string(kind));
  });
}

int32_t Look::fading_volume() {
  return shader("alpha_0", surface_no_draw, contents_translucent, [&] {
    return see_through_tool() +
           "\tq3map_alphaMod volume\n\tq3map_alphaMod scale 0\n\tsurfaceparm nodraw\n\tsurfaceparm nonsolid\n";
  });
}

int32_t Look::ground(SurfaceClass lower, SurfaceClass upper) {
  const std::string name =
      lower == upper ? std::string(to_string(lower)) : fmt::format("{}_on_{}", to_string(upper), to_string(lower));
  return shader(name, 0, contents_solid, [&] {
    std::string body = for_tools(ground_image(upper),
                                 "\tq3map_nonplanar\n\tq3map_shadeAngle 120\n\tq3map_lightmapAxis z\n"
                                 "\tq3map_tcGen ivector ( 256 0 0 ) ( 0 256 0 )\n");
    body += fmt::format("\t{{\n\t\tmap {}\n\t\trgbGen identity\n\t}}\n", ground_image(lower));
    if (lower != upper) {
      body += fmt::format("\t{{\n\t\tmap {}\n\t\tblendFunc blend\n\t\trgbGen identity\n\t\talphaGen vertex\n\t}}\n",
                          ground_image(upper));
    }
    return body.append(lightmap_stage);
  });
}

int32_t Look::patch_of(SurfaceClass kind) {
  return shader(fmt::format("{}_patch", to_string(kind)), surface_nonsolid | surface_no_lightmap, contents_translucent,
                [&] {
                  return fmt::format(
                      "\tsurfaceparm nonsolid\n\tsurfaceparm nomarks\n\tpolygonOffset\n"
                      "\t{{\n\t\tmap {}\n\t\tblendFunc blend\n\t\trgbGen exactVertex\n\t\talphaGen vertex\n\t}}\n",
                      ground_image(kind));
                });
}

int32_t Look::liquid(LiquidKind kind) {
  const uint32_t contents = kind == LiquidKind::lava    ? contents_lava
                            : kind == LiquidKind::slime ? contents_slime
                                                        : contents_water;
  return shader(
      fmt::format("{}_surface", to_string(kind)), surface_nonsolid | surface_no_lightmap,
      contents | contents_translucent, [&] {
        const std::string image = fmt::format("textures/{}/{}_surface.jpg", map_name_, to_string(kind));
        images_[image] = [kind] { return art::liquid_frames(kind, 1)[0]->image; };
        std::string body = fmt::format(
            "\tsurfaceparm {}\n\tsurfaceparm nonsolid\n\tsurfaceparm trans\n\tsurfaceparm nolightmap\n\tcull none\n",
            to_string(kind));
        body += for_tools(image, kind == LiquidKind::lava ? "" : "\tqer_trans 0.6\n\tq3map_alphaMod scale 0.45\n");
        // Two layers drift across each other, and both thin out towards the shore.
        for (const char* motion : {"scroll 0.012 0.02\n\t\ttcMod turb 0 0.02 0 0.12",
                                   "transform -0.31 0.22 -0.22 -0.31 0 0\n\t\ttcMod scroll 0.008 -0.005"}) {
          body += fmt::format(
              "\t{{\n\t\tmap {}\n\t\tblendFunc blend\n\t\trgbGen identityLighting\n\t\talphaGen vertex\n\t\ttcMod "
              "{}\n\t}}\n",
              image, motion);
        }
        if (kind == LiquidKind::water) {
          body += fmt::format(
              "\t{{\n\t\tclampMap env/{}/sky_up.jpg\n\t\ttcGen environment\n\t\tblendFunc GL_SRC_ALPHA GL_ONE\n"
              "\t\trgbGen const ( 0.3 0.3 0.3 )\n\t\talphaGen vertex\n\t\ttcMod turb 0 0.015 0 0.2\n\t}}\n",
              map_name_);
        }
        return body;
      });
}

int32_t Look::prop(const Prop& prop) {
  return shader(prop.look, surface_nonsolid | surface_no_lightmap, contents_translucent, [&] {
    std::string body = "\tsurfaceparm nonsolid\n\tsurfaceparm nolightmap\n\tsurfaceparm nomarks\n";
    if (prop.is_rock)
      return body + fmt::format("\t{{\n\t\tmap {}\n\t\trgbGen exactVertex\n\t}}\n", ground_image(SurfaceClass::rock));
    const std::string image = fmt::format("textures/{}/{}.tga", map_name_, prop.look);
    images_[image] = [leaves = prop.texture()] { return brightened(leaves->image); };
    body += for_tools(image, "\tqer_alphaFunc gequal 0.5\n\tsurfaceparm trans\n\tsurfaceparm alphashadow\n");
    // At the game's default detail, leaves would melt into blots.
    return body +
           fmt::format(
               "\tcull none\n\tnopicmip\n\t{{\n\t\tclampMap {}\n\t\talphaFunc GE128\n\t\trgbGen exactVertex\n\t}}\n",
               image);
  });
}

int32_t Look::obstacle() {
  return shader("obstacle", surface_no_draw | surface_no_lightmap, contents_solid,
                [&] { return see_through_tool() + "\tsurfaceparm nodraw\n\tsurfaceparm nolightmap\n"; });
}

int32_t Look::sky() {
  return shader("sky", surface_sky | surface_no_impact | surface_no_lightmap, contents_solid, [&] {
    for (const CubeSide& side : sky_sides)
      images_[fmt::format("env/{}/sky_{}.jpg", map_name_, side.suffix)] = [&side] { return paint_sky(side); };
    const Daylight day = arena_daylight();
    const std::string sun =
        fmt::format("\tq3map_sun {} {} {} 140 {:.0f} {:.0f}\n\tq3map_skylight 70 4\n", day.sun_light.r, day.sun_light.g,
                    day.sun_light.b, 180 + glm::degrees(std::atan2(-day.to_sun.y, -day.to_sun.x)),
                    glm::degrees(std::asin(day.to_sun.z)));
    return for_tools(fmt::format("env/{}/sky_up.jpg", map_name_), sun) +
           fmt::format(
               "\tsurfaceparm sky\n\tsurfaceparm noimpact\n\tsurfaceparm nolightmap\n\tnopicmip\n\tskyParms env/{}/sky "
               "- -\n",
               map_name_);
  });
}

std::vector<NewMember> Look::files(const Land& land, const Sunlight& sunlight) const {
  std::vector<std::pair<std::string, std::function<Image()>>> images(images_.begin(), images_.end());
  images.emplace_back(fmt::format("levelshots/{}.jpg", map_name_), [&] { return level_shot(land, sunlight); });
  std::vector<NewMember> members(images.size());
  parallel_for(images.size(), [&](size_t i) {
    const auto& [path, paint] = images[i];
    members[i] = {path, path.ends_with(".tga") ? encode_tga(paint(), true) : encode_jpeg(paint(), 93)};
  });
  members.push_back({fmt::format("scripts/{}.shader", map_name_), to_bytes(script_)});
  return members;
}

}  // namespace orogen::q3
