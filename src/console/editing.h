// Who keeps the map that the console edits.
#pragma once

#include "orogen/steps.h"
#include "view/map_view.h"

namespace orogen {

// A window does these in the background, and shows each result when it is ready.
class Editing {
 public:
  using Change = std::function<void(History& history, Report& report)>;

  virtual ~Editing() = default;

  virtual void open(const Path& map) = 0;
  // Reads the map and its game data again, unless it has been edited. The camera stays.
  virtual void reload() = 0;
  // Null while there is no map.
  [[nodiscard]] virtual const History* history() const = 0;
  // If it fails, nothing changes.
  virtual void change(Change change) = 0;
  // By default where the map was last opened from or saved to.
  virtual void save(const std::optional<Path>& path) = 0;
};

// Does each at once, in a view with no window.
class DirectEditing final : public Editing {
 public:
  // Both must outlive it.
  DirectEditing(MapView& view, const OpenOptions& options) : view_(view), options_(options) {}

  // Takes over a map that the view already shows.
  void adopt(History history);

  void open(const Path& map) override;
  void reload() override;
  [[nodiscard]] const History* history() const override { return history_ ? &*history_ : nullptr; }
  void change(Change change) override;
  void save(const std::optional<Path>& path) override;

 private:
  MapView& view_;
  const OpenOptions& options_;
  std::optional<History> history_;
  Path file_;
};

}  // namespace orogen
