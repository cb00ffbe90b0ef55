#include "render/stage_passes.h"

#include "render/stage_source.h"

namespace orogen {
namespace {

constexpr size_t max_folded_stages = 6;  // Two varyings each stay within the 15 that every driver has.

bool is_tested(const Stage& stage) { return stage.alpha_test.kind != AlphaTest::Kind::none; }

// Whether `next` can be worked out in the pass that `first` starts.
bool can_follow(const Stage& first, const Stage& next) {
  if (next.baked_light || (next.depth_write && !first.depth_write)) return false;
  if (first.blend.replaces()) {
    // The pass knows the frame's colour wherever the first stage drew, so the next must draw nowhere else.
    if (is_tested(first)) return first.depth_write && next.depth_equal;
    return next.depth_equal == first.depth_equal || (next.depth_equal && first.depth_write);
  }
  const bool associative = first.blend == blend_add || first.blend == blend_alpha || first.blend == blend_multiply;
  return associative && next.blend == first.blend && !is_tested(first) && !is_tested(next) &&
         next.depth_equal == first.depth_equal;
}

}  // namespace

std::vector<Pass> stage_passes(const Material& material, const Stages& stages, const Variant& variant) {
  const std::span all(stages.stages);
  std::vector<Pass> passes;
  if (variant.depth_only) {
    const auto solid = std::ranges::find_if(all, &Stage::depth_write);
    if (solid != all.end()) passes.push_back(write_pass({stages, {&*solid, 1}, variant}));
  } else {
    using Cover = VolumeFog::Cover;
    bool needs_cover = stages.fog && stages.fog->cover != Cover::none;
    for (size_t first = 0, end = 0; first < all.size(); first = end) {
      end = first + 1;
      while (end < all.size() && end - first < max_folded_stages && can_follow(all[first], all[end])) ++end;
      const Stage& lead = all[first];
      const bool covers = needs_cover && first == 0 && end == all.size() && lead.blend.replaces() && lead.depth_write &&
                          (!is_tested(lead) || stages.fog->cover == Cover::at_equal_depth);
      needs_cover &= !covers;
      passes.push_back(write_pass({stages, all.subspan(first, end - first), variant, covers}));
    }
    if (needs_cover) passes.push_back(write_pass({stages, {}, variant, true}));
  }
  for (Pass& pass : passes) {
    pass.state.sides = variant.depth_only ? Sides::both : material.sides;
    pass.state.depth_offset = material.depth_offset;
  }
  return passes;
}

}  // namespace orogen
