// Steps are edits as lines of text; docs/editing.md describes them. A history is a list of them, and so a script.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orogen/world.h"

namespace orogen {

// In any line ending, with or without a byte order mark.
Script read_script(const std::filesystem::path& file);

struct StepHelp {
  std::string name;
  std::string usage;  // "[WHERE]" stands for the options that say where a step acts.
  std::string meaning;
  std::string game;  // The only game that has it, such as "wc3"; empty for all.
};
std::vector<StepHelp> step_reference();

// Short scripts that each make a whole landscape of flat land, in any game. They suit about `gallery_cells` a side.
struct GalleryScript {
  std::string name;  // Such as "fjord".
  std::string title;
  Script script;
};
inline constexpr int gallery_cells = 128;
std::vector<GalleryScript> gallery();
// Throws Error(not_found).
Script gallery_script(std::string_view name);

// A map with the steps that led to it. Versions share all that they have in common, so a brush stroke costs kilobytes.
// A copy goes its own way. Saving does not end it: every version stays usable.
class History {
 public:
  explicit History(World start, uint64_t seed = 0);

  [[nodiscard]] const World& world() const;
  // The mode that later steps repeat by, such as "none" or "turn-2".
  [[nodiscard]] std::string_view symmetry() const;

  // All the steps happen or none does, and one undo takes them back. What was undone before is forgotten.
  void run(std::span<const Script> scripts, Report& report);
  void run(std::string_view steps, Report& report);
  // Makes one entry of the last two before position(), as for a stroke that is drawn piece by piece.
  void join();

  // Each entry is the text of one run(). Those from position() on are undone.
  [[nodiscard]] size_t size() const { return versions_.size() - 1; }
  [[nodiscard]] const std::string& entry(size_t index) const;
  [[nodiscard]] size_t position() const { return position_; }
  // Throws Error(bad_argument) past size().
  void go_to(size_t position);
  // False if there is nothing to undo or redo.
  bool undo();
  bool redo();

  // The steps up to position(). Run on the starting map, they give the same bytes.
  [[nodiscard]] std::string script() const;

 private:
  struct Version;
  std::vector<std::shared_ptr<const Version>> versions_;
  size_t position_ = 0;
};

}  // namespace orogen
