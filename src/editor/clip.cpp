#include "editor/clip.h"

#include "edit/verb.h"
#include "world/catalog.h"

namespace orogen::editor {
namespace {

constexpr int ghost_cells = 32;

Motion stretching(DVec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }

}  // namespace

Clip::Clip(Ground source, const Extent& cells, std::optional<OnDisk> file, uint64_t work)
    : source_(std::move(source)),
      cells_(cells),
      file_(std::move(file)),
      work_(work),
      sketch_(sketch_of(source_.open(), cells, ghost_cells, source_.report())) {}

Motion Clip::motion(const Ground& target, DVec2 to, const Pose& pose) const {
  Motion motion = Motion::shifting(-cells_.middle()).then(stretching(stretch_of(source_.frame())));
  if (pose.mirrored) motion = motion.then(target.frame().on_grid(mirror_x).motion());
  motion = motion.then(Motion::turning(pose.turn)).then(stretching(1.0 / stretch_of(target.frame())));
  motion = motion.then(Motion::shifting(target.frame().to_cell(to)));
  if (target.map().holds(Layer::cliff) && std::fmod(pose.turn, 90) == 0) motion.shift = glm::round(motion.shift);
  return motion;
}

double Clip::lift(const Ground& target, DVec2 to, const Pose& pose) const {
  if (!pose.follows) return 0;
  const Motion onto = motion(target, to, pose);
  std::vector<double> rises;
  for (int way = 0; way < 9; ++way) {
    const DVec2 share = DVec2(glm::ivec2(way % 3, way / 3)) / 2.0;
    const DVec2 rim = cells_.low + cells_.size() * share;
    const double rise = target.height(target.frame().to_world(onto(rim))) / target.cell() -
                        source_.height(source_.frame().to_world(rim)) / source_.cell();
    if (share != DVec2(0.5) && has_value(rise)) rises.push_back(rise);
  }
  std::ranges::sort(rises);
  return rises.empty() ? 0 : rises[rises.size() / 2];
}

bool Clip::is_still_in(const Ground& target) const {
  if (target.frame() != source_.frame() || target.map().cells() != source_.map().cells()) return false;
  const Extents changed = target.map().changed_since(source_.map(), target.report());
  return std::ranges::none_of(changed, [&](const Extent& extent) { return extent.overlaps(cells_); });
}

std::string Clip::step(const Ground& target, uint64_t work, DVec2 to, const Pose& pose, const Path& spare_folder,
                       Report& report) {
  std::string name = ".";
  if (work != work_ || !is_still_in(target)) {
    // The target's own file will not hold it after the next save.
    const bool file_serves =
        file_ && work != work_ && !file_->has_changed() && !same_file(file_->path, target.open().path);
    if (!file_serves && spare_.empty()) {
      const Path own = source_.open().path.filename();
      const Path path = spare_folder / (own.has_extension() ? own : usual_map_path(*source_.open().game, "copied"));
      source_.map().save(path, report);
      spare_ = fs::absolute(path);
    }
    name = quoted_for_step((file_serves ? file_->path : spare_).string());
  }
  std::string step = fmt::format("paste {} from={},{} to={}", name, source_.typed(source_.frame().to_world(cells_.low)),
                                 source_.typed(source_.frame().to_world(cells_.high)), target.typed(to));
  if (pose.turn != 0) step += " turn=" + typed_number(pose.turn);
  if (pose.mirrored) step += " mirror=x";
  if (pose.fade > 0) step += " fade=" + typed_number(pose.fade);
  if (const std::string rise = typed_number(lift(target, to, pose)); rise != "0") step += " lift=" + rise;
  return step;
}

}  // namespace orogen::editor
