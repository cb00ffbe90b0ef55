#include "games/wc3/scene/build_doodads.h"

#include <glm/gtc/matrix_transform.hpp>

#include "art/art.h"
#include "core/text.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/script_writer.h"
#include "games/wc3/melee/creeps.h"

namespace orogen::wc3 {
namespace {

struct StandIn {
  std::string_view ids;
  std::optional<art::Tree> tree;  // Else a boulder.
  float height;                   // World units.
  Vec3 tint{1};
};

constexpr Vec3 autumn(2.0F, 0.95F, 0.55F);
constexpr std::array<StandIn, 21> stand_ins{{
    {"LTlt VTlt", art::Tree::conifer, 325},
    {"FTtw", art::Tree::conifer, 325, autumn},
    {"WTtw JTtw", art::Tree::conifer, 325, {0.95F, 0.85F, 1}},
    {"WTst YTst ITtw ITtc", art::Tree::snowy_conifer, 350},
    {"YTct", art::Tree::broadleaf, 280},
    {"YTft", art::Tree::broadleaf, 280, {1.7F, 0.85F, 0.6F}},
    {"ATtr", art::Tree::broadleaf, 320, {0.68F, 0.86F, 1.25F}},
    {"ATtc ZTtc BTtc", art::Tree::broadleaf, 520, {0.75F, 0.9F, 1.1F}},
    {"CTtr CTtc", art::Tree::broadleaf, 320, {0.8F, 0.68F, 1.3F}},
    {"DTsh GTsh OTtw KTtw", art::Tree::broadleaf, 280, {1.35F, 0.55F, 1.5F}},
    {"NTtw NTtc YTwt JTct", art::Tree::dead, 340},
    {"BTtw BPtw", art::Tree::palm, 330, {1.3F, 1, 0.8F}},
    {"ZTtw ZPtw", art::Tree::palm, 340},
    {"APbs YPbs ZPsh", art::Tree::shrub, 62, {0.85F, 0.9F, 1}},
    {"CPbs", art::Tree::shrub, 62, {0.7F, 0.6F, 1.1F}},
    {"ZPfw", art::Tree::shrub, 26, {2.1F, 1.35F, 1.5F}},
    {"LPrs APct ZPru", art::Tree::shrub, 52, {1.25F, 1.15F, 0.75F}},
    {"APms CPms", art::Tree::shrub, 24, {1.8F, 0.8F, 1.3F}},
    {"IWie", std::nullopt, 30, {1.6F, 1.8F, 2}},
    {"LRrk ARrk CRrk NRrk DRrk GRrk IRrk ZRrk IRrs LTrc DTrc", std::nullopt, 52},
    {"BRrk ORrk", std::nullopt, 52, {1.25F, 0.92F, 0.72F}},
}};

}  // namespace

DoodadLook DoodadBuilder::look_of(const Placement& doodad, glm::ivec2 cell, Report& report) const {
  const DoodadType type = art_.types.find(doodad.id);
  if (!type.file.empty()) {
    const std::string plain = GamePath(type.file).with_extension("").text();
    const std::string varied = plain + std::to_string(std::clamp(doodad.variation, 0, type.variations - 1));
    const bool is_varied = type.variations > 1 && (art_.models.has(varied) || !art_.models.has(plain));
    const std::string& path = is_varied ? varied : plain;
    if (art_.assets->has_game() || art_.models.has(path)) {
      const TextureRef cliff = cliffs_.texture_at(cell, report);
      if (const ModelRef model = art_.models.model(path, {cliff, type.skin}, report)) return {model};
    }
  } else if (art_.assets->has_game() && !type.own_model) {
    warn(report, "unknown_doodad", "doodad {} is not in the game's tables", doodad.id);
  }
  // A map's own model may be anything, whatever type it was made from.
  if (type.own_model && to_lower(type.file).find("tree") == std::string::npos) return {};
  for (const StandIn& stand_in : stand_ins) {
    if (std::ranges::count(split(stand_in.ids, ' '), type.stock_id) == 0) continue;
    return {stand_in.tree ? art::tree_model(*stand_in.tree, doodad.variation) : art::boulder_model(doodad.variation),
            stand_in.height, stand_in.tint, true};
  }
  return {};
}

void DoodadBuilder::add(Region& region, const Placement& doodad, Report& report) const {
  const Vec3& position = doodad.position;
  const bool is_sane = glm::length(position) < 1e7F && glm::length(doodad.scale) < 1e4F && std::isfinite(doodad.angle);
  if (!is_sane || doodad.life == 0 || doodad.scale.x * doodad.scale.y * doodad.scale.z == 0) return;
  const glm::ivec2 cell = land_.cell_at(land_.terrain().to_cell(position));
  const DoodadLook& appearance = art_.doodads.get({doodad.id, doodad.variation, cliffs_.type_at(cell).id},
                                                  [&] { return look_of(doodad, cell, report); });
  if (!appearance.model || appearance.model->parts.empty()) return;
  float angle = doodad.angle;
  Vec3 tint = appearance.tint;
  Vec3 place = position;
  if (appearance.built_in) {
    // The game's trees all face one way and stand on a grid, which plain ones would show.
    const glm::ivec2 at(position);
    angle += 2 * pi * hash01(at.x, at.y);
    place += Vec3(hash01(at.x, at.y, 3) - 0.5F, hash01(at.x, at.y, 4) - 0.5F, 0) * (appearance.size / 7);
    const float warmth = 0.1F * value_noise(Vec2(position) / 900.0F) + 0.16F * (hash01(at.x, at.y, 1) - 0.5F);
    tint *= Vec3(1 + warmth, 1 + warmth / 3, 1 - warmth / 2) * (0.9F + 0.2F * hash01(at.x, at.y, 2));
  }
  const Mat4 transform =
      glm::scale(glm::rotate(glm::translate(Mat4(1), place), angle, {0, 0, 1}), doodad.scale * appearance.size);
  region.instances.push_back({appearance.model, transform, Role::prop, tint});
}

void add_figure(Region& region, const Placement& unit, int most_players) {
  if (!(glm::length(unit.position) < 1e7F) || !std::isfinite(unit.angle)) return;
  const auto add = [&](art::Figure figure, float height, const Vec3& tint) {
    const Mat4 place = glm::rotate(glm::translate(Mat4(1), unit.position), unit.angle, {0, 0, 1});
    region.instances.push_back({art::figure_model(figure), glm::scale(place, Vec3(height)), Role::prop, tint});
  };
  if (unit.id == gold_mine) {
    add(art::Figure::mine, 290, Vec3(1));
  } else if (is_neutral_building(unit.id)) {
    add(art::Figure::house, 250, Vec3(1));
    add(art::Figure::roof, 250,
        unit.id == "ntav"   ? Vec3(0.72F, 0.24F, 0.16F)
        : unit.id == "ngme" ? Vec3(0.22F, 0.4F, 0.75F)
        : unit.id == "ngad" ? Vec3(0.56F, 0.3F, 0.66F)
                            : Vec3(0.78F, 0.62F, 0.3F));
  } else if (unit.player == most_players && !is_item_by_form(unit.id)) {
    // Larger and redder with its level.
    const auto level = static_cast<float>(creep_level(unit.id));
    add(art::Figure::creep, 80 + 13 * level,
        glm::mix(Vec3(0.85F, 0.6F, 0.3F), Vec3(0.75F, 0.12F, 0.1F), saturate((level - 1) / 6)));
  }
}

}  // namespace orogen::wc3
