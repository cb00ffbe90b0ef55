#include "core/text.h"
#include "edit/verb.h"
#include "plane/plane.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// On a small plane, with no other map to paste from.
void read_and_run_steps(ByteView bytes) {
  static const Game game{
      .title = "the plane",
      .limits = [](const ShapeOptions&) { return GameLimits{.max_cells = 24}; },
      .new_layers = {Layer::hole, Layer::tint, Layer::area},
      .new_maps_resize = true,
      .new_object_types = [](std::string_view, const ShapeOptions&) { return std::vector<ObjectType>(1); }};
  std::vector<const Verb*> verbs;
  for (const Verb& verb : common_verbs()) verbs.push_back(&verb);
  const Script script{decode_text(bytes)};
  const std::vector<Step> steps = parse_steps({&script, 1}, verbs);
  EditState state{.game = &game,
                  .open_other = [](const Path&, Report&) -> OtherMap { fail(ErrorCode::not_found, "no other map"); }};
  Report report;
  constexpr size_t most_run = 12;
  const MapRef map = run_steps(plane_for(game, Terrain({12, 10})),
                               std::span(steps).first(std::min(steps.size(), most_run)), state, report);
  (void)map->sample_all(report);
}

std::vector<Bytes> sample_scripts() {
  return {
      to_bytes("height \"3*noise(x/4.0, y/4.0)\"\nsymmetry turn-4\nraise 1 at=1,2,3,4 radius=2 fade=1\nsmooth 2\n"
               "water 0 kind=lava region=0,0,5,5\npaint rock where=slope>0.5 on=grass strength=0.7\nerode 0.5"),
      to_bytes("place a at=1,1 yaw=9\nmove 1 to=2,2 scale=2\nscatter trees spacing=2\nremove all at=50%,50% radius=2\n"
               "paste . from=0,0,4,4 to=-2,1 turn=30 mirror=x\nsymmetrize turn-2 fade=2\nturn 90\nresize 1,2,-1,0"),
      to_bytes(
          "height mountains(4)\nrivers count=2\nroad from=-4,-4 to=4,4 grade=1\nbiomes arid\ntint 1,2,3\nhole on # x")};
}

const Registration steps_target({"steps", read_and_run_steps, sample_scripts});

}  // namespace
}  // namespace orogen::fuzz
