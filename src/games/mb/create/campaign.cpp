#include "games/mb/create/campaign.h"

#include "core/text.h"
#include "games/mb/codes.h"
#include "games/mb/create/thin.h"
#include "games/mb/edit/fords.h"
#include "games/mb/formats/module.h"

namespace orogen::mb {
namespace {

bool lays_rivers(const Script& script) {
  return std::ranges::any_of(split_lines(script.text), [](std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    return !words.empty() && equals_ignoring_case(words[0], "rivers");
  });
}

// Every face that the outline touches blocks the way, so no gap is left.
void fence(WorldMesh& mesh, const Extent& play) {
  for (Face& face : mesh.faces) {
    Extent extent;
    for (const uint32_t corner : mesh.corners_of(face)) extent.add(DVec2(mesh.vertices[corner]));
    const bool is_inside = play.contains(extent.low) && play.contains(extent.high);
    if (is_inside || extent.within(play).empty() || blocks_parties(face.code)) continue;
    face.code = face.code == bridge ? river : mountain;
  }
}

// About the origin, until it reaches past the play area.
void grow_to_cover(WorldMesh& mesh, const Extent& play, Report& report) {
  const auto [low, high] = mesh.bounds();
  if (std::max(low[0], low[1]) >= 0 || std::min(high[0], high[1]) <= 0) return;
  const double needed =
      std::max({play.low.x / low[0], play.low.y / low[1], play.high.x / high[0], play.high.y / high[1]});
  if (needed < 1) return;
  const double factor = 1.05 * needed;
  for (DVec3& vertex : mesh.vertices) vertex *= factor;
  warn(report, "scaled", "the map was made {:.3g} times as large, to cover the play area of module.ini", factor);
}

}  // namespace

WorldMesh campaign_mesh(WorldMesh mesh, const Path& folder, const ShapeOptions& options, Report& report) {
  if (std::ranges::any_of(options.scripts, lays_rivers)) {
    constexpr double stock_cells = 144;  // A finer grid needs no more fords.
    Ground ground(mesh);
    lay_fords(ground, std::max(ground.usual_edge(), ground.plan().size().x / stock_cells), [](DVec2) { return true; });
    mesh = ground.whole();
  }
  if (!options.max_faces) return mesh;
  const std::optional<Area> own = fs::is_directory(folder) ? read_module(folder).play_area : std::nullopt;
  const Area area = own.value_or(stock_play_area);
  const Extent play{{area.x0, area.y0}, {area.x1, area.y1}};
  if (own && !options.cell_size) grow_to_cover(mesh, play, report);
  fence(mesh, play);
  return thinned(mesh, *options.max_faces, report);
}

}  // namespace orogen::mb
