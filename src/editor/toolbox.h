// The tool in hand, and what the pointer does with it. All that it does to a map, it does by steps.
#pragma once

#include "editor/clip.h"
#include "editor/stroke.h"
#include "editor/workbench.h"

namespace orogen::editor {

struct Pointer {
  Lens lens;
  Vec2 pixel{0};
  Held held;
};

// A line or a patch of colour, over the picture. In pixels.
struct Mark {
  std::vector<Vec2> points;
  Rgba color{255};
  float width = 2;  // 0 fills the shape, which is convex.
};

class Pen;

class Toolbox {
 public:
  Toolbox(Workbench& workbench, Log& log) : work_(workbench), log_(log) {}

  // Follows the workbench, and hands it what has been drawn. Call it once a frame.
  void update();

  [[nodiscard]] const std::vector<ToolId>& offered() const { return offered_; }
  [[nodiscard]] bool offers(ToolId id) const { return std::ranges::count(offered_, id) > 0; }
  [[nodiscard]] const Tool& tool() const { return tool_of(tool_); }
  // One that is not offered is ignored.
  void pick(ToolId id);
  // The words after `tool` in the console. Throws Error(bad_argument) or Error(unsupported).
  void pick_typed(std::span<const std::string> words);

  void press(const Pointer& pointer);
  void move(const Pointer& pointer);
  void release();
  // The pointer is not over the picture.
  void leave() { pointer_.reset(); }
  [[nodiscard]] bool is_dragging() const { return drag_ != Drag::none; }
  // Lets go of the latest thing in hand: a drag, the ghost, the selection, then the tool. False if there was none.
  bool put_down();

  // In notches of the wheel. They act on the brush, or else on the selection or the ghost.
  void resize(int notches);
  void strengthen(int notches);
  // A whole turn is a quarter for the ghost and an eighth for objects; a fine one is 15 degrees.
  void turn(int turns, bool is_fine);
  void mirror() { pose.mirrored = pasting_ != pose.mirrored; }
  void remove_selected();
  void copy();
  void paste();
  void set_symmetry(Symmetry symmetry);

  // Null on the plane, and on a map that cannot be edited.
  [[nodiscard]] const Ground* ground() const { return ground_ ? &*ground_ : nullptr; }
  [[nodiscard]] const std::vector<Object>& selected() const { return selected_; }
  [[nodiscard]] const std::optional<Extent>& region() const { return region_; }
  [[nodiscard]] bool has_clip() const { return clip_ != nullptr; }
  [[nodiscard]] bool is_pasting() const { return pasting_; }

  // The cursor with its twins, the axes of symmetry, the selection and the ghost. In toolbox_marks.cpp.
  [[nodiscard]] std::vector<Mark> marks(const Lens& lens);

  Brush brush;
  Pose pose;

 private:
  enum class Drag { none, stroke, span, box, objects, region };

  void follow_workbench();
  void hand_over();
  [[nodiscard]] std::optional<DVec2> pointed_place() const;
  void take_up(DVec2 place);
  void click(DVec2 place);
  void start_selecting(std::optional<DVec2> place);
  void finish_selecting();
  void finish_span();
  using ObjectSteps = std::function<std::string(const Ground&, std::span<const Object>)>;
  void change_selected(std::string title, ObjectSteps steps);
  void mark_unseen(Pen& pen);
  void mark_selection(Pen& pen);

  Workbench& work_;
  Log& log_;
  uint64_t works_ = 0;
  std::optional<Ground> ground_;
  std::vector<ToolId> offered_{ToolId::go};
  ToolId tool_ = ToolId::go;
  ToolId before_dropper_ = ToolId::go;

  std::optional<Pointer> pointer_;
  Drag drag_ = Drag::none;
  Vec2 pressed_pixel_{0};
  DVec2 pressed_place_{0};
  std::optional<Stroke> stroke_;
  std::optional<DVec2> span_start_;

  std::vector<Object> selected_;  // While they are dragged, as they were before.
  DVec2 shift_{0};
  DVec2 handed_shift_{0};
  bool selection_is_stale_ = false;
  std::vector<std::pair<Vec3, Figure>> unseen_;  // Objects nearby, where the scene has none.
  std::pair<MapRef, glm::ivec2> unseen_for_;

  std::optional<Extent> region_;  // In cells.
  std::shared_ptr<Clip> clip_;
  bool pasting_ = false;
};

}  // namespace orogen::editor
