#include "editor/toolbox.h"

#include "core/text.h"
#include "edit/step.h"
#include "editor/selection.h"
#include "world/steps.h"

namespace orogen::editor {
namespace {

constexpr float least_drag = 4;  // Pixels. Less is a click.

}  // namespace

void Toolbox::follow_workbench() {
  const Version& version = work_.current();
  if (std::exchange(works_, work_.works()) != work_.works()) {
    release();
    offered_ = tools_for(version.open());
    ground_.reset();
    selected_.clear();
    region_.reset();
    span_start_.reset();
    // Names and sizes are one game's.
    brush.surface = Brush().surface;
    brush.object = Brush().object;
    if (!offers(tool_)) pick(ToolId::go);
  }
  if (offered_.size() == 1 || !version.history) return;
  if (!ground_ || ground_->open().map != version.open().map ||
      symmetry_names.at(static_cast<size_t>(ground_->symmetry())) != version.history->symmetry()) {
    ground_.emplace(*version.history);
    selection_is_stale_ = true;
  }
  if (drag_ != Drag::none || !std::exchange(selection_is_stale_, false)) return;
  std::vector<std::string> ids(selected_.size());
  std::ranges::transform(selected_, ids.begin(), &Object::id);
  selected_ = objects_called(*ground_, ids);
}

void Toolbox::update() {
  follow_workbench();
  // What is drawn meanwhile goes in one piece next time, so a slow map never falls behind the hand by more than a job.
  if (!work_.jobs.busy()) hand_over();
}

void Toolbox::hand_over() {
  if (std::string steps = stroke_ ? stroke_->take_steps() : ""; !steps.empty())
    work_.draw(std::move(steps), Workbench::Drawn::follows);
  if (drag_ == Drag::objects && std::exchange(handed_shift_, shift_) != shift_)
    work_.draw(shifting_steps(*ground_, selected_, shift_), Workbench::Drawn::replaces);
}

void Toolbox::pick(ToolId id) {
  if (!offers(id)) return;
  release();
  if (tool_ != ToolId::dropper) before_dropper_ = tool_;
  tool_ = id;
  brush.typed.clear();
  pasting_ = false;
  span_start_.reset();
  if (id != ToolId::select) selected_.clear();
  if (id != ToolId::region) region_.reset();
}

void Toolbox::pick_typed(std::span<const std::string> words) {
  follow_workbench();
  const std::string verb = to_lower(words[0]);
  if (verb == "none") return pick(ToolId::go);
  if (!ground_) fail(ErrorCode::unsupported, "tools need a map that can be edited");
  Brush next = brush;
  next.strength = 1;
  next.typed = verb;
  for (const std::string& word : words.subspan(1)) {
    const size_t equals = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    const bool is_option = equals > 0 && equals < word.size() && word[equals] == '=' && word[equals + 1] != '=';
    const std::string key = is_option ? word.substr(0, equals + 1) : "";
    const std::string value = word.substr(key.size());
    if (key != "radius=" && key != "strength=") {
      next.typed += " " + key + quoted_for_step(value);
      continue;
    }
    const auto [least, most] = key == "radius=" ? std::pair(Brush::smallest, Brush::largest) : std::pair(0.0, 1.0);
    const double number = parse_number(value).value_or(no_number);
    if (!(number >= least && number <= most))
      fail(ErrorCode::bad_argument, "{} takes a number from {} to {}, not '{}'", key, least, most, value);
    (key == "radius=" ? next.radius : next.strength) = number;
  }
  const Script script{next.typed};
  const Verb& known = *parse_steps({&script, 1}, all_verbs()).at(0).verb;
  const auto tool = std::ranges::find_if(tools(), [&](const Tool& one) {
    return one.verb == verb && one.id != ToolId::dropper && one.gesture <= Gesture::span;
  });
  if (tool == tools().end() && !known.has_weight)
    fail(ErrorCode::bad_argument, "{} acts on no place, so it is no tool", verb);
  const ToolId id = tool != tools().end() ? tool->id : ToolId::paint;
  if (!offers(id) || !has_step(ground_->open(), verb))
    fail(ErrorCode::unsupported, "{} has no {}", ground_->open().game->title, verb);
  pick(id);
  brush = std::move(next);
}

std::optional<DVec2> Toolbox::pointed_place() const {
  if (!pointer_ || !ground_) return std::nullopt;
  const std::optional<DVec3> hit = (stroke_ ? stroke_->ground() : *ground_).hit(pointer_->lens.ray(pointer_->pixel));
  return hit ? std::optional(DVec2(*hit)) : std::nullopt;
}

void Toolbox::press(const Pointer& pointer) {
  release();
  follow_workbench();
  pointer_ = pointer;
  pressed_pixel_ = pointer.pixel;
  if (!ground_) return;
  const std::optional<DVec2> place = pointed_place();
  pressed_place_ = place.value_or(DVec2(0));
  if (pointer.held.alt || tool_ == ToolId::dropper) {
    if (place) take_up(*place);
  } else if (tool_ == ToolId::select) {
    start_selecting(place);
  } else if (tool().gesture == Gesture::stroke) {
    drag_ = Drag::stroke;
    move(pointer);
  } else if (place && (pasting_ || tool().gesture == Gesture::click)) {
    click(*place);
  } else if (place && tool_ == ToolId::region) {
    drag_ = Drag::region;
    region_.reset();
  } else if (place && tool().gesture == Gesture::span) {
    drag_ = Drag::span;
    span_start_ = span_start_.value_or(*place);
  }
}

void Toolbox::move(const Pointer& pointer) {
  pointer_ = pointer;
  const std::optional<DVec2> place = drag_ != Drag::none ? pointed_place() : std::nullopt;
  if (!place) return;
  const bool has_moved = glm::distance(pointer.pixel, pressed_pixel_) > least_drag;
  if (drag_ == Drag::stroke && stroke_) {
    stroke_->extend(*place);
  } else if (drag_ == Drag::stroke) {  // One may start off the map.
    stroke_.emplace(tool_, brush, *ground_, *place, pointer.held);
  } else if (drag_ == Drag::objects && (has_moved || shift_ != DVec2(0))) {
    const auto stays_on_map = [&](const Object& object) {
      return has_value(ground_->height(object.place() + *place - pressed_place_));
    };
    if (std::ranges::all_of(selected_, stays_on_map)) shift_ = *place - pressed_place_;
  } else if (drag_ == Drag::region) {
    Extent cells;
    for (const DVec2 corner : {pressed_place_, *place}) cells.add(glm::round(ground_->frame().to_cell(corner)));
    region_ = std::min(cells.size().x, cells.size().y) >= 1 ? std::optional(cells) : std::nullopt;
  }
}

void Toolbox::release() {
  if (drag_ == Drag::none) return;
  if (stroke_) stroke_->finish();
  hand_over();
  if (drag_ == Drag::box) finish_selecting();
  if (drag_ == Drag::span) finish_span();
  work_.end_gesture();
  stroke_.reset();
  shift_ = handed_shift_ = DVec2(0);
  drag_ = Drag::none;
}

bool Toolbox::put_down() {
  if (drag_ != Drag::none || span_start_) {
    span_start_.reset();
    release();
  } else if (pasting_) {
    pasting_ = false;
  } else if (!selected_.empty() || region_) {
    selected_.clear();
    region_.reset();
  } else if (tool_ != ToolId::go) {
    pick(ToolId::go);
  } else {
    return false;
  }
  return true;
}

void Toolbox::take_up(DVec2 place) {
  const Map& map = ground_->map();
  const ToolId wanted_by = tool_ == ToolId::dropper ? before_dropper_ : tool_;
  const DVec2 cell = ground_->frame().to_cell(place);
  const bool wants_object = wanted_by == ToolId::place || wanted_by == ToolId::scatter;
  const bool may_be_object = offers(ToolId::place) && wanted_by != ToolId::paint;
  const std::optional<Object> object =
      may_be_object ? object_at(*ground_, pointer_->lens, pointer_->pixel) : std::nullopt;
  ToolId next = wanted_by;
  if (wanted_by == ToolId::tint) {
    const glm::ivec3 tint(glm::round(map.field<Tint>(Layer::tint, ground_->report())->at(cell)));
    brush.tint = {tint.r, tint.g, tint.b};
  } else if (wanted_by == ToolId::area) {
    brush.area = floor_within(map.field(Layer::area, ground_->report())->at(cell) + 0.5, 0, INT32_MAX);
  } else if (object) {
    brush.object = object->name;
    next = wants_object ? wanted_by : ToolId::place;
  } else if (const Surface* surface = map.field<SurfaceMix>(Layer::surface, ground_->report())->at(cell).strongest()) {
    brush.surface = surface->name.empty() ? to_string(surface->kind) : surface->name;
    next = ToolId::paint;
  }
  pick(next);
}

void Toolbox::click(DVec2 place) {
  if (pasting_) {
    work_.run("Pasting", [clip = clip_, place, pose = pose, work = works_,
                          folder = work_.keeper().new_folder("copied")](const History& history, Report& report) {
      return clip->step(Ground(history), work, place, pose, folder, report);
    });
    return;
  }
  std::string step = tool_ == ToolId::ramp
                         ? "ramp width=" + typed_number(std::round(brush.road_width))
                         : fmt::format("place {} yaw={}", quoted_for_step(brush.object), typed_number(brush.yaw));
  if (!brush.typed.empty()) step = brush.typed;
  work_.run(std::string(tool().name), fmt::format("{} at={}", step, ground_->typed(place)));
}

// A click starts a road, and the next one ends it; so does a drag.
void Toolbox::finish_span() {
  const std::optional<DVec2> end = pointed_place();
  if (!span_start_ || !end || glm::distance(*span_start_, *end) < 2 * ground_->cell()) return;
  const std::string step = brush.typed.empty() ? "road width=" + typed_number(brush.road_width) : brush.typed;
  work_.run("Finding a way", fmt::format("{} from={} to={}", step, ground_->typed(*span_start_), ground_->typed(*end)));
  span_start_.reset();
}

void Toolbox::start_selecting(std::optional<DVec2> place) {
  const std::optional<Object> object = object_at(*ground_, pointer_->lens, pointer_->pixel);
  const auto known = object ? std::ranges::find(selected_, object->id, &Object::id) : selected_.end();
  if (pointer_->held.shift && known != selected_.end()) {
    selected_.erase(known);
    return;
  }
  if (known == selected_.end()) {
    if (!pointer_->held.shift) selected_.clear();
    if (object) selected_.push_back(*object);
  }
  drag_ = object && place ? Drag::objects : Drag::box;
}

void Toolbox::finish_selecting() {
  if (!pointer_ || glm::distance(pointer_->pixel, pressed_pixel_) <= least_drag) return;
  std::set<std::string> ids;
  for (const Object& object : selected_) ids.insert(object.id);
  for (Object& object : objects_between(*ground_, pointer_->lens, pressed_pixel_, pointer_->pixel)) {
    if (!ids.contains(object.id)) selected_.push_back(std::move(object));
  }
}

void Toolbox::change_selected(std::string title, ObjectSteps steps) {
  if (selected_.empty() || drag_ != Drag::none) return;
  std::vector<std::string> ids(selected_.size());
  std::ranges::transform(selected_, ids.begin(), &Object::id);
  work_.run(std::move(title), [ids, steps = std::move(steps)](const History& history, Report&) {
    const Ground ground(history);
    return steps(ground, objects_called(ground, ids));
  });
}

void Toolbox::resize(int notches) {
  const double factor = std::pow(1.15, notches);
  if (tool_ == ToolId::select && offers(ToolId::place)) {
    change_selected("Scaling",
                    [factor](const Ground& ground, auto objects) { return scaling_steps(ground, objects, factor); });
  } else if (tool_ == ToolId::road || tool_ == ToolId::ramp) {
    brush.road_width = std::clamp(brush.road_width + notches, 1.0, 16.0);
  } else if (tool().gesture == Gesture::stroke) {
    const double radius = std::round((brush.radius * factor + 0.2 * notches) * 2) / 2;
    brush.radius = std::clamp(radius, Brush::smallest, Brush::largest);
  }
}

void Toolbox::strengthen(int notches) {
  if (tool().gesture != Gesture::stroke) return turn(notches, true);
  brush.strength = std::clamp(std::round(brush.strength * 20 + notches) / 20, 0.05, 1.0);
}

void Toolbox::turn(int turns, bool is_fine) {
  const double degrees = turns * (is_fine ? 15.0 : pasting_ ? 90 : 45);
  if (pasting_) pose.turn = Motion().yaw(pose.turn + degrees);
  if (tool_ == ToolId::place) brush.yaw = Motion().yaw(brush.yaw + degrees);
  change_selected("Turning",
                  [degrees](const Ground& ground, auto objects) { return turning_steps(ground, objects, degrees); });
}

void Toolbox::remove_selected() {
  if (offers(ToolId::place)) change_selected("Removing", removing_steps);
}

void Toolbox::copy() {
  if (!ground_ || !region_) return log_.add(Tone::notice, "Drag a rectangle with the Region tool, and then copy it");
  clip_ = std::make_shared<Clip>(*ground_, *region_, work_.on_disk(), works_);
  log_.add(Tone::notice, fmt::format("Copied {} x {} cells. Ctrl+V pastes them, here or on another map",
                                     region_->size().x, region_->size().y));
}

void Toolbox::paste() {
  if (!clip_ || !offers(ToolId::region)) return;
  pick(ToolId::region);
  region_.reset();
  pasting_ = true;
}

void Toolbox::set_symmetry(Symmetry symmetry) {
  work_.run("Symmetry", fmt::format("symmetry {}", symmetry_names.at(static_cast<size_t>(symmetry))));
}

}  // namespace orogen::editor
